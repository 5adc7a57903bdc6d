//! Expressions, with the measures that Go's limits apply to.

use regex_syntax::hir::{Capture, Class, ClassUnicode, Hir, HirKind, Repetition};

/// What it takes to read any one character.
const UTF8_STATES: u64 = 8;

pub struct Term {
    pub hir: Hir,
    /// Of Go's syntax tree, ignoring that Go factors alternatives.
    pub height: u32,
    /// An estimate of the instructions in Go's program.
    pub size: u64,
    /// The greatest product of nested repeat counts.
    pub copies: u32,
    /// An estimate of the states in the library's automaton, which reads bytes.
    pub states: u64,
}

impl Term {
    pub fn leaf(hir: Hir) -> Term {
        Term { hir, height: 1, size: 1, copies: 1, states: 1 }
    }

    pub fn class(class: ClassUnicode) -> Term {
        let states = if class.is_ascii() { 1 } else { UTF8_STATES + class.ranges().len() as u64 };
        Term { states, ..Term::leaf(Hir::class(Class::Unicode(class))) }
    }

    pub fn captured(self) -> Term {
        Term { height: self.height + 1, size: self.size + 2, ..self }
    }

    pub fn repeated(self, min: u32, max: Option<u32>, greedy: bool) -> Term {
        let size = match max {
            Some(max) => u64::from(max) * self.size + u64::from(max - min),
            None if min == 0 => self.size + 2,
            None => u64::from(min) * self.size + 1,
        };
        Term {
            hir: Hir::repetition(Repetition { min, max, greedy, sub: Box::new(self.hir) }),
            height: self.height + 1,
            size: size.max(1),
            copies: if max == Some(0) { 1 } else { self.copies * max.unwrap_or(min).max(1) },
            states: (self.states + 1).saturating_mul(max.unwrap_or(min).max(1).into()),
        }
    }

    pub fn sequence(parts: Vec<Term>) -> Term {
        Term::join(parts, Hir::concat)
    }

    pub fn choice(branches: Vec<Term>) -> Term {
        let splits = branches.len().saturating_sub(1) as u64;
        let node = Term::join(branches, |mut branches| {
            // The library factors out a common prefix even if that changes which match wins. A capture stops it.
            if let [first, second, ..] = &mut branches[..]
                && shares_variable_prefix(first, second)
            {
                let sub = Box::new(std::mem::replace(first, Hir::empty()));
                *first = Hir::capture(Capture { index: 1, name: None, sub });
            }
            Hir::alternation(branches)
        });
        Term { size: node.size + splits, ..node }
    }

    fn join(parts: Vec<Term>, combine: impl FnOnce(Vec<Hir>) -> Hir) -> Term {
        let height = parts.iter().map(|part| part.height).max().unwrap_or(1);
        let copies = parts.iter().map(|part| part.copies).max().unwrap_or(1);
        let size = parts.iter().map(|part| part.size).sum::<u64>().max(1);
        let states = parts.iter().map(|part| part.states).sum::<u64>().max(1);
        let is_compound = parts.len() > 1;
        let hir = combine(parts.into_iter().map(|part| part.hir).collect());
        let is_leaf = height == 1 && hir.kind().subs().is_empty();
        Term { hir, height: height + u32::from(is_compound && !is_leaf), size, copies, states }
    }
}

fn shares_variable_prefix(first: &Hir, second: &Hir) -> bool {
    let (HirKind::Concat(first), HirKind::Concat(second)) = (first.kind(), second.kind()) else { return false };
    first.iter().zip(second).take_while(|(a, b)| a == b).any(|(shared, _)| !shared.kind().subs().is_empty())
}
