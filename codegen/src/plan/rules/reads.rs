//! The paths from `self` on which a rule's answer depends, for `--skip-placeholders`.

use std::collections::BTreeSet;

use crdc_core::support::Step;

use crate::functions::Function;
use crate::model::{Call, Comprehension, Constant, Macro, Typed};

pub type Path = Vec<Step<String>>;

/// Conditionals in nested macros can double the places that a variable stands for. Past this, they count as read.
const MOST_PLACES: usize = 64;

pub(super) fn of(test: &Typed) -> Vec<Path> {
    let mut search = Search::default();
    search.read(test);
    // A path sorts just before those that go on from it, which it covers.
    let mut paths: Vec<_> = search.read.into_iter().collect();
    paths.dedup_by(|longer, shorter| longer.starts_with(shorter));
    paths
}

#[derive(Default)]
struct Search<'a> {
    read: BTreeSet<Path>,
    /// With the places that each stands for, the innermost last.
    variables: Vec<(&'a str, Vec<Path>)>,
}

impl<'a> Search<'a> {
    /// For an expression whose whole value is used.
    fn read(&mut self, expression: &'a Typed) {
        let places = self.places(expression);
        self.read.extend(places);
    }

    /// The parts of the object that the expression may stand for. How much of them is read depends on its use.
    fn places(&mut self, expression: &'a Typed) -> Vec<Path> {
        match expression {
            Typed::This => return vec![Path::new()],
            Typed::Variable(name) => return self.variable(name),
            Typed::Select(selection) => return self.below(&selection.operand, Step::Field(selection.name.clone())),
            Typed::Index { operand, key, .. } => {
                self.read(key);
                return self.below(operand, step_to(operand, key));
            }
            Typed::Conditional { condition, then, otherwise } => {
                self.read(condition);
                return self.either([&**then, &**otherwise]);
            }
            Typed::Call(call) => return self.call(call),
            Typed::Comprehension(comprehension) => return self.comprehension(comprehension),
            Typed::IfPresent { optional, variable, body } => {
                let held = self.places(optional);
                self.variables.push((variable, held));
                let places = self.places(body);
                self.variables.pop();
                return places;
            }
            Typed::Constant(_) | Typed::OldSelf { .. } => {}
            Typed::Has(selection) => {
                self.places(&selection.operand);
            }
            Typed::Not(operand) => self.read(operand),
            Typed::Logic(_, left, right) | Typed::Compare(_, _, left, right) => {
                self.read(left);
                self.read(right);
            }
            Typed::In { wanted, container, .. } => {
                self.read(wanted);
                let items = self.below(container, Step::Items);
                self.read.extend(items);
            }
            Typed::List(items) => items.iter().for_each(|item| self.read(&item.value)),
            Typed::Map(entries) => {
                for (key, entry) in entries {
                    self.read(key);
                    self.read(&entry.value);
                }
            }
        }
        Vec::new()
    }

    fn variable(&self, name: &str) -> Vec<Path> {
        let innermost = self.variables.iter().rfind(|(bound, _)| *bound == name);
        innermost.map(|(_, places)| places.clone()).unwrap_or_default()
    }

    fn below(&mut self, operand: &'a Typed, step: Step<String>) -> Vec<Path> {
        extended(&self.places(operand), step)
    }

    fn either(&mut self, choices: impl IntoIterator<Item = &'a Typed>) -> Vec<Path> {
        let mut places = Vec::new();
        for choice in choices {
            places.extend(self.places(choice));
        }
        if places.len() > MOST_PLACES {
            self.read.extend(places.drain(..));
        }
        places
    }

    fn call(&mut self, call: &'a Call) -> Vec<Path> {
        match (call.function, call.args.as_slice()) {
            (
                Function::ToDyn | Function::OptionalOf | Function::Value | Function::OrOptional | Function::OrValue,
                _,
            ) => {
                return self.either(&call.args);
            }
            (Function::First | Function::Last, [list]) => return self.below(list, Step::Items),
            (Function::HasValue, [optional]) => {
                self.places(optional);
            }
            (Function::Size | Function::TypeOf, [operand]) => {
                let sizes = self.below(operand, Step::Size);
                self.read.extend(sizes);
            }
            (_, arguments) => arguments.iter().for_each(|argument| self.read(argument)),
        }
        Vec::new()
    }

    fn comprehension(&mut self, comprehension: &'a Comprehension) -> Vec<Path> {
        let Comprehension { form, range, variables, filter, body, .. } = comprehension;
        let range = self.places(range);
        let outer = self.variables.len();
        match variables.as_slice() {
            [key, value] => {
                self.variables.push((key, Vec::new()));
                self.variables.push((value, extended(&range, Step::Children)));
            }
            only => self.variables.extend(only.iter().map(|item| (item.as_str(), extended(&range, Step::Items)))),
        }
        for expression in filter.iter().chain([body]) {
            self.read(expression);
        }
        self.variables.truncate(outer);
        if matches!(form, Macro::Filter | Macro::SortBy) { range } else { Vec::new() }
    }
}

fn step_to(container: &Typed, key: &Typed) -> Step<String> {
    // A list that the rule has made, as with `filter`, has its items at other positions.
    let is_as_written = matches!(container, Typed::This | Typed::Select(_));
    match key {
        Typed::Constant(Constant::String(name)) => Step::Field(name.clone()),
        Typed::Constant(Constant::Int(index)) if is_as_written => {
            usize::try_from(*index).map_or(Step::Items, Step::Index)
        }
        _ => Step::Children,
    }
}

fn extended(places: &[Path], step: Step<String>) -> Vec<Path> {
    places.iter().map(|place| [place.as_slice(), std::slice::from_ref(&step)].concat()).collect()
}
