//! The budgets for the estimated cost of a version's rules.

use std::cmp::Reverse;

use super::advice::{self, PlacedRule, thousands};
use crate::cel::{Bounds, Environment, Estimator, Expected, OldSelf, abridged};
use crate::diagnostics::{Place, Report};
use crate::model::{Program, Rule, Schema, Step, Version};
use crate::settings::{Installing, Settings};

/// For one expression, times the number of values that it can run on.
const EXPRESSION_LIMIT: u64 = 10_000_000;
/// For all those of one schema.
const SCHEMA_LIMIT: u64 = 100_000_000;
/// How many expressions are blamed when the schema's limit is passed.
const BLAMED: usize = 4;

struct Costed<'s> {
    site: PlacedRule<'s>,
    at: Place,
    source: &'s str,
    cost: u64,
}

/// A schema on the way down from the root.
struct Descent<'s> {
    schema: &'s Schema,
    /// What the server takes its sizes from. Below a resource with rules, its names are the implied ones.
    sized_as: &'s Schema,
    has_rules_above: bool,
}

struct Survey<'s> {
    settings: Settings,
    above: Vec<&'s Schema>,
    costed: Vec<Costed<'s>>,
}

pub(super) fn check(version: &Version, settings: Settings, report: &mut Report) {
    let root = &version.schema;
    let mut survey = Survey { settings, above: Vec::new(), costed: Vec::new() };
    survey.visit(&Descent { schema: root, sized_as: root, has_rules_above: false });
    let mut costed = survey.costed;
    let release = settings.release;

    for each in costed.iter().filter(|each| each.cost > EXPRESSION_LIMIT) {
        let advice = advice::to_fit(&each.site, root, release, EXPRESSION_LIMIT);
        let limit = thousands(EXPRESSION_LIMIT);
        report.refusal(each.at, format!("{}, and the limit is {limit}; {advice}", each.statement()));
    }
    let total = costed.iter().map(|each| each.cost).fold(0, u64::saturating_add);
    if settings.installing == Installing::Examined {
        report_shares(version, &costed, total, report);
    }
    // An expression that is over its own limit has been blamed already.
    if total > SCHEMA_LIMIT && costed.iter().all(|each| each.cost <= EXPRESSION_LIMIT) {
        costed.sort_by_key(|each| Reverse(each.cost));
        let excess = total - SCHEMA_LIMIT;
        let all = format!(
            "the rules of {} cost {} in all, and the limit is {}",
            version.name,
            thousands(total),
            thousands(SCHEMA_LIMIT)
        );
        for each in costed.iter().take(BLAMED) {
            // If no one rule can make up the excess, each must shrink in proportion.
            let share = (u128::from(each.cost) * u128::from(SCHEMA_LIMIT) / u128::from(total)) as u64;
            let advice = advice::to_fit(&each.site, root, release, each.cost.saturating_sub(excess).max(share));
            report.refusal(each.at, format!("{all}; {}; {advice}", each.statement()));
        }
    }
}

fn report_shares(version: &Version, costed: &[Costed<'_>], total: u64, report: &mut Report) {
    let percent = |cost: u64, limit: u64| format!("{:.2}%", cost as f64 * 100.0 / limit as f64);
    for each in costed {
        let own = percent(each.cost, EXPRESSION_LIMIT);
        let shared = percent(each.cost, SCHEMA_LIMIT);
        report.cost(each.at, format!("{}: {own} of its limit, {shared} of the schema's", each.statement()));
    }
    if !costed.is_empty() {
        let used = percent(total, SCHEMA_LIMIT);
        let message =
            format!("the rules of {} cost {} in all: {used} of the schema's limit", version.name, thousands(total));
        report.cost(version.schema.at, message);
    }
}

impl Costed<'_> {
    fn statement(&self) -> String {
        let source = abridged(self.source);
        // Sizes that are unknown count as the largest number there is.
        if self.cost > u64::MAX / 100 {
            format!("the estimated cost of `{source}` is unbounded")
        } else {
            format!("the estimated cost of `{source}` is {}", thousands(self.cost))
        }
    }
}

impl<'s> Survey<'s> {
    fn visit(&mut self, here: &Descent<'s>) {
        for rule in &here.schema.rules {
            self.add(here, rule, &rule.test, Expected::Bool);
            if let Some(message) = &rule.message_expression {
                self.add(here, rule, message, Expected::String);
            }
        }
        let has_rules_above = here.has_rules_above || !here.schema.rules.is_empty();
        self.above.push(here.schema);
        for (step, schema) in here.schema.children() {
            let sized_as = match step {
                Step::Property(name) if has_rules_above => here.sized_as.visible_property(name).unwrap_or(schema),
                _ => schema,
            };
            self.visit(&Descent { schema, sized_as, has_rules_above });
        }
        self.above.pop();
    }

    fn add(&mut self, here: &Descent<'s>, rule: &Rule, program: &'s Program, outcome: Expected) {
        let old_self = if rule.optional_old_self { OldSelf::Optional } else { OldSelf::Plain };
        let environment = Environment { schema: here.schema, old_self, server: None };
        let Some(estimator) = Estimator::new(&program.source, environment, outcome) else { return };
        // A message is made for one value only.
        let above = if outcome == Expected::Bool { self.above.clone() } else { Vec::new() };
        let site = PlacedRule { estimator, this: here.sized_as, above };
        let cost = site.cost(Bounds::as_written(self.settings.release));
        self.costed.push(Costed { site, at: program.at, source: &program.source, cost });
    }
}
