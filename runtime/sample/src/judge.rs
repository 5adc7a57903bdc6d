//! Asking the validator, about one value or about a whole request.

use crdc_core::support::{Id, Node, parts, schema};
use crdc_core::tooling::{Hint, Subject};
use crdc_core::{Cause, Reason};

use crate::maker::Maker;
use crate::recipe::{Recipe, Test};
use crate::value::{Key, Value};

/// What is sent with an object.
#[derive(Clone, Copy)]
pub(crate) enum Write<'a> {
    Create,
    /// With the old object.
    Update(&'a Value),
    Status(&'a Value),
}

/// One broken rule, or one thing that a server warns of.
pub(crate) struct Objection {
    pub path: Vec<Key>,
    pub cause: Cause,
    pub is_warning: bool,
}

impl<'r> Maker<'r> {
    fn write_alone(&mut self, value: &Value) -> Id {
        self.session.doc.clear();
        let id = value.add_to(&mut self.session.doc);
        self.spend(self.session.doc.node_count());
        id
    }

    /// `None` if its defaults are too large.
    fn write_defaulted(&mut self, recipe: &Recipe, value: &Value) -> Option<Id> {
        let id = self.write_alone(value);
        (!value.is_container() || schema::normalize(&mut self.session.doc, id, recipe.shape)).then_some(id)
    }

    pub fn meets_keywords(&mut self, recipe: &Recipe, value: &Value) -> bool {
        let id = self.write_alone(value);
        let node = self.session.doc.node(id);
        recipe.ty.includes(node.tag()) && parts::meets_keywords(node, recipe.shape, self.kind.release)
    }

    /// Positions among the recipe's constraints.
    pub fn broken(&mut self, recipe: &Recipe, value: &Value) -> Vec<usize> {
        if recipe.constraints.is_empty() {
            return Vec::new();
        }
        let Some(id) = self.write_defaulted(recipe, value) else { return (0..recipe.constraints.len()).collect() };
        let node = self.session.doc.node(id);
        let mut refused_fields = None;
        let mut broken = Vec::new();
        for (position, constraint) in recipe.constraints.iter().enumerate() {
            let holds = match constraint.test {
                Test::Keywords => parts::meets_keywords(node, recipe.shape, self.kind.release),
                Test::Uniqueness => !parts::has_repeats(node, recipe.shape),
                Test::Rule(rule) => node.is_null() || rule.passes(recipe.shape, node, None, self.kind.release),
                Test::Extensions(field) => {
                    let find = || parts::refused_by_extensions(node, recipe.shape, recipe.marks);
                    refused_fields.get_or_insert_with(find).iter().all(|refused| refused != field)
                }
            };
            if !holds {
                broken.push(position);
            }
        }
        broken
    }

    /// A computed message often says which value is wanted: as a whole, or in one of its numbers.
    pub fn values_in_message(&mut self, recipe: &Recipe, value: &Value, test: &Test) -> Vec<Value> {
        let Test::Rule(rule) = test else { return Vec::new() };
        if rule.message_expression.is_none() && rule.linked.is_none_or(|linked| linked.message_expression.is_none()) {
            return Vec::new();
        }
        let id = self.write_defaulted(recipe, value);
        let message = id.and_then(|id| rule.message_for(recipe.shape, self.session.doc.node(id), self.kind.release));
        let Some(message) = message else { return Vec::new() };
        let numbers = message.split_whitespace().filter_map(|word| word.parse().ok());
        let numbers = numbers.filter(|number: &f64| number.is_finite()).map(Value::number);
        numbers.chain([Value::text(&message)]).collect()
    }

    /// With all that is below it.
    pub fn is_valid(&mut self, recipe: &'r Recipe, value: &Value) -> bool {
        let lacks_field = recipe.fields.iter().any(|field| field.is_required && value.get(&field.name).is_none());
        !lacks_field
            && value.children().all(|(key, child)| recipe.below(&key).is_some_and(|below| self.is_valid(below, child)))
            && self.meets_keywords(recipe, value)
            && self.broken(recipe, value).is_empty()
    }

    pub fn objections(&mut self, object: &Value, write: Write<'_>) -> Vec<Objection> {
        let mut subject = Subject::create(self.write_alone(object));
        if let Write::Update(old) | Write::Status(old) = write {
            subject.old = Some(old.add_to(&mut self.session.doc));
            subject.status_only = matches!(write, Write::Status(_));
        }
        let review = self.session.review(self.kind, subject);
        // A failed junctor also has the causes of its best branch.
        let junctors: Vec<_> = review.errors().filter(|it| it.hint == Hint::Junctor).map(|it| it.anchor.id()).collect();
        let mut objections = Vec::new();
        for error in review.errors().filter(|error| error.hint != Hint::RulesNotChecked) {
            if error.hint == Hint::Junctor || !junctors.contains(&error.anchor.id()) {
                objections.push(Objection { path: path_to(error.node), cause: error.cause.clone(), is_warning: false });
            }
        }
        for warning in review.tolerated() {
            objections.push(Objection { path: path_to(warning.node), cause: warning.cause.clone(), is_warning: true });
        }
        for unknown in review.unknown_fields() {
            let cause = Cause::new(unknown.field(), Reason::Forbidden, "", "unknown field");
            objections.push(Objection { path: path_to(unknown.node), cause, is_warning: true });
        }
        objections
    }

    /// As a new object, and with its status written next.
    pub fn admits(&mut self, object: &Value) -> bool {
        self.objections(object, Write::Create).is_empty() && self.admits_status(object)
    }

    pub fn admits_status(&mut self, object: &Value) -> bool {
        if !self.kind.status || object.get("status").is_none() {
            return true;
        }
        let created = object.with(&Key::Member("status".into()), None);
        self.objections(object, Write::Status(&created)).is_empty()
    }
}

fn path_to(node: Node<'_>) -> Vec<Key> {
    let mut path: Vec<_> = node.ancestors().filter(|step| step.parent().is_some()).map(Key::of).collect();
    path.reverse();
    path
}
