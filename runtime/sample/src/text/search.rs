//! Strings that some patterns match and others do not, found by running their automata side by side.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::RangeInclusive;
use std::rc::Rc;

use crdc_core::go::regex;
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::start;

const MAX_AUTOMATON_BYTES: usize = 16 << 20;
/// Of all the automata together.
const MAX_STATES: usize = 20_000;
/// Towards the least length, so no string is longer.
const MAX_STEPS: usize = 1_100_000;
/// The automata read bytes, so this one keeps them to UTF-8.
const ANY_TEXT: &str = "^(?s:.)*$";
const READABLE: &[u8] = b"abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:";

/// The automata were too large to tell.
pub struct TooLarge;

/// A pattern that matches wherever `text` stands.
pub fn literal_pattern(text: &str) -> String {
    let escaped = |character: char| format!("\\x{{{:x}}}", u32::from(character));
    text.chars()
        .map(|character| if character.is_alphanumeric() { character.into() } else { escaped(character) })
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    At(LazyStateID),
    /// Whatever follows, the pattern matches, or does not.
    Decided(bool),
}

/// Its states are made as they are reached, so a pattern too large for a table costs only the part that is used.
struct Automaton {
    dfa: DFA,
    cache: Cache,
}

impl Automaton {
    fn new(pattern: &str) -> Option<Self> {
        let config = thompson::Config::new()
            .which_captures(thompson::WhichCaptures::None)
            .nfa_size_limit(Some(MAX_AUTOMATON_BYTES));
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(&regex::parse(pattern).ok()?).ok()?;
        // Clearing the cache would spoil the states that a search holds.
        let config = DFA::config().cache_capacity(MAX_AUTOMATON_BYTES).minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder().configure(config).build_from_nfa(nfa).ok()?;
        Some(Self { cache: dfa.create_cache(), dfa })
    }

    fn start(&mut self) -> Result<Progress, TooLarge> {
        self.dfa.start_state(&mut self.cache, &start::Config::new()).map(Progress::At).or(Err(TooLarge))
    }

    fn step(&mut self, from: Progress, byte: u8) -> Result<Progress, TooLarge> {
        let Progress::At(state) = from else { return Ok(from) };
        let next = self.dfa.next_state(&mut self.cache, state, byte).or(Err(TooLarge))?;
        Ok(if next.is_match() || next.is_dead() { Progress::Decided(next.is_match()) } else { Progress::At(next) })
    }

    fn matches_at_end(&mut self, at: Progress) -> Result<bool, TooLarge> {
        match at {
            Progress::At(state) => Ok(self.dfa.next_eoi_state(&mut self.cache, state).or(Err(TooLarge))?.is_match()),
            Progress::Decided(matches) => Ok(matches),
        }
    }
}

/// The automata of the patterns met so far.
#[derive(Default)]
pub struct Texts {
    positions: HashMap<Rc<str>, Option<usize>>,
    automata: Vec<Automaton>,
}

/// The joint states that are reached. The first is the start.
#[derive(Default)]
struct Graph {
    moves: Vec<Vec<(u8, usize)>>,
    ends: Vec<usize>,
    is_partial: bool,
}

impl Texts {
    fn position(&mut self, pattern: &str) -> Result<usize, TooLarge> {
        if !self.positions.contains_key(pattern) {
            let position = Automaton::new(pattern).map(|automaton| {
                self.automata.push(automaton);
                self.automata.len() - 1
            });
            self.positions.insert(pattern.into(), position);
        }
        self.positions[pattern].ok_or(TooLarge)
    }

    /// Whether the pattern matches anywhere in `text`.
    pub fn is_match(&mut self, pattern: &str, text: &str) -> Result<bool, TooLarge> {
        let position = self.position(pattern)?;
        let automaton = &mut self.automata[position];
        let end = text.bytes().try_fold(automaton.start()?, |at, byte| automaton.step(at, byte))?;
        automaton.matches_at_end(end)
    }

