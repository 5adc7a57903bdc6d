//! `x-crdc-exclusive`.

use super::{Change, Enforcer, Forbid, Path, fits, is_set};
use crate::verdict::Reason;

pub struct Exclusive {
    pub fields: &'static [&'static str],
    pub required: bool,
    pub fixed: bool,
}

impl<'a> Enforcer<'a> {
    pub(super) fn exclusive(&mut self, group: &Exclusive, object: Change<'a>, path: &Path<'_>) {
        let fields = || group.fields.iter().map(|&name| (name, object.field(name)));
        if object.new.is_none() || !fields().all(|(_, field)| fits(field.new, field.shape)) {
            return;
        }
        let now = || fields().filter(|(_, field)| is_set(field.new, field.shape)).map(|(name, _)| name);
        let before = || fields().filter(|(_, field)| is_set(field.old, field.shape)).map(|(name, _)| name);
        let stored = || object.old.is_some() && fields().all(|(_, field)| field.is_unchanged());
        let all = || group.fields.join(", ");
        match (now().next(), now().nth(1)) {
            (None, _) if group.required && !stored() => {
                self.deny(Reason::Required, object, path, &format!("one of {} must be set", all()));
            }
            (_, Some(_)) if !stored() => {
                let found = now().collect::<Vec<_>>().join(" and ");
                self.deny(
                    Reason::Forbidden,
                    object,
                    path,
                    &format!("only one of {} may be set, but {found} are", all()),
                );
            }
            (Some(chosen), None) if group.fixed && !self.exempt && before().all(|name| name != chosen) => {
                if let Some(earlier) = before().next() {
                    let detail = format!("{earlier} may not be swapped for {chosen}; {}", Forbid::ADVICE);
                    self.deny(Reason::Forbidden, object, path, &detail);
                }
            }
            _ => {}
        }
    }
}
