//! Regular expressions as minimal automata, so that matching needs no regex engine, start-up or memory.

use std::collections::HashMap;

use crdc_core::go::regex;
use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::start;

/// A larger table would cost more to compile and to load than it saves.
const MAX_MOVES: usize = 6_000;
const MAX_WORKING_BYTES: usize = 256 << 10;
const NO_MATCH: usize = 0;
const MATCH: usize = 1;
const FINAL_STATES: usize = 2;

/// The arguments of the runtime's `Pattern::automaton`.
#[derive(Clone)]
pub struct Automaton {
    pub classes: [u8; 256],
    pub end_class: u16,
    pub start: u16,
    pub moves: Vec<u16>,
}

/// For each state, the next one by byte class and, last, at the end of the text.
struct States {
    rows: Vec<Vec<usize>>,
    start: usize,
}

impl Automaton {
    /// `None` if the table would be too large.
    pub fn new(source: &str) -> Option<Self> {
        let (states, byte_classes) = explore(source)?;
        let States { rows, start } = minimize(&states);
        let column = |class: usize| rows.iter().map(|row| row[class]).collect::<Vec<_>>();
        let end = rows[0].len() - 1;
        let (columns, merged) = number((0..=end).map(column));
        let width = columns.len();
        if (rows.len() - FINAL_STATES) * width > MAX_MOVES {
            return None;
        }
        // A state is named by where its row starts. The final ones have no row.
        let offset = |state: usize| match state.checked_sub(FINAL_STATES) {
            Some(row) => (FINAL_STATES + row * width) as u16,
            None => state as u16,
        };
        let mut moves = vec![NO_MATCH as u16, MATCH as u16];
        for state in FINAL_STATES..rows.len() {
            moves.extend(columns.iter().map(|column| offset(column[state])));
        }
        let classes = byte_classes.map(|class| merged[usize::from(class)] as u8);
        Some(Self { classes, end_class: merged[end] as u16, start: offset(start), moves })
    }
}

/// The reachable states, and each byte's class.
fn explore(source: &str) -> Option<(States, [u8; 256])> {
    let limit = Some(MAX_WORKING_BYTES);
    let config = thompson::Config::new().which_captures(thompson::WhichCaptures::None).nfa_size_limit(limit);
    let nfa = thompson::Compiler::new().configure(config).build_from_hir(&regex::parse(source).ok()?).ok()?;
    let config = dense::Config::new()
        .start_kind(StartKind::Unanchored)
        .accelerate(false)
        .dfa_size_limit(limit)
        .determinize_size_limit(limit);
    let dfa = dense::Builder::new().configure(config).build_from_nfa(&nfa).ok()?;
    let classes: [u8; 256] = std::array::from_fn(|byte| dfa.byte_classes().get(byte as u8));
    let samples: Vec<u8> =
        (0..=255).filter(|&byte| byte == 0 || classes[usize::from(byte)] != classes[usize::from(byte) - 1]).collect();

    let mut states = Vec::new();
    let mut numbers = HashMap::new();
    let mut number = |state, states: &mut Vec<_>| {
        if dfa.is_match_state(state) {
            return MATCH;
        }
        *numbers.entry(state).or_insert_with(|| {
            states.push(state);
            FINAL_STATES + states.len() - 1
        })
    };
    let start = number(dfa.start_state(&start::Config::new()).ok()?, &mut states);
    let mut rows = vec![vec![NO_MATCH; samples.len() + 1], vec![MATCH; samples.len() + 1]];
    while let Some(&state) = states.get(rows.len() - FINAL_STATES) {
        let mut row: Vec<_> = samples.iter().map(|&byte| number(dfa.next_state(state, byte), &mut states)).collect();
        row.push(if dfa.is_match_state(dfa.next_eoi_state(state)) { MATCH } else { NO_MATCH });
        rows.push(row);
    }
    Some((States { rows, start }, classes))
}

/// Merges the states that no text tells apart.
fn minimize(States { rows, start }: &States) -> States {
    let mut groups: Vec<_> = (0..rows.len()).map(|state| usize::from(state == MATCH)).collect();
    loop {
        let signature = |(state, row): (usize, &Vec<usize>)| {
            (groups[state], row.iter().map(|&next| groups[next]).collect::<Vec<_>>())
        };
        let (distinct, refined) = number(rows.iter().enumerate().map(signature));
        if refined == groups {
            return States { rows: distinct.into_iter().map(|(_, row)| row).collect(), start: groups[*start] };
        }
        groups = refined;
    }
}

/// The distinct values in order of appearance, and each value's position among them.
fn number<T: Clone + Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let mut distinct = Vec::new();
    let mut positions = HashMap::new();
    let position = |value: T| {
        *positions.entry(value).or_insert_with_key(|value| {
            distinct.push(value.clone());
            distinct.len() - 1
        })
    };
    let numbered = values.map(position).collect();
    (distinct, numbered)
}

#[cfg(test)]
mod tests {
    use crdc_core::support::Pattern;
    use crdc_testkit::Random;

    use super::{Automaton, regex};

    #[test]
    fn a_table_matches_what_the_regex_engine_does() {
        let pieces = [
            "a", "b", "é", ".", "[^a]", "\\d", "\\b", "^", "$", "(?m:^)", "(a|b)", "(?i:A)", "*", "+", "?", "{2,3}",
            "|",
        ];
        let mut random = Random(11);
        let mut tried = 0;
        for _ in 0..Random::rounds(400) {
            let source: String = (0..=random.below(6)).map(|_| *random.pick(&pieces)).collect();
            let Ok(engine) = regex::Regex::new(&source) else { continue };
            let Automaton { classes, end_class, start, moves } = Automaton::new(&source).unwrap();
            let table = Pattern::automaton("", Box::leak(Box::new(classes)), end_class, start, moves.leak());
            for _ in 0..40 {
                let text: String =
                    (0..random.below(6)).map(|_| *random.pick(&['a', 'b', 'é', '1', '\n', ' '])).collect();
                assert_eq!(table.is_match(&text), engine.is_match(&text), "{source:?} on {text:?}");
                tried += 1;
            }
        }
        assert!(tried > 1_000);
    }
}
