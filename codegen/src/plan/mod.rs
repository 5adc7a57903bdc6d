//! Plan: every decision about the checked model, as data. Emit prints it, and link runs it; neither can fail.

mod automaton;
pub mod conversions;
mod keywords;
mod kinds;
pub mod lowered;
mod marks;
mod pattern;
mod planner;
mod rules;
mod shape_ref;
mod shapes;
mod table;
mod type_planner;
pub mod types;
pub mod validators;
pub mod views;

pub use pattern::Pattern;
use planner::Hooks;
pub use planner::Planner;
pub use shape_ref::ShapeRef;
pub use table::Id;
pub(crate) use type_planner::check_customizations;
use types::Types;
use validators::Validators;

use crate::customize::Customizations;
use crate::model::Crd;
use crate::name::{self, GroupNames};
use crate::parallel;

pub struct Plan<'a> {
    pub groups: Vec<Group<'a>>,
    /// Absent if only validators are wanted.
    pub types: Option<Types<'a>>,
}

/// An API group. Equal shapes are shared within one, so that each can be compiled without the others.
pub struct Group<'a> {
    pub(crate) names: GroupNames<'a>,
    pub validators: Validators,
}

pub fn plan<'a>(crds: &'a [Crd], types: Option<&'a Customizations>) -> Plan<'a> {
    let names = name::groups(crds);
    let types = types.map(|customizations| type_planner::plan(&names, customizations));
    let hooks = if types.is_some() { Hooks::Called } else { Hooks::Absent };
    let groups = parallel::map(names, |names| {
        let mut planner = Planner::with(hooks);
        for kind in &names.kinds {
            planner.kinds(kind.crd);
        }
        Group { names, validators: planner.finish() }
    });
    Plan { groups, types }
}

impl Plan<'_> {
    /// Whether compiled code needs the runtime's regex engine.
    pub fn needs_regex(&self) -> bool {
        self.groups.iter().any(|group| group.validators.needs_regex())
    }

    /// Whether a rule can name a time zone.
    pub fn needs_time_zones(&self) -> bool {
        self.groups.iter().any(|group| group.validators.uses.named_zones)
    }
}
