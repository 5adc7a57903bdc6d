//! A first value for a recipe. Its children are valid, and it meets its own keywords or comes close.

use crdc_core::support::{ListType, Type};

use crate::clues::Clues;
use crate::demands::Demands;
use crate::maker::{Maker, Steer, Stuck, Style};
use crate::recipe::Recipe;
use crate::value::{Member, Value};

const CANDIDATES: usize = 16;
/// The longest list or map that is made to reach a bound.
const MOST_ELEMENTS: usize = 1024;
/// What a value takes beside its text.
const USUAL_BYTES: usize = 24;

impl<'r> Maker<'r> {
    pub fn draft(&mut self, recipe: &'r Recipe, steer: Steer<'_, 'r>) -> Result<Value, Stuck<'r>> {
        self.spend(1);
        self.room = self.room.saturating_sub(USUAL_BYTES);
        if recipe.shape.nullable && self.style != Style::Readable && self.random.percent(10) {
            return Ok(Value::Null);
        }
        let demands = Demands::choose(&recipe.keywords, steer.inherited, |count| self.alternative(count, steer));
        let has_members = demands.wanted.iter().any(|keywords| !keywords.members.is_empty());
        match recipe.ty {
            _ if has_members => self.leaf(recipe, &demands, steer),
            Type::Array => self.list(recipe, &demands, steer),
            Type::Object => self.object(recipe, &demands, steer),
            Type::Any if !recipe.fields.is_empty() => self.object(recipe, &demands, steer),
            _ => self.leaf(recipe, &demands, steer),
        }
    }

    fn leaf(&mut self, recipe: &'r Recipe, demands: &Demands<'r>, steer: Steer<'_, 'r>) -> Result<Value, Stuck<'r>> {
        let mut first = Vec::new();
        if self.style == Style::Readable && steer.clues.is_none() {
            first = self.readable_values(recipe, demands);
        } else if self.random.percent(20) {
            first.extend(self.random.pick(&recipe.suggested).cloned());
        }
        let mut first = first.into_iter();
        for _ in 0..first.len() + CANDIDATES {
            let candidate = first.next().or_else(|| self.candidate(recipe, demands, steer));
            if let Some(value) = candidate.filter(|value| self.fits(recipe, demands, value)) {
                self.room = self.room.saturating_sub(value.as_str().map_or(0, str::len));
                return Ok(value);
            }
        }
        let members = demands.wanted.iter().flat_map(|keywords| &keywords.members).cloned();
        let mut last = members.chain(self.search_string(demands, demands.length())).chain(recipe.suggested.clone());
        last.find(|value| self.fits(recipe, demands, value)).ok_or(Stuck::at_keywords(recipe))
    }

    fn readable_values(&mut self, recipe: &'r Recipe, demands: &Demands<'r>) -> Vec<Value> {
        let mut values = recipe.suggested.clone();
        values.extend(demands.wanted.iter().flat_map(|keywords| &keywords.members).cloned());
        match recipe.ty {
            Type::Boolean => values.push(Value::Bool(true)),
            Type::Integer | Type::Number => values.extend(self.readable_numbers(recipe, demands)),
            Type::IntOrString if demands.first(|keywords| keywords.pattern.as_ref()).is_none() => {
                values.extend(self.readable_numbers(recipe, demands));
            }
            _ => values.extend(self.readable_strings(demands)),
        }
        // An empty string shows nothing.
        values.sort_by_key(|value| value.as_str() == Some(""));
        values
    }

    fn candidate(&mut self, recipe: &'r Recipe, demands: &Demands<'r>, steer: Steer<'_, 'r>) -> Option<Value> {
        if steer.clues.is_some() && self.random.percent(20) {
            return self.random.pick(&self.nearby).filter(|value| !value.is_container()).cloned();
        }
        if let Some(members) = demands.first(|keywords| Some(&keywords.members).filter(|all| !all.is_empty())) {
            let named = steer.clues.and_then(|clues| self.random.pick(&clues.texts)).map(|text| Value::text(text));
            let named = named.filter(|named| members.contains(named) && self.random.percent(50));
            return named.or_else(|| self.random.pick(members).cloned());
        }
        let ty = match recipe.ty {
            Type::IntOrString => self.random.one_of([Type::Integer, Type::String]),
            Type::Any if recipe.shape.preserve && self.random.percent(30) => return Some(self.free_form()),
            Type::Any => self.random.one_of([Type::String, Type::Integer, Type::Number, Type::Boolean]),
            ty => ty,
        };
        match ty {
            Type::Boolean => Some(Value::Bool(self.random.percent(50))),
            Type::Integer | Type::Number => Some(self.number(ty, demands, steer.clues)),
            _ => self.string(demands, steer.clues),
        }
    }

