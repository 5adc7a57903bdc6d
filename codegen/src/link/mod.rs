//! Link: the plan as the runtime's own tables, with closures where compiled code has functions.
//!
//! Each closure calls the helper that emit would print a call to, so the two back ends share all logic and words.

mod checks;
mod conversions;
mod marks;
mod rules;
mod shapes;
mod tables;

use crdc_core::leak;
pub use tables::Tables;

use crate::plan::validators::{Item, Validators};

pub fn validator(plan: &crate::plan::Plan<'_>) -> &'static crdc_core::Validator {
    // Linking recurses as deep as a rule is nested, which wants these threads' stacks.
    let groups =
        crate::parallel::map(plan.groups.iter().collect(), |group| leak::slice(tables(&group.validators).kinds));
    leak::value(crdc_core::Validator::with_manifests(leak::slice(groups), leak::slice([manifests(plan)])))
}

/// They take long to write, so only a build that keeps them pays.
fn manifests(plan: &crate::plan::Plan<'_>) -> &'static [&'static str] {
    if !crdc_core::support::KEEPS_MANIFESTS {
        return &[];
    }
    let crds = plan.groups.iter().flat_map(|group| &group.names.kinds).map(|kind| kind.crd).collect();
    let texts = crate::parallel::map(crds, |crd| [Some(crd.plain.to_json()), crate::policies::json(crd)]);
    leak::slice(texts.iter().flatten().flatten().map(|text| leak::text(text)))
}

/// The plan lists each thing after those that it refers to, so one pass links them all.
pub fn tables(plan: &Validators) -> Tables {
    let mut tables = Tables::default();
    for definition in &plan.definitions {
        match definition.item {
            Item::Kind(id) => tables.kinds.push(shapes::kind(&plan.kinds[id], &tables)),
            Item::Shape(id) => tables.shapes.push(shapes::shape(&plan.shapes[id], &tables)),
            Item::Rule(id) => tables.rules.push(shapes::rule(&plan.rules[id], &tables)),
            Item::Check(id) => tables.checks.push(checks::check(&plan.checks[id], &tables)),
            Item::Pattern(id) => tables.patterns.push(checks::pattern(&plan.patterns[id])),
            Item::Test(id, _) => tables.tests.push(rules::test(&plan.tests[id], &tables)),
            Item::Message(id, _) => tables.messages.push(rules::message(&plan.messages[id], &tables)),
            Item::Expression(id, _) => tables.expressions.push(rules::expression(&plan.expressions[id], &tables)),
            Item::Versions(id) => tables.versions.push(conversions::versions(&plan.versions[id], &tables)),
            Item::Marks(id) => tables.marks.push(marks::marks(&plan.marks[id], &tables)),
            Item::Reference(id) => tables.references.push(marks::reference(&plan.references[id], &tables)),
        }
    }
    tables
}
