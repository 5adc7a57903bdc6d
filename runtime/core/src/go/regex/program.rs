//! A pattern as instructions over whole characters, run on all paths at once, as Go does it.
//!
//! The library's automata read bytes, so each copy of a class such as `\pL` takes hundreds of states. Here it takes
//! one instruction, and no pattern that Go accepts is too large.

use std::ops::Range;

use regex_automata::util::pool::Pool;
use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

/// Jumps count from the instruction itself, so that a repeated part is copied as it is.
#[derive(Clone, Copy, Debug)]
enum Instruction {
    Character(char),
    /// A position in the program's classes.
    Class(u32),
    Look(Look),
    Jump(i32),
    /// Both, and the first is preferred.
    Split(i32, i32),
    Match,
}

#[derive(Debug)]
struct CharacterSet {
    ascii: u128,
    ranges: Box<[(char, char)]>,
}

impl CharacterSet {
    fn new(class: &Class) -> Self {
        let ranges: Box<[_]> = match class {
            Class::Unicode(class) => class.iter().map(|range| (range.start(), range.end())).collect(),
            Class::Bytes(class) => class.iter().map(|range| (range.start().into(), range.end().into())).collect(),
        };
        let mut ascii = 0;
        for &(first, last) in &ranges {
            for code in u32::from(first)..=u32::from(last).min(127) {
                ascii |= 1 << code;
            }
        }
        Self { ascii, ranges }
    }

    fn contains(&self, character: char) -> bool {
        if character.is_ascii() {
            return self.ascii >> u32::from(character) & 1 == 1;
        }
        let position = self.ranges.partition_point(|&(_, last)| last < character);
        self.ranges.get(position).is_some_and(|&(first, _)| first <= character)
    }
}

#[derive(Debug)]
pub struct Program {
    instructions: Vec<Instruction>,
    classes: Vec<CharacterSet>,
    /// Every match starts where the text does.
    is_anchored: bool,
    memory: Pool<Memory>,
}

/// Which match a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Any,
    /// The leftmost, and of those the one that the pattern prefers.
    First,
}

impl Program {
    pub fn new(hir: &Hir) -> Self {
        let is_anchored = hir.properties().look_set_prefix().contains(Look::Start);
        let memory = Pool::new(Memory::default as fn() -> Memory);
        let mut program = Self { instructions: Vec::new(), classes: Vec::new(), is_anchored, memory };
        program.compile(hir);
        program.instructions.push(Instruction::Match);
        program
    }

    /// Roughly, with the memory for one search.
    pub fn bytes(&self) -> usize {
        let ranges: usize = self.classes.iter().map(|class| size_of_val(class) + size_of_val(&*class.ranges)).sum();
        ranges + 2 * size_of_val(&self.instructions[..])
    }

    /// Recurses as deep as the pattern nests, which the parser limits.
    fn compile(&mut self, hir: &Hir) {
        match hir.kind() {
            HirKind::Empty => {}
            HirKind::Literal(literal) => self.literal(&literal.0),
            HirKind::Class(class) => self.class(class),
            HirKind::Look(look) => self.instructions.push(Instruction::Look(*look)),
            HirKind::Capture(capture) => self.compile(&capture.sub),
            HirKind::Concat(parts) => {
                for part in parts {
                    self.compile(part);
                }
            }
            HirKind::Alternation(branches) => self.choice(branches),
            HirKind::Repetition(repetition) => {
                let start = self.instructions.len();
                self.compile(&repetition.sub);
                let body = self.instructions.split_off(start);
                self.repeat(&body, repetition);
            }
        }
    }

    fn literal(&mut self, text: &[u8]) {
        self.instructions.extend(String::from_utf8_lossy(text).chars().map(Instruction::Character));
    }

    fn class(&mut self, class: &Class) {
        self.instructions.push(Instruction::Class(self.classes.len() as u32));
        self.classes.push(CharacterSet::new(class));
    }

    fn choice(&mut self, branches: &[Hir]) {
        let Some((last, others)) = branches.split_last() else { return };
        let mut exits = Vec::new();
        for branch in others {
            let split = self.reserve();
            self.compile(branch);
            exits.push(self.reserve());
            self.instructions[split] = Instruction::Split(1, self.distance_from(split));
        }
        self.compile(last);
        for exit in exits {
            self.instructions[exit] = Instruction::Jump(self.distance_from(exit));
        }
    }