    /// A short string of such a length, on which each pattern gives its answer. `None` if there is none at all.
    pub fn find(
        &mut self,
        patterns: &[(Rc<str>, bool)],
        length: RangeInclusive<usize>,
    ) -> Result<Option<String>, TooLarge> {
        let mut wanted = vec![(self.position(ANY_TEXT)?, true)];
        for (pattern, matches) in patterns {
            wanted.push((self.position(pattern)?, *matches));
        }
        let graph = self.explore(&wanted)?;
        if *length.start() > MAX_STEPS && !length.is_empty() {
            // No such string is built. There is none at all unless one can pass through a state twice.
            let has_loop = graph.is_partial || graph.path(graph.moves.len()..=usize::MAX)?.is_some();
            return if has_loop { Err(TooLarge) } else { Ok(None) };
        }
        match graph.path(length)? {
            Some(bytes) => String::from_utf8(bytes).map(Some).or(Err(TooLarge)),
            None if graph.is_partial => Err(TooLarge),
            None => Ok(None),
        }
    }

    /// One of each class of bytes that no automaton tells apart, the readable ones first.
    fn alphabet(&self, wanted: &[(usize, bool)]) -> Vec<u8> {
        let classes = |byte| wanted.iter().map(move |&(at, _)| self.automata[at].dfa.byte_classes().get(byte));
        let mut seen = HashSet::new();
        let bytes = READABLE.iter().copied().chain(b'!'..=b'~').chain([b' ']).chain(0..=u8::MAX);
        bytes.filter(|&byte| seen.insert(classes(byte).collect::<Vec<_>>())).collect()
    }

    fn explore(&mut self, wanted: &[(usize, bool)]) -> Result<Graph, TooLarge> {
        let alphabet = self.alphabet(wanted);
        let start = wanted.iter().map(|&(at, _)| self.automata[at].start()).collect::<Result<Vec<_>, _>>()?;
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        let mut states = vec![start];
        let mut graph = Graph::default();
        while let Some(state) = states.get(graph.moves.len()).cloned() {
            if self.is_end(wanted, &state)? {
                graph.ends.push(graph.moves.len());
            }
            let mut moves: Vec<(u8, usize)> = Vec::new();
            for &byte in &alphabet {
                let Some(next) = self.step(wanted, &state, byte)? else { continue };
                if let Some(&number) = numbers.get(&next) {
                    moves.push((byte, number));
                } else if states.len() < MAX_STATES {
                    moves.push((byte, states.len()));
                    numbers.insert(next.clone(), states.len());
                    states.push(next);
                } else {
                    graph.is_partial = true;
                }
            }
            graph.moves.push(moves);
        }
        Ok(graph)
    }

    /// `None` once a pattern is sure to give the wrong answer.
    fn step(
        &mut self,
        wanted: &[(usize, bool)],
        from: &[Progress],
        byte: u8,
    ) -> Result<Option<Vec<Progress>>, TooLarge> {
        let mut next = Vec::new();
        for (&(at, matches), &progress) in wanted.iter().zip(from) {
            match self.automata[at].step(progress, byte)? {
                Progress::Decided(answer) if answer != matches => return Ok(None),
                progress => next.push(progress),
            }
        }
        Ok(Some(next))
    }

