//! `allOf`, `anyOf`, `oneOf` and `not`. Branches are tried in silence, and run again only to explain a failure.

use std::fmt::Write;

use crdc_document::go::text::push_quoted;
use crdc_document::{Node, Tag};

use super::check::Check;
use crate::fault::Hint;
use crate::fault_list::FaultList;
use crate::release::Release;

/// Compiled code passes plain functions, so that nothing here is instantiated in the user's crate.
type Compiled = fn(&mut Check<'_>, Node<'_>);

/// The keywords of one branch, compiled or linked.
pub trait Branch: Fn(&mut Check<'_>, Node<'_>) + Copy {}

impl<F: Fn(&mut Check<'_>, Node<'_>) + Copy> Branch for F {}

/// A keyword that holds branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Junctor {
    AllOf,
    AnyOf,
    OneOf,
    Not,
}

#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub passed: bool,
    score: u32,
}

impl Check<'_> {
    pub fn field(&mut self, node: Node<'_>, name: &str, branch: Compiled) {
        self.field_with(node, name, branch);
    }

    pub fn items(&mut self, node: Node<'_>, branch: Compiled) {
        self.items_with(node, branch);
    }

    pub fn all_of(&mut self, node: Node<'_>, branches: &[Compiled]) {
        self.junctor(node, Junctor::AllOf, branches);
    }

    pub fn any_of(&mut self, node: Node<'_>, branches: &[Compiled]) {
        self.junctor(node, Junctor::AnyOf, branches);
    }

    pub fn one_of(&mut self, node: Node<'_>, branches: &[Compiled]) {
        self.junctor(node, Junctor::OneOf, branches);
    }

    pub fn not(&mut self, node: Node<'_>, branch: Compiled) {
        self.junctor(node, Junctor::Not, &[branch]);
    }

    /// A branch's `properties`.
    #[inline]
    pub fn field_with(&mut self, node: Node<'_>, name: &str, branch: impl Branch) {
        if let Some(member) = node.get(name) {
            self.apply(member, branch);
        }
    }

    /// A branch's `items`.
    #[inline]
    pub fn items_with(&mut self, node: Node<'_>, branch: impl Branch) {
        if node.tag() == Tag::List {
            for item in node.children() {
                self.apply(item, branch);
            }
        }
    }

    /// Any of the four keywords, none of which applies to null.
    #[inline(always)]
    pub fn junctor(&mut self, node: Node<'_>, junctor: Junctor, branches: &[impl Branch]) {
        const ONE: &str = "validate one and only one schema (oneOf)";
        if node.is_null() {
            return;
        }
        match junctor {
            Junctor::AllOf => {
                let passed = branches
                    .iter()
                    .filter(|&&branch| self.adopt(node, branch, trial(node, branch, self.release)))
                    .count();
                if passed < branches.len() {
                    let none = if passed == 0 { ". None validated" } else { "" };
                    self.junctor_failed(node, branches, format_args!("validate all the schemas (allOf){none}"));
                }
            }
            Junctor::AnyOf => {
                if self.choose(node, branches, 1) == 0 {
                    self.junctor_failed(node, branches, format_args!("validate at least one schema (anyOf)"));
                }
            }
            Junctor::OneOf => match self.choose(node, branches, usize::MAX) {
                1 => {}
                0 => self.junctor_failed(node, branches, format_args!("{ONE}. Found none valid")),
                many => self.junctor_failed(node, branches, format_args!("{ONE}. Found {many} valid alternatives")),
            },
            Junctor::Not => {
                if branches.iter().any(|&branch| trial(node, branch, self.release).passed) {
                    self.junctor_failed(node, branches, format_args!("not validate the schema (not)"));
                }
            }
        }
    }

    /// Counts the branches that pass, up to `enough`, and adopts the only one, or else the best failure.
    #[inline]
    fn choose<B: Branch>(&mut self, node: Node<'_>, branches: &[B], enough: usize) -> usize {
        let mut passed = 0;
        let mut best: Option<(B, Trial)> = None;
        for &branch in branches {
            let outcome = trial(node, branch, self.release);
            if outcome.passed || passed == 0 && best.is_none_or(|(_, best)| outcome.score > best.score) {
                best = Some((branch, outcome));
            }
            passed += usize::from(outcome.passed);
            if passed == enough {
                break;
            }
        }
        if passed <= 1
            && let Some((branch, outcome)) = best
        {
            self.adopt(node, branch, outcome);
        }
        passed
    }

    /// Makes a branch's score and faults our own.
    #[inline]
    fn adopt(&mut self, node: Node<'_>, branch: impl Branch, outcome: Trial) -> bool {
        self.score += outcome.score;
        if !outcome.passed
            && let Some(faults) = &mut self.faults
        {
            Check { anchor: self.anchor.or(Some(node.id())), ..Check::new(faults, self.base) }.apply(node, branch);
        }
        outcome.passed
    }

    #[inline]
    fn apply(&mut self, node: Node<'_>, branch: impl Branch) {
        // What the server scores for any schema at all, by the type of the value.
        self.score += match node.tag() {
            Tag::Null => 1,
            Tag::Bool => 4,
            Tag::String | Tag::Object => 5,
            Tag::Int | Tag::Float | Tag::List => 6,
        };
        branch(self, node);
    }

    #[inline]
    fn junctor_failed(&mut self, node: Node<'_>, branches: &[impl Branch], expectation: std::fmt::Arguments<'_>) {
        self.fail_at_top(node, Hint::Junctor, |path| {
            let mut detail = String::with_capacity(path.len() + 96);
            push_quoted(&mut detail, path);
            let _ = write!(detail, " must {expectation}");
            detail
        });
        if self.anchor.is_none() && self.faults.as_ref().is_some_and(|faults| faults.is_unlimited) {
            self.note_disputed(node, branches);
        }
    }

    /// The server explains one branch only, but a caller that passes over some values must know of them all.
    #[cold]
    fn note_disputed(&mut self, node: Node<'_>, branches: &[impl Branch]) {
        let mut objections = FaultList::unlimited_and_brief(self.release);
        for &branch in branches {
            Check { anchor: Some(node.id()), ..Check::new(&mut objections, self.base) }.apply(node, branch);
        }
        if let Some(faults) = &mut self.faults {
            faults.disputed.extend(objections.listed().iter().map(|fault| (node.id(), fault.node)));
        }
    }
}

#[inline]
pub(crate) fn trial(node: Node<'_>, branch: impl Branch, release: Release) -> Trial {
    let mut check = Check { faults: None, base: None, anchor: None, failed: false, score: 0, release };
    check.apply(node, branch);
    Trial { passed: !check.failed, score: check.score }
}
