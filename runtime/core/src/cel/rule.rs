//! Running the rules of an object: transition rules, budgets, messages and ratcheting.

use crdc_document::go::text::quote;
use crdc_document::{Document, Node, path};

use super::budget::EXPRESSION_BUDGET;
use super::{Cx, Error, OVER_BUDGET, Res};
use crate::deadline;
use crate::keywords::Type;
use crate::release::{Change, Release};
use crate::schema::Pairs;
use crate::shape::{Complaint, OldSelf, Rule, Shape};
use crate::tally::Tally;
use crate::verdict::{Cause, Reason};
use crate::wording::shown;

/// The server's limit on the cost of all rules of one object.
pub(crate) const OBJECT_BUDGET: u64 = 10_000_000;
const LONGEST_MESSAGE: usize = 5 << 10;
/// Scratch memory is released between rules once it holds this much.
const SCRATCH_BYTES: usize = 1 << 20;
/// Under a deadline, so many values have their rules run between two looks at the clock.
const VALUES_BETWEEN_LOOKS: usize = 16;
const OUT_OF_BUDGET: &str = "failed due to running out of cost budget, no further validation rules will be run";
const TOO_COSTLY: &str = "no further validation rules will be run due to call cost exceeds limit for";

impl Rule {
    #[inline]
    fn holds<'a>(&self, cx: &Cx<'a>, this: Node<'a>) -> Res<'a, bool> {
        match self.linked {
            None => (self.test)(cx, this),
            Some(linked) => (linked.test)(cx, this),
        }
    }

    /// Whether it has no fault to find with `this`, whose shape is `shape`. For tools that try one at a time.
    pub fn passes(&self, shape: &'static Shape, this: Node<'_>, old: Option<Node<'_>>, release: Release) -> bool {
        let is_skipped = self.old_self == OldSelf::Required && old.is_none();
        is_skipped || matches!(self.holds(&Cx::new(this, old, shape, release), this), Ok(true))
    }

    /// What its `messageExpression` says of `this` in a create.
    pub fn message_for(&self, shape: &'static Shape, this: Node<'_>, release: Release) -> Option<String> {
        Some(self.computed_message(&Cx::new(this, None, shape, release), this)?.0.ok()?.to_owned())
    }

    /// What the `messageExpression` gives, and its text.
    fn computed_message<'a>(&self, cx: &Cx<'a>, this: Node<'a>) -> Option<(Res<'a, &'a str>, &'static str)> {
        match self.linked {
            None => self.message_expression.map(|(expression, source)| (expression(cx, this), source)),
            Some(linked) => linked.message_expression.map(|(expression, source)| (expression(cx, this), source)),
        }
    }

    /// What stands for it in causes.
    pub fn name(&self) -> &'static str {
        if self.message.is_empty() { self.source } else { self.message }
    }
}

struct Run<'r> {
    pairs: &'r mut Pairs,
    tally: &'r mut Tally,
    root: &'static Shape,
    remaining: u64,
}

/// A budget is spent.
struct NoMoreRules;

pub(crate) fn run_rules(doc: &mut Document, pairs: &mut Pairs, tally: &mut Tally, root: &'static Shape) {
    let mut run = Run { remaining: OBJECT_BUDGET - tally.work_of_defaults, pairs, tally, root };
    for position in 0..run.tally.ruled.len() {
        let (id, shape) = run.tally.ruled[position];
        if doc.scratch().allocated_bytes() > SCRATCH_BYTES {
            doc.reset_scratch();
        }
        let is_late = (position + 1) % VALUES_BETWEEN_LOOKS == 0 && deadline::has_passed();
        if is_late || run.rules_of(doc.node(id), shape).is_err() {
            break;
        }
    }
    run.tally.work_spent = OBJECT_BUDGET - run.remaining;
    #[cfg(feature = "regex")]
    if !run.tally.ruled.is_empty() {
        crate::go::regex::recent::forget_if_large();
    }
}