    fn is_end(&mut self, wanted: &[(usize, bool)], state: &[Progress]) -> Result<bool, TooLarge> {
        for (&(at, matches), &progress) in wanted.iter().zip(state) {
            if self.automata[at].matches_at_end(progress)? != matches {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The characters that a byte adds: one, unless it continues another.
fn characters(byte: u8) -> usize {
    usize::from(byte & 0xc0 != 0x80)
}

impl Graph {
    /// For each state, the fewest characters that lead to an end.
    fn distances(&self) -> Vec<Option<usize>> {
        let mut arrivals = vec![Vec::new(); self.moves.len()];
        for (from, moves) in self.moves.iter().enumerate() {
            for &(byte, to) in moves {
                arrivals[to].push((from, characters(byte)));
            }
        }
        let mut distances = vec![None; self.moves.len()];
        let mut queue: VecDeque<_> = self.ends.iter().map(|&end| (end, 0)).collect();
        while let Some((state, distance)) = queue.pop_front() {
            if distances[state].is_some() {
                continue;
            }
            distances[state] = Some(distance);
            for &(from, added) in &arrivals[state] {
                if added == 0 { queue.push_front((from, distance)) } else { queue.push_back((from, distance + 1)) }
            }
        }
        distances
    }

    /// Goes deep until the text is long enough, and then takes the shortest way to an end.
    fn path(&self, length: RangeInclusive<usize>) -> Result<Option<Vec<u8>>, TooLarge> {
        let distances = self.distances();
        let can_end = |state: usize, used: usize| distances[state].is_some_and(|rest| used + rest <= *length.end());
        if length.is_empty() || !can_end(0, 0) {
            return Ok(None);
        }
        let mut seen = HashSet::new();
        let mut bytes = Vec::new();
        let mut trail = vec![(0, 0, self.moves[0].iter())];
        while let Some((state, used, untried)) = trail.last_mut() {
            if distances[*state].is_some_and(|rest| *used + rest >= *length.start()) {
                self.finish(*state, &distances, &mut bytes);
                return Ok(Some(bytes));
            }
            let Some(&(byte, next)) = untried.next() else {
                trail.pop();
                bytes.pop();
                continue;
            };
            let used = *used + characters(byte);
            if can_end(next, used) && seen.insert((next, used)) {
                bytes.push(byte);
                trail.push((next, used, self.moves[next].iter()));
            }
            if seen.len() > MAX_STEPS {
                return Err(TooLarge);
            }
        }
        Ok(None)
    }

    fn finish(&self, mut state: usize, distances: &[Option<usize>], bytes: &mut Vec<u8>) {
        // At an end every move adds a character, so none is on a shortest way.
        let leads_on =
            |from: usize, byte, to: usize| distances[to].map(|rest| rest + characters(byte)) == distances[from];
        while let Some(&(byte, next)) = self.moves[state].iter().find(|&&(byte, to)| leads_on(state, byte, to)) {
            bytes.push(byte);
            state = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use crdc_testkit::Random;

    use super::*;

    /// Every string of up to four of these characters.
    fn short_texts() -> Vec<String> {
        let mut texts = vec![String::new()];
        let mut next = 0;
        while texts[next].chars().count() < 4 {
            let longer = ['a', 'b', 'é', '1', '\n'].map(|last| format!("{}{last}", texts[next]));
            texts.extend(longer);
            next += 1;
        }
        texts
    }

    #[test]
    fn what_is_found_fits_and_nothing_is_overlooked() {
        let pieces = ["a", "b", "é", ".", "[^a]", "\\d", "^", "^", "$", "$", "(a|b)", "*", "+", "?", "{2,3}", "|"];
        let short = short_texts();
        let mut random = Random(5);
        let mut found = 0;
        let mut refuted = 0;
        for _ in 0..Random::rounds(300) {
            let [yes, no] = [(); 2].map(|()| (0..=random.below(5)).map(|_| *random.pick(&pieces)).collect::<String>());
            let (Ok(must), Ok(must_not)) = (regex::Regex::new(&yes), regex::Regex::new(&no)) else { continue };
            let length = random.below(4)..=random.below(6);
            let fits =
                |text: &str| must.is_match(text) && !must_not.is_match(text) && length.contains(&text.chars().count());
            let answer =
                Texts::default().find(&[(yes.as_str().into(), true), (no.as_str().into(), false)], length.clone());
            if let Some(text) = answer.ok().unwrap() {
                assert!(fits(&text), "{yes:?} but not {no:?} in {length:?}: {text:?}");
                found += 1;
            } else {
                assert_eq!(short.iter().find(|text| fits(text)), None, "{yes:?} but not {no:?} in {length:?}");
                refuted += 1;
            }
        }
        assert!(found > 20 && refuted > 20);
    }
}