    /// `x{2,4}` is `xx(x(x)?)?`, `x{2,}` is `xx+`, and `x*` is `(x+)?`.
    fn repeat(&mut self, body: &[Instruction], &Repetition { min, max, greedy, .. }: &Repetition) {
        let split = |more, done| if greedy { Instruction::Split(more, done) } else { Instruction::Split(done, more) };
        let mut skips = Vec::new();
        for copy in 0..max.unwrap_or(min.max(1)) {
            if copy >= min {
                skips.push(self.reserve());
            }
            self.instructions.extend_from_slice(body);
        }
        if max.is_none() {
            self.instructions.push(split(-(body.len() as i32), 1));
        }
        for skip in skips {
            self.instructions[skip] = split(1, self.distance_from(skip));
        }
    }

    /// A place for a jump whose length is not known yet.
    fn reserve(&mut self) -> usize {
        self.instructions.push(Instruction::Match);
        self.instructions.len() - 1
    }

    fn distance_from(&self, place: usize) -> i32 {
        (self.instructions.len() - place) as i32
    }

    /// A match that starts at `from` or later.
    pub fn find(&self, text: &str, from: usize, wanted: Wanted) -> Option<Range<usize>> {
        let mut memory = self.memory.get();
        let Memory { current, next, visits } = &mut *memory;
        visits.last_round.resize(self.instructions.len(), 0);
        visits.start_round();
        current.clear();
        let mut found = None;
        let mut at = from;
        loop {
            if found.is_none() && (at == 0 || !self.is_anchored) {
                self.follow(Thread { place: 0, start: at }, text, at, visits, current);
            } else if current.is_empty() {
                return found;
            }
            let character = text[at..].chars().next();
            let after = at + character.map_or(0, char::len_utf8);
            visits.start_round();
            next.clear();
            for &thread in current.iter() {
                let goes_on = match (self.instructions[thread.place as usize], character) {
                    (Instruction::Match, _) if wanted == Wanted::Any => return Some(thread.start..at),
                    (Instruction::Match, _) => {
                        // The threads after this one are less preferred.
                        found = Some(thread.start..at);
                        break;
                    }
                    (Instruction::Character(expected), Some(character)) => character == expected,
                    (Instruction::Class(class), Some(character)) => self.classes[class as usize].contains(character),
                    _ => false,
                };
                if goes_on {
                    self.follow(Thread { place: thread.place + 1, ..thread }, text, after, visits, next);
                }
            }
            if character.is_none() {
                return found;
            }
            std::mem::swap(current, next);
            at = after;
        }
    }

    /// Adds to `threads`, in order of preference, where `thread` can get without reading a character.
    fn follow(&self, thread: Thread, text: &str, at: usize, visits: &mut Visits, threads: &mut Vec<Thread>) {
        visits.pending.push(thread.place);
        while let Some(mut place) = visits.pending.pop() {
            while visits.is_first(place) {
                let jump = match self.instructions[place as usize] {
                    Instruction::Jump(jump) => jump,
                    Instruction::Split(first, second) => {
                        visits.pending.push(place.wrapping_add_signed(second));
                        first
                    }
                    Instruction::Look(look) if holds(look, text.as_bytes(), at) => 1,
                    Instruction::Look(_) => break,
                    Instruction::Character(_) | Instruction::Class(_) | Instruction::Match => {
                        threads.push(Thread { place, ..thread });
                        break;
                    }
                };
                place = place.wrapping_add_signed(jump);
            }
        }
    }
}

fn holds(look: Look, text: &[u8], at: usize) -> bool {
    let before = text[..at].last().copied();
    let after = text.get(at).copied();
    let is_word = |byte: Option<u8>| byte.is_some_and(regex_syntax::is_word_byte);
    match look {
        Look::Start => before.is_none(),
        Look::End => after.is_none(),
        Look::StartLF => matches!(before, None | Some(b'\n')),
        Look::EndLF => matches!(after, None | Some(b'\n')),
        Look::WordAscii => is_word(before) != is_word(after),
        Look::WordAsciiNegate => is_word(before) == is_word(after),
        _ => unreachable!("Go's syntax has no other assertion"),
    }
}

/// One path through the program.
#[derive(Clone, Copy, Debug)]
struct Thread {
    place: u32,
    /// Where in the text it set out.
    start: usize,
}

#[derive(Debug, Default)]
struct Memory {
    current: Vec<Thread>,
    next: Vec<Thread>,
    visits: Visits,
}

/// Which instructions have been reached at the present place in the text.
#[derive(Debug, Default)]
struct Visits {
    round: u64,
    last_round: Vec<u64>,
    pending: Vec<u32>,
}

impl Visits {
    fn start_round(&mut self) {
        self.round += 1;
    }

    fn is_first(&mut self, place: u32) -> bool {
        std::mem::replace(&mut self.last_round[place as usize], self.round) != self.round
    }
}
