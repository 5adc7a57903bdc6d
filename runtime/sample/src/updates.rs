//! Changes to an object: those that the server admits, and those that it refuses only as an update.

use crdc_core::support::OldSelf;
use crdc_document::Document;

use crate::breach::Breach;
use crate::clues::Clues;
use crate::error::SampleError;
use crate::judge::Write;
use crate::maker::Maker;
use crate::recipe::Recipe;
use crate::sampler::Sampler;
use crate::value::{Key, Value};

const TRIES: usize = 60;
const TRIES_TO_BREAK: usize = 300;
const MOST_CHANGES: usize = 3;
/// Values are copied by recursion.
const MOST_LEVELS: usize = 256;

impl Sampler {
    /// An object that differs from `old`, and may replace it: immutability and transition rules hold. If nothing else
    /// may change, a label does.
    ///
    /// # Errors
    ///
    /// If `old` is not an object of this version that the server would take back as it is.
    pub fn update(&self, old: &str, seed: u64) -> Result<String, SampleError> {
        Ok(self.update_value(&self.read_old(old)?, seed).to_json())
    }

    /// An object that is valid, but that breaks one rule if it replaces `old`.
    ///
    /// # Errors
    ///
    /// The same, or if no such change is found, as when nothing in `old` is immutable.
    pub fn invalid_update(&self, old: &str, seed: u64) -> Result<Breach, SampleError> {
        let old = self.read_old(old)?;
        let mut maker = self.maker(seed);
        let mut places = Vec::new();
        for (path, recipe) in self.root.places(&old) {
            let guarded = recipe.fields.iter().filter(|field| is_guarded(&field.recipe));
            let clues = Clues::naming(guarded.map(|field| field.name.clone()));
            if is_guarded(recipe) || !clues.names.is_empty() {
                places.push((path, clues));
            }
        }
        for _ in 0..TRIES_TO_BREAK {
            let Some((path, clues)) = maker.random.pick(&places) else { break };
            maker.refuel();
            if let Some(new) = maker.change_at(&self.root, &old, path, clues)
                && let Some(breach) = Breach::of(&mut maker, &new, Write::Update(&old))
                && maker.objections(&new, Write::Create).iter().all(|objection| objection.is_warning)
            {
                return Ok(breach);
            }
        }
        Err(SampleError::Unbreakable)
    }

    pub(crate) fn update_value(&self, old: &Value, seed: u64) -> Value {
        let mut maker = self.maker(seed);
        // Such as an unknown field, which stays.
        let warnings = maker.objections(old, Write::Update(old)).len();
        let mut new = old.clone();
        let mut changes = 1 + maker.random.below(MOST_CHANGES);
        for _ in 0..TRIES {
            if let Some(changed) = self.changed(&mut maker, &new).filter(|changed| ![old, &new].contains(&changed))
                && let objections = maker.objections(&changed, Write::Update(old))
                && objections.len() <= warnings
                && objections.iter().all(|objection| objection.is_warning)
            {
                new = changed;
                changes -= 1;
            }
            if changes == 0 {
                break;
            }
        }
        if new == *old { relabelled(old, seed) } else { new }
    }

    fn changed<'r>(&'r self, maker: &mut Maker<'r>, object: &Value) -> Option<Value> {
        let is_content = |name: &str| !matches!(name, "apiVersion" | "kind" | "metadata" | "status");
        let mut places = self.root.places(object);
        places.retain(|(path, _)| !matches!(path.first(), Some(Key::Member(name)) if !is_content(name)));
        let (path, _) = maker.random.pick(&places)?;
        let content = self.root.fields.iter().map(|field| field.name.clone()).filter(|name| is_content(name));
        let clues = if path.is_empty() { Clues::naming(content) } else { Clues::default() };
        maker.refuel();
        let changed = maker.change_at(&self.root, object, path, &clues)?;
        let mut rest = object.members().iter().filter(|(name, _)| !is_content(name));
        rest.all(|(name, value)| changed.get(name) == Some(value)).then_some(changed)
    }

    fn read_old(&self, json: &str) -> Result<Value, SampleError> {
        let unusable = |reason: &str| SampleError::Input(format!("the old object {reason}"));
        let mut doc = Document::new();
        let old = doc.parse_json_str(json).map_err(|error| unusable(&format!("is not JSON: {error}")))?;
        if [doc.text_at(old, "apiVersion"), doc.text_at(old, "kind")] != [self.kind.api_version, self.kind.kind] {
            return Err(unusable(&format!("is no {} of {}", self.kind.kind, self.kind.api_version)));
        }
        if doc.extent(old).depth > MOST_LEVELS {
            return Err(unusable(&format!("is nested more than {MOST_LEVELS} levels deep")));
        }
        let old = Value::of(doc.node(old));
        match self.maker(0).objections(&old, Write::Update(&old)).iter().find(|objection| !objection.is_warning) {
            Some(objection) => Err(unusable(&format!("is refused even unchanged: {}", objection.cause))),
            None => Ok(old),
        }
    }
}

/// Whether anything compares it with its old value.
fn is_guarded(recipe: &Recipe) -> bool {
    recipe.marks.immutable.is_some()
        || recipe.marks.exclusive.iter().any(|group| group.fixed)
        || recipe.shape.rules.iter().any(|rule| rule.old_self != OldSelf::Unused)
}

fn relabelled(object: &Value, seed: u64) -> Value {
    let path = ["metadata", "labels"].map(|name| Key::Member(name.into()));
    let labels = object.at(&path).unwrap_or(&Value::Null);
    let key = Key::Member(format!("update-{seed}").into());
    let label = if labels.child(&key).is_some() { None } else { Some(Value::text("true")) };
    object.with_at(&path, Some(labels.with(&key, label))).unwrap_or_else(|| object.clone())
}
