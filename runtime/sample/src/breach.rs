//! Objects that break exactly one rule.

use crdc_core::Cause;
use crdc_core::support::{Bound, ListType, Type};

use crate::error::SampleError;
use crate::judge::Write;
use crate::maker::{Maker, Steer};
use crate::recipe::{Recipe, Test};
use crate::sampler::Sampler;
use crate::value::{Key, Value};

const OBJECTS: u64 = 20;
const TRIES_IN_EACH: usize = 20;
/// Breaking a rule may take several changes, such as setting two fields.
const CHANGES: usize = 12;
const MOST_ELEMENTS: usize = 1024;
const MOST_CHARACTERS: usize = 300_000;

/// An invalid object, and the one rule that it breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// It may not decode as a struct, as when a required field is missing.
    pub json: String,
    /// The rule, in the server's words.
    pub cause: Cause,
}

impl Breach {
    pub(crate) fn of(maker: &mut Maker<'_>, object: &Value, write: Write<'_>) -> Option<Self> {
        let mut errors = maker.objections(object, write);
        errors.retain(|objection| !objection.is_warning);
        let only = errors.pop().filter(|_| errors.is_empty())?;
        Some(Self { json: object.to_json(), cause: only.cause })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Keyword(&'static str),
    WrongType,
    Repeat,
    /// A position among the constraints.
    Constraint(usize),
}

impl Way {
    /// Each sort is as likely as any other, however many places it has.
    fn sort(self, recipe: &Recipe) -> &'static str {
        match self {
            Self::Keyword(name) => name,
            Self::WrongType => "type",
            Self::Repeat => "repeat",
            Self::Constraint(position) => match recipe.constraints[position].test {
                Test::Rule(_) => "rule",
                Test::Extensions(_) => "extension",
                Test::Keywords | Test::Uniqueness => "junctor",
            },
        }
    }

    fn all(recipe: &Recipe) -> Vec<Self> {
        let mut ways: Vec<_> = recipe.keywords.names.iter().map(|name| Self::Keyword(name)).collect();
        ways.extend((recipe.ty != Type::Any && !recipe.path.is_empty()).then_some(Self::WrongType));
        ways.extend((!matches!(recipe.shape.list, ListType::Atomic)).then_some(Self::Repeat));
        for (position, constraint) in recipe.constraints.iter().enumerate() {
            let has_junctor = recipe.keywords.branches().next().is_some();
            if has_junctor || matches!(constraint.test, Test::Rule(_) | Test::Extensions(_)) {
                ways.push(Self::Constraint(position));
            }
        }
        ways
    }
}

impl Sampler {
    /// An object that the server refuses to create, for exactly one reason.
    ///
    /// # Errors
    ///
    /// If there is no valid object to start from, or the schema forbids nothing.
    pub fn invalid(&self, seed: u64) -> Result<Breach, SampleError> {
        let mut maker = self.maker(seed);
        for round in 0..OBJECTS {
            let mut object = self.sample_value(if round == 0 { seed } else { maker.random.next() })?;
            if self.kind.status {
                object = object.with(&Key::Member("status".into()), None);
            }
            let mut places = self.root.places(&object);
            places.retain(|(_, recipe)| {
                !matches!(recipe.path.split('.').next(), Some("apiVersion" | "kind" | "metadata"))
            });
            let mut ways = Vec::new();
            for (path, recipe) in &places {
                ways.extend(Way::all(recipe).into_iter().map(|way| (way.sort(recipe), path, *recipe, way)));
            }
            ways.sort_by_key(|way| way.0);
            let mut sorts: Vec<_> = ways.chunk_by(|a, b| a.0 == b.0).collect();
            // A CRD's own rules are many, and differ the most.
            sorts.extend(sorts.iter().find(|sort| sort[0].0 == "rule").map(|&rules| [rules; 4]).into_iter().flatten());
            for _ in 0..TRIES_IN_EACH {
                let Some(&sort) = maker.random.pick(&sorts) else { break };
                let Some(&(_, path, recipe, way)) = maker.random.pick(sort) else { break };
                maker.refuel();
                let spoiled = object.at(path).and_then(|value| maker.spoil(recipe, value, way));
                let spoiled = spoiled.and_then(|value| object.with_at(path, Some(value)));
                if let Some(breach) = spoiled.and_then(|object| Breach::of(&mut maker, &object, Write::Create)) {
                    return Ok(breach);
                }
            }
        }
        Err(SampleError::Unbreakable)
    }
}

impl<'r> Maker<'r> {
    fn spoil(&mut self, recipe: &'r Recipe, value: &Value, way: Way) -> Option<Value> {
        match way {
            Way::Keyword(name) => self.spoil_keyword(recipe, value, name),
            Way::WrongType if recipe.ty == Type::Boolean => Some(Value::text("yes")),
            Way::WrongType => Some(Value::Bool(true)),
            Way::Repeat => Some(value.with(&Key::Item(value.len()), Some(self.random.pick(value.items())?.clone()))),
            Way::Constraint(position) => {
                let mut value = value.clone();
                for _ in 0..CHANGES {
                    value = self.change(recipe, &value, &recipe.constraints[position].clues).unwrap_or(value);
                    if self.broken(recipe, &value) == [position] {
                        return Some(value);
                    }
                }
                None
            }
        }
    }

