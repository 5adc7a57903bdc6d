//! Changing a value, at random but where a rule points, until no rule refuses it.

use crdc_core::support::Type;

use crate::clues::Clues;
use crate::maker::{Maker, Steer, Stuck};
use crate::recipe::{Constraint, Recipe};
use crate::value::{Key, Value};

const STEPS: usize = 60;
const STEPS_FOR_EACH_CONSTRAINT: usize = 20;
/// For a child, after a change for its parent's sake.
const STEPS_BELOW: usize = 12;
/// The chance in percent of a step that breaks more than it mends, which leads out of a dead end.
const DARING: usize = 5;
const MOST_ADDED: usize = 64;

impl<'r> Maker<'r> {
    /// The children of `value` are valid, and stay so.
    pub fn mend(&mut self, recipe: &'r Recipe, value: Value) -> Result<Value, Stuck<'r>> {
        self.mend_within(recipe, value, STEPS + STEPS_FOR_EACH_CONSTRAINT * recipe.constraints.len())
    }

    fn mend_within(&mut self, recipe: &'r Recipe, mut value: Value, steps: usize) -> Result<Value, Stuck<'r>> {
        let mut broken = self.broken(recipe, &value);
        // Of two rules that contradict each other, each of the best values breaks one.
        let mut fewest = broken.len();
        let mut in_the_way = broken.clone();
        for _ in 0..steps {
            let Some(&position) = self.random.pick(&broken).filter(|_| self.fuel > 0) else { break };
            let Some(changed) = self.change_for(recipe, &value, &recipe.constraints[position]) else { continue };
            let now_broken = self.broken(recipe, &changed);
            if now_broken.len() < fewest {
                fewest = now_broken.len();
                in_the_way.clear();
            }
            if now_broken.len() == fewest {
                in_the_way.extend(&now_broken);
            }
            if now_broken.len() <= broken.len() || self.random.percent(DARING) {
                value = changed;
                broken = now_broken;
            }
        }
        if broken.is_empty() {
            return Ok(value);
        }
        in_the_way.sort_unstable();
        in_the_way.dedup();
        Err(Stuck(in_the_way.into_iter().map(|position| (recipe, &recipe.constraints[position].test)).collect()))
    }

    fn change_for(&mut self, recipe: &'r Recipe, value: &Value, constraint: &Constraint) -> Option<Value> {
        let outer = self.nearby.len();
        let said = self.values_in_message(recipe, value, &constraint.test);
        self.nearby.extend(said);
        let changed = self.change(recipe, value, &constraint.clues);
        self.nearby.truncate(outer);
        changed
    }

    /// One change. The children stay valid, but the value itself may not.
    pub fn change(&mut self, recipe: &'r Recipe, value: &Value, clues: &Clues) -> Option<Value> {
        self.spend(1);
        let has_parts = !recipe.fields.is_empty() || recipe.element.is_some();
        if !value.is_container() || !has_parts || !recipe.keywords.members.is_empty() {
            return self.draft(recipe, Steer::by(clues)).ok();
        }
        let outer = self.nearby.len();
        let children = value.children().filter(|(key, _)| !matches!(key, Key::Member(name) if !clues.names(name)));
        self.nearby.extend(children.map(|(_, child)| child.clone()).take(MOST_ADDED));
        let changed = if recipe.fields.is_empty() {
            self.change_elements(recipe, value, clues)
        } else {
            self.change_field(recipe, value, clues)
        };
        self.nearby.truncate(outer);
        changed
    }

    fn change_field(&mut self, recipe: &'r Recipe, object: &Value, clues: &Clues) -> Option<Value> {
        let is_root = recipe.path.is_empty();
        let mut fields: Vec<_> = recipe.fields.iter().collect();
        fields.retain(|field| !(is_root && self.kind.status && *field.name == *"status"));
        if fields.iter().any(|field| clues.names(&field.name)) {
            fields.retain(|field| clues.names(&field.name));
        }
        let field = *self.random.pick(&fields)?;
        let key = Key::Member(field.name.clone());
        let child = match object.child(&key) {
            None => self.make(&field.recipe, Steer::by(clues)).ok()?,
            Some(_) if !field.is_required && self.random.percent(35) => return Some(object.with(&key, None)),
            Some(child) => self.change_child(&field.recipe, child, clues)?,
        };
        Some(object.with(&key, Some(child)))
    }

    /// The result is valid.
    fn change_child(&mut self, recipe: &'r Recipe, child: &Value, clues: &Clues) -> Option<Value> {
        if child.is_container()
            && self.random.percent(10)
            && let Some(twin) = self.random.pick(&self.nearby).cloned()
            && self.is_valid(recipe, &twin)
        {
            return Some(twin);
        }
        let changed = self.change(recipe, child, clues)?;
        self.mend_within(recipe, changed, STEPS_BELOW + 2 * recipe.constraints.len()).ok()
    }

    fn change_elements(&mut self, recipe: &'r Recipe, value: &Value, clues: &Clues) -> Option<Value> {
        let position = self.random.below(value.len());
        let Some((key, child)) = value.children().nth(position) else { return self.grow(recipe, value, clues) };
        match self.random.below(10) {
            0 | 1 => Some(value.with(&key, None)),
            2 if value.len() > 3 => Some(value.with(&key, None)),
            2 => self.grow(recipe, value, clues),
            3..=5 if recipe.ty != Type::Array => {
                let renamed = Key::Member(self.key(position, Some(clues)));
                Some(value.with(&key, None).with(&renamed, Some(child.clone())))
            }
            _ => Some(value.with(&key, Some(self.change_child(recipe.element.as_ref()?, child, clues)?))),
        }
    }

    /// By one element, or to a size that the rule names.
    fn grow(&mut self, recipe: &'r Recipe, value: &Value, clues: &Clues) -> Option<Value> {
        let named = self.random.pick(&clues.numbers).filter(|_| self.random.percent(30));
        let wanted = named.map_or(0, |&size| size as usize).min(MOST_ADDED).saturating_add(self.random.below(2));
        let mut grown = value.clone();
        for position in value.len()..wanted.max(value.len() + 1) {
            let child = self.element(recipe, Steer::by(clues), position).ok()?;
            let key = match recipe.ty {
                Type::Array => Key::Item(position),
                _ => Key::Member(self.key(position, Some(clues))),
            };
            grown = grown.with(&key, Some(child));
        }
        Some(grown)
    }

    /// Changes the value at `path`, and mends each one on the way back up.
    pub fn change_at(&mut self, recipe: &'r Recipe, value: &Value, path: &[Key], clues: &Clues) -> Option<Value> {
        let changed = match path {
            [] => self.change(recipe, value, clues)?,
            [key, rest @ ..] => {
                value.with(key, Some(self.change_at(recipe.below(key)?, value.child(key)?, rest, clues)?))
            }
        };
        self.mend(recipe, changed).ok()
    }
}