impl Run<'_> {
    #[inline]
    fn rules_of(&mut self, this: Node<'_>, shape: &'static Shape) -> Result<(), NoMoreRules> {
        let transitions = self.pairs.is_update() && shape.rules.iter().any(|rule| rule.old_self != OldSelf::Unused);
        let old = if transitions { self.pairs.old(this).filter(|old| !old.is_null()) } else { None };
        let cx = Cx::new(this, old, shape, self.tally.release());
        for rule in shape.rules.iter().filter(|rule| rule.old_self != OldSelf::Required || old.is_some()) {
            let outcome = rule.holds(&cx, this);
            let spent = cx.spent.replace(0);
            if matches!(outcome, Ok(true)) && spent <= self.remaining.min(EXPRESSION_BUDGET) {
                self.remaining -= spent;
            } else {
                self.explain(&cx, this, rule, outcome, spent)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn explain<'a>(
        &mut self,
        cx: &Cx<'a>,
        this: Node<'a>,
        rule: &'static Rule,
        outcome: Res<'a, bool>,
        spent: u64,
    ) -> Result<(), NoMoreRules> {
        if self.tally.faults.is_verdict_only {
            self.tally.refuse_by_rule(this, this, Cause::wordless(rule.reason), rule);
            return Err(NoMoreRules);
        }
        let name = rule.name();
        let (detail, then) = match (self.pay(spent), outcome) {
            (Err(NoMoreRules), _) => (format!("validation {OUT_OF_BUDGET}"), Err(NoMoreRules)),
            _ if spent > EXPRESSION_BUDGET => {
                (format!("'{}': {TOO_COSTLY} rule: {name}", OVER_BUDGET.message()), Err(NoMoreRules))
            }
            (_, Err(Error(Complaint::NoOverload(message)))) => {
                let mismatch = "call arguments did not match a supported operator, function or macro signature";
                (format!("'{message}': {mismatch} for rule: {name}"), Ok(()))
            }
            (_, Err(error)) => (format!("{} evaluating rule: {name}", error.message()), Ok(())),
            (_, Ok(_)) => return self.broken(cx, this, rule),
        };
        let cause = Cause::invalid(self.root.path_to(this), quote(cx.shape.ty.name()), &detail);
        self.tally.refuse_by_rule(this, this, cause, rule);
        then
    }

    fn pay(&mut self, spent: u64) -> Result<(), NoMoreRules> {
        self.remaining = self.remaining.checked_sub(spent.min(EXPRESSION_BUDGET + 1)).ok_or(NoMoreRules)?;
        Ok(())
    }

    /// Reports a rule that gave false, unless the update is forgiven it.
    fn broken<'a>(&mut self, cx: &Cx<'a>, this: Node<'a>, rule: &'static Rule) -> Result<(), NoMoreRules> {
        let mut reason = rule.reason;
        let mut detail = None;
        let mut then = Ok(());
        if let Some((computed, source)) = rule.computed_message(cx, this) {
            let usable = |text: &&str| !text.is_empty() && text.len() <= LONGEST_MESSAGE && !text.contains('\n');
            detail = computed.ok().map(str::trim).filter(usable).map(str::to_owned);
            let spent = cx.spent.replace(0);
            let overrun = match self.pay(spent) {
                Err(NoMoreRules) => Some(format!("messageExpression evaluation {OUT_OF_BUDGET}")),
                Ok(()) if spent > EXPRESSION_BUDGET => {
                    Some(format!("{TOO_COSTLY} messageExpression: {}", quote(source)))
                }
                Ok(()) => None,
            };
            if overrun.is_some() {
                reason = Reason::Invalid;
                detail = overrun;
                then = Err(NoMoreRules);
            }
        }
        if rule.old_self != OldSelf::Unused || !self.pairs.forgives(this) {
            let mut field = self.root.path_to(this);
            let mut place = this;
            if let Some((spelling, names)) = rule.field_path {
                field = path::join(&field, spelling);
                place = names
                    .iter()
                    .try_fold(this, |node, name| node.get(name).ok_or(node))
                    .unwrap_or_else(|nearest| nearest);
            }
            let detail = match &detail {
                _ if reason == Reason::Duplicate => ["", ""],
                Some(computed) => ["", computed.as_str()],
                None if rule.message.is_empty() => ["failed rule: ", rule.source],
                None => ["", rule.message],
            };
            // A budget's end is reported as an error is, with the type.
            let value = if then.is_ok() { refused_value(cx, this) } else { quote(cx.shape.ty.name()) };
            self.tally.refuse_by_rule(this, place, Cause::worded(field, reason, &value, &detail), rule);
        }
        then
    }
}

/// What the message of a false rule shows.
fn refused_value(cx: &Cx<'_>, this: Node<'_>) -> String {
    match cx.shape.ty {
        ty if !cx.release.has(Change::RulesShowValues) => quote(ty.name()),
        Type::Object | Type::Array => String::new(),
        _ => shown(this, cx.release),
    }
}