    fn spoil_keyword(&mut self, recipe: &'r Recipe, value: &Value, name: &str) -> Option<Value> {
        let keywords = &recipe.keywords;
        let beyond = |bound, step| match bound {
            Bound::Inclusive(limit) => Value::number(limit + step),
            Bound::Exclusive(limit) => Value::number(limit),
        };
        let letters = |count: usize| (count <= MOST_CHARACTERS).then(|| Value::text(&"a".repeat(count)));
        match name {
            "enum" if recipe.ty == Type::String => Some(Value::text(&self.word())),
            "enum" => Some(Value::Int(self.random.below(1000) as i64)),
            "format" | "pattern" => Some(Value::text(self.random.one_of(["!", "not valid!", "a", "0", ""]))),
            "minLength" => letters(keywords.length.start().checked_sub(1)?),
            "maxLength" => letters(keywords.length.end().checked_add(1)?),
            "minimum" => Some(beyond(keywords.minimum?, -1.0)),
            "maximum" => Some(beyond(keywords.maximum?, 1.0)),
            "multipleOf" if recipe.ty == Type::Number => Some(Value::number(value.as_f64()? + keywords.factor? / 2.0)),
            "multipleOf" => Some(Value::number(value.as_f64()? + 1.0)),
            "minItems" | "minProperties" => self.resized(recipe, value, keywords.count.start().checked_sub(1)?),
            "maxItems" | "maxProperties" => self.resized(recipe, value, keywords.count.end().checked_add(1)?),
            "required" => {
                let key = Key::Member(self.random.pick(&keywords.required)?.clone());
                value.child(&key).map(|_| value.with(&key, None))
            }
            _ => None,
        }
    }

    fn resized(&mut self, recipe: &'r Recipe, value: &Value, size: usize) -> Option<Value> {
        let mut resized = Some(value.clone()).filter(|value| value.is_container() && size <= MOST_ELEMENTS)?;
        while resized.len() > size {
            resized = resized.with(&resized.children().last()?.0, None);
        }
        for position in resized.len()..size {
            let absent = recipe.fields.iter().find(|field| resized.get(&field.name).is_none());
            let (key, child) = match absent {
                Some(field) => (Key::Member(field.name.clone()), self.make(&field.recipe, Steer::default())),
                None if recipe.ty == Type::Array => {
                    (Key::Item(position), self.element(recipe, Steer::default(), position))
                }
                None => {
                    (Key::Member(format!("key{position}").into()), self.element(recipe, Steer::default(), position))
                }
            };
            resized = resized.with(&key, Some(child.ok()?));
        }
        Some(resized)
    }
}
