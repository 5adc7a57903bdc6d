//! Which fields a draft of an object gets.

use crate::demands::Demands;
use crate::maker::{Maker, Steer};
use crate::recipe::{Field, Recipe};
use crate::value::Name;

/// Among fields that exclude each other.
struct Choices {
    wanted: Vec<&'static str>,
    forbidden: Vec<Name>,
}

impl<'r> Maker<'r> {
    /// With each, whether the object needs it.
    pub fn choose_fields(
        &mut self,
        recipe: &'r Recipe,
        demands: &Demands<'r>,
        steer: Steer<'_, 'r>,
    ) -> Vec<(&'r Field, bool)> {
        let Choices { wanted, forbidden } = self.choose_sides(recipe, demands, steer);
        let is_root = recipe.path.is_empty();
        let mut chosen = Vec::new();
        let mut spare = Vec::new();
        for (position, field) in recipe.fields.iter().enumerate() {
            let mut of_branches = demands.wanted[1..].iter().flat_map(|branch| &branch.required);
            let is_needed = field.is_required || of_branches.any(|name| *name == field.name);
            let chance = match &*field.name {
                // A create has none, so it is added afterwards.
                "status" if is_root && self.kind.status => continue,
                _ if is_needed => 100,
                _ if forbidden.contains(&field.name) => continue,
                "spec" if is_root => 100,
                name if wanted.contains(&name) => 100,
                _ if self.room == 0 || self.fuel == 0 => 0,
                name if steer.clues.is_some_and(|clues| clues.names(name)) => 60,
                _ => self.density,
            };
            let list = if self.random.percent(chance) { &mut chosen } else { &mut spare };
            list.push((position, is_needed));
        }
        let (least, most) = demands.count().into_inner();
        while chosen.len() < least
            && let Some(field) = self.random.take(&mut spare)
        {
            chosen.push(field);
        }
        let (mut kept, mut optional): (Vec<_>, Vec<_>) = chosen.into_iter().partition(|&(_, is_needed)| is_needed);
        while kept.len() + optional.len() > most && self.random.take(&mut optional).is_some() {}
        kept.append(&mut optional);
        kept.sort_unstable();
        kept.into_iter().map(|(position, is_needed)| (&recipe.fields[position], is_needed)).collect()
    }

    fn choose_sides(&mut self, recipe: &'r Recipe, demands: &Demands<'r>, steer: Steer<'_, 'r>) -> Choices {
        let mut forbidden = demands.forbidden(&mut self.random);
        let mut wanted = Vec::new();
        for (mut group, is_required) in groups(recipe, demands) {
            group.retain(|name| recipe.field(name).is_some());
            if !group.is_empty() {
                let chosen = group.remove(self.alternative(group.len(), steer));
                wanted.extend(is_required.then_some(chosen));
                forbidden.extend(group.into_iter().map(Name::from));
            }
        }
        Choices { wanted, forbidden }
    }
}

/// The fields of which the extensions allow only one, and whether they need one.
fn groups(recipe: &Recipe, demands: &Demands<'_>) -> Vec<(Vec<&'static str>, bool)> {
    let mut groups: Vec<_> =
        recipe.marks.exclusive.iter().map(|group| (group.fields.to_vec(), group.required)).collect();
    // A junctor on a reference has made this choice already.
    if let Some(reference) = recipe.marks.reference.filter(|_| demands.wanted.len() == 1) {
        groups.push((vec![reference.name, reference.external], !reference.allow_empty));
    }
    for &(name, below) in recipe.marks.fields {
        if let Some(reference) = below.field_reference().filter(|reference| !reference.beside_literal) {
            let names = [Some(name), reference.selector, reference.literal];
            groups.push((names.into_iter().flatten().collect(), reference.required));
        }
    }
    groups
}
