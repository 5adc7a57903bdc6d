//! Strings that match one pattern, by a random walk through it.

use std::sync::OnceLock;

use crdc_core::go::regex::{self, Regex};
use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind};

use crate::random::Random;

/// Past this, no repetition goes beyond its least count.
const LONG_BYTES: usize = 200;

/// It is read on first use.
pub(crate) struct Pattern {
    pub source: Box<str>,
    piece: OnceLock<Piece>,
    regex: OnceLock<Option<Regex>>,
}

enum Piece {
    Literal(String),
    /// Its lower-case letters and digits, and a choice of all.
    Class {
        plain: Vec<char>,
        any: Vec<char>,
    },
    Sequence(Vec<Piece>),
    Choice(Vec<Piece>),
    Repetition {
        least: usize,
        most: usize,
        piece: Box<Piece>,
    },
}

impl Pattern {
    pub fn new(source: &str) -> Self {
        Self { source: source.into(), piece: OnceLock::new(), regex: OnceLock::new() }
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex.get_or_init(|| Regex::new(&self.source).ok()).as_ref().is_some_and(|regex| regex.is_match(text))
    }

    /// It may miss, since anchors and word boundaries are passed over.
    pub fn draw(&self, random: &mut Random) -> String {
        let read = || regex::parse(&self.source).map_or(Piece::Sequence(Vec::new()), |hir| Piece::of(&hir));
        let mut text = String::new();
        self.piece.get_or_init(read).draw(random, &mut text);
        text
    }
}

impl Piece {
    fn of(hir: &Hir) -> Self {
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => Self::Sequence(Vec::new()),
            HirKind::Literal(literal) => Self::Literal(String::from_utf8_lossy(&literal.0).into_owned()),
            HirKind::Class(Class::Unicode(class)) => Self::of_class(class),
            HirKind::Class(Class::Bytes(class)) => {
                Self::of_class(&class.to_unicode_class().unwrap_or(ClassUnicode::empty()))
            }
            HirKind::Capture(capture) => Self::of(&capture.sub),
            HirKind::Concat(parts) => Self::Sequence(parts.iter().map(Self::of).collect()),
            HirKind::Alternation(parts) => Self::Choice(parts.iter().map(Self::of).collect()),
            HirKind::Repetition(repetition) => Self::Repetition {
                least: repetition.min as usize,
                most: repetition.max.map_or(usize::MAX, |most| most as usize),
                piece: Box::new(Self::of(&repetition.sub)),
            },
        }
    }

    fn of_class(class: &ClassUnicode) -> Self {
        let has =
            |character: &char| class.ranges().iter().any(|range| (range.start()..=range.end()).contains(character));
        let mut any: Vec<_> = (' '..='~').chain(['é', '世']).filter(has).collect();
        if any.is_empty() {
            any.extend(class.ranges().first().map(|range| range.start()));
        }
        Self::Class { plain: ('a'..='z').chain('0'..='9').filter(has).collect(), any }
    }

    fn draw(&self, random: &mut Random, text: &mut String) {
        match self {
            Self::Literal(literal) => text.push_str(literal),
            Self::Class { plain, any } => {
                let choices = if plain.is_empty() || random.percent(10) { any } else { plain };
                text.extend(random.pick(choices));
            }
            Self::Sequence(pieces) => pieces.iter().for_each(|piece| piece.draw(random, text)),
            Self::Choice(pieces) => random.pick(pieces).into_iter().for_each(|piece| piece.draw(random, text)),
            Self::Repetition { least, most, piece } => {
                let spread = if matches!(**piece, Self::Class { .. }) { 5 } else { 2 };
                let extra = if text.len() < LONG_BYTES { random.below(spread.min(most - least) + 1) } else { 0 };
                for _ in 0..least + extra {
                    piece.draw(random, text);
                }
            }
        }
    }
}