    fn fits(&mut self, recipe: &'r Recipe, demands: &Demands<'r>, value: &Value) -> bool {
        // The validator knows a schema's own keywords, unless they are those of a resource's own fields.
        let is_compiled = recipe.shape.check.is_some() || recipe.shape.linked_check.is_some();
        let is_known = is_compiled && recipe.keywords.all_of.is_empty();
        let uncompiled = &demands.wanted[usize::from(is_known)..];
        self.meets_keywords(recipe, value) && uncompiled.iter().all(|keywords| keywords.may_admit(value))
    }

    /// For a place that has no schema.
    pub fn free_form(&mut self) -> Value {
        match self.random.below(6) {
            0 => Value::list(vec![self.free_form()]),
            1 | 2 => Value::object(vec![(self.word().into(), self.free_form())]),
            3 => Value::Int(self.random.below(100) as i64),
            _ => Value::text(&self.word()),
        }
    }

    /// How many items or entries to make.
    fn count(&mut self, demands: &Demands<'r>) -> usize {
        let (least, most) = demands.count().into_inner();
        let usual = match self.style {
            Style::Readable => 1,
            _ if self.room == 0 || self.fuel == 0 => 0,
            Style::Extreme if most <= MOST_ELEMENTS && self.random.percent(self.density / 8) => most,
            _ if self.random.percent(5) => 0,
            _ => self.random.one_of([1, 1, 1, 1, 1, 1, 2, 2, 3]),
        };
        usual.min(most).max(least)
    }

    fn list(&mut self, recipe: &'r Recipe, demands: &Demands<'r>, steer: Steer<'_, 'r>) -> Result<Value, Stuck<'r>> {
        let count = self.count(demands);
        let least = *demands.count().start();
        let steer = Steer { inherited: &demands.of_items(), ..steer };
        let mut items: Vec<Value> = Vec::new();
        for _ in 0..count.saturating_mul(CANDIDATES) {
            if items.len() == count || self.fuel == 0 && (items.len() >= least || least > MOST_ELEMENTS) {
                break;
            }
            match self.element(recipe, steer, items.len()) {
                Ok(item) if self.is_repeat(recipe, &items, &item) => {}
                Ok(item) => items.push(item),
                Err(stuck) if items.len() < least => return Err(stuck),
                Err(_) => break,
            }
        }
        Ok(Value::list(items))
    }

    fn is_repeat(&mut self, list: &Recipe, items: &[Value], new: &Value) -> bool {
        if matches!(list.shape.list, ListType::Atomic) {
            return false;
        }
        self.spend(items.len());
        match list.shape.map_keys() {
            [] => items.contains(new),
            keys => items.iter().any(|item| keys.iter().all(|key| item.get(key) == new.get(key))),
        }
    }

    /// Only the first is as rich as the rest of the object, or lists in lists would fill all the room.
    pub fn element(&mut self, parent: &'r Recipe, steer: Steer<'_, 'r>, position: usize) -> Result<Value, Stuck<'r>> {
        let Some(recipe) = &parent.element else { return Ok(self.free_form()) };
        let style = self.style;
        if style == Style::Readable && position > 0 {
            self.style = Style::Ordinary;
        }
        let made = self.sparsely(1 + 2 * position, |maker| maker.make(recipe, steer));
        self.style = style;
        made
    }

    fn object(&mut self, recipe: &'r Recipe, demands: &Demands<'r>, steer: Steer<'_, 'r>) -> Result<Value, Stuck<'r>> {
        let mut members = Vec::new();
        for (field, is_needed) in self.choose_fields(recipe, demands, steer) {
            let is_named = |clues: &&Clues| clues.names(&field.name);
            let steer =
                Steer { inherited: &demands.of_field(&field.name), clues: steer.clues.filter(is_named), ..steer };
            match self.make(&field.recipe, steer) {
                Ok(value) => members.push((field.name.clone(), value)),
                Err(stuck) if is_needed => return Err(stuck),
                Err(_) => {}
            }
        }
        if recipe.element.is_some() || recipe.shape.preserve && recipe.fields.is_empty() {
            self.add_entries(recipe, demands, steer, &mut members)?;
        }
        Ok(Value::object(members))
    }

    fn add_entries(
        &mut self,
        recipe: &'r Recipe,
        demands: &Demands<'r>,
        steer: Steer<'_, 'r>,
        members: &mut Vec<Member>,
    ) -> Result<(), Stuck<'r>> {
        let steer = Steer { inherited: &[], ..steer };
        let count = self.count(demands);
        let mut required = demands.required().cloned().collect::<Vec<_>>().into_iter();
        while (required.len() > 0 || members.len() < count) && self.fuel > 0 {
            let is_needed = required.len() > 0 || members.len() < *demands.count().start();
            let name = required.next().unwrap_or_else(|| self.key(members.len(), steer.clues));
            self.spend(1 + members.len());
            if members.iter().any(|(taken, _)| *taken == name) {
                continue;
            }
            match self.element(recipe, steer, members.len()) {
                Ok(value) => members.push((name, value)),
                Err(stuck) if is_needed => return Err(stuck),
                Err(_) => break,
            }
        }
        Ok(())
    }
}
