//! The terms of `x-crdc-immutable`, and of `fixed` groups.

use crdc_runtime::support::Forbid;

use super::cel::{self, Change};
use super::compare::is_simple;
use super::consistency::set_names;
use super::walk::{Site, Term, Walk};
use crate::model::{Exclusive, Immutable};

impl Walk<'_> {
    /// The two sides are known to differ under `==`.
    pub fn immutability(&mut self, site: &Site<'_>, warn: bool) -> Vec<String> {
        let mut terms = Vec::new();
        if let Some(rule) = site.schema.immutable.as_ref().filter(|rule| rule.warn == warn) {
            let cel = self.immutable(site, rule);
            terms.extend(self.keep(site, Term { key: "x-crdc-immutable", at: rule.at, cel }));
        }
        for group in site.schema.exclusive.iter().filter(|group| group.fixed && !warn) {
            terms.extend(self.keep(site, Term { key: "x-crdc-exclusive", at: group.at, cel: fixed(site, group) }));
        }
        terms
    }

    fn immutable(&mut self, site: &Site<'_>, rule: &Immutable) -> String {
        let Site { schema, scope, change, path } = *site;
        let Change { new, old } = change;
        cel::first_of(rule.forbid.iter().map(|forbid| {
            let happened = match forbid {
                Forbid::Set => format!("{old} == null"),
                Forbid::Unset => format!("{new} == null"),
                Forbid::Change if is_simple(schema) => format!("{new} != null && {old} != null"),
                Forbid::Change => {
                    format!("{new} != null && {old} != null && !{}", self.program.same(scope, change, schema))
                }
                Forbid::AddItem => self.program.has_extra(scope, new, old, schema),
                Forbid::RemoveItem => self.program.has_extra(scope, old, new, schema),
            };
            (happened, path.fault(rule.message.as_deref().unwrap_or(forbid.explanation())))
        }))
    }
}

fn fixed(site: &Site<'_>, group: &Exclusive) -> String {
    let [now, before] = [&site.change.new, &site.change.old].map(|object| set_names(object, site.schema, group));
    let swapped = "now.size() == 1 && before.size() > 0 && !(now[0] in before)".to_owned();
    let fault = site.path.fault_with("", "before[0] + ' may not be swapped for ' + now[0]", "");
    format!("[{now}].map(now, [{before}].map(before,\n{})[0])[0]", cel::first_of([(swapped, fault)]))
}
