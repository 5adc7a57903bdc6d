use std::collections::BTreeSet;
use std::path::Path;

use super::Function;
use crate::Config;
use crate::model::Typed;
use crate::settings::Installing;

fn collect_calls(typed: &Typed, called: &mut BTreeSet<Function>) {
    let operands: Vec<&Typed> = match typed {
        Typed::Constant(_) | Typed::This | Typed::OldSelf { .. } | Typed::Variable(_) => Vec::new(),
        Typed::Select(selection) | Typed::Has(selection) => vec![&selection.operand],
        Typed::Not(operand) => vec![operand],
        Typed::Index { operand: a, key: b, .. }
        | Typed::Logic(_, a, b)
        | Typed::Compare(_, _, a, b)
        | Typed::In { wanted: a, container: b, .. }
        | Typed::IfPresent { optional: a, body: b, .. } => vec![a, b],
        Typed::Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
        Typed::Call(call) => {
            called.insert(call.function);
            call.args.iter().collect()
        }
        Typed::List(items) => items.iter().map(|item| &item.value).collect(),
        Typed::Map(entries) => entries.iter().flat_map(|(key, element)| [key, &element.value]).collect(),
        Typed::Comprehension(each) => [&each.range, &each.body].into_iter().chain(&each.filter).collect(),
    };
    for operand in operands {
        collect_calls(operand, called);
    }
}

/// A call on constants is folded away, so it does not count.
#[test]
fn every_function_is_called_in_a_recorded_case() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/conformance/cases");
    let checked = Config::new(cases).analyze(Installing::Assumed).unwrap();
    let mut called = BTreeSet::new();
    for version in checked.crds.iter().flat_map(|crd| &crd.versions) {
        version.schema.walk(&mut |_, schema| {
            for rule in &schema.rules {
                for program in rule.message_expression.iter().chain([&rule.test]) {
                    collect_calls(&program.typed, &mut called);
                }
            }
        });
    }
    let untested: Vec<_> = Function::ALL.iter().filter(|function| !called.contains(function)).collect();
    assert!(untested.is_empty(), "add a case to tests/conformance/cases for each of {untested:?}");
}
