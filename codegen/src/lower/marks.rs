//! The extensions that a dialect works out, and how they enter a schema.

use crdc_core::support::{Forbid, Traits};

use super::cursor::{Cursor, KeyIndex};
use super::metadata;
use super::view::{Address, CrdView, Field};
use crate::diagnostics::{Place, Report};
use crate::keywords::{Action, EXEMPT_USERS, IMMUTABLE, KUBERNETES_IMMUTABLE, REFERENCE};
use crate::tree::Tree;

/// One extension. Dialects read all the CRDs at once, so they write nothing until they are done.
pub(super) struct Mark {
    address: Address,
    /// If set, `address` is a root's, and the mark is for this annotation.
    annotation: Option<String>,
    key: &'static str,
    value: Tree,
}

/// One entry of a reference's `to`.
#[derive(Clone)]
pub(super) struct Target {
    pub at: Place,
    pub group: String,
    pub kind: String,
    pub fields: Vec<String>,
    pub template: Option<String>,
    pub fallback: Option<String>,
    /// The paths to try for each variable of the template.
    pub variables: Vec<(String, Vec<String>)>,
    /// Each condition, and whether it must be true or false.
    pub ready: &'static [(&'static str, bool)],
    /// A path, and the text there.
    pub ready_if: Option<(&'static str, &'static str)>,
    pub traits: Traits,
    pub when: Option<&'static str>,
}

/// What a reference says besides its targets: the keys of the extension that have these names.
#[derive(Default)]
pub(super) struct Layout<'a> {
    pub name: Option<&'a str>,
    pub namespace: Option<&'a str>,
    pub group: Option<&'a str>,
    pub key: Option<&'a str>,
    pub literal: Option<&'a str>,
    pub beside_literal: bool,
    pub selector: Option<&'a str>,
    /// A path, and the text there.
    pub optional_if: Option<(&'a str, &'a str)>,
    pub always_if: Option<(&'a str, &'a str)>,
    pub permission: Option<&'a str>,
    pub required: bool,
    pub allow_empty: bool,
}

impl Mark {
    pub fn immutable(address: &Address, forbid: &[Forbid], action: Action, at: Place) -> Self {
        let at = at.derived();
        let mut entries = vec![("forbid", Tree::strings(forbid.iter().map(|mode| mode.name()), at))];
        if action == Action::Warn {
            entries.push(("action", Tree::string("warn", at)));
        }
        Self { address: address.clone(), annotation: None, key: IMMUTABLE, value: Tree::map(entries, at) }
    }

    pub fn immutable_annotation(root: &Address, name: String, forbid: &[Forbid], at: Place) -> Self {
        Self { annotation: Some(name), ..Self::immutable(root, forbid, Action::Deny, at) }
    }

    pub fn exempt_user(root: &Address, pattern: &str, at: Place) -> Self {
        let value = Tree::strings([pattern], at.derived());
        Self { address: root.clone(), annotation: None, key: EXEMPT_USERS, value }
    }

    /// `None` if the CRD declares the reference itself. Without targets, `to` says why there are none.
    pub fn reference(
        crd: CrdView<'_>,
        field: &Field<'_>,
        layout: Layout<'_>,
        to: Result<Vec<Target>, String>,
        report: &mut Report,
    ) -> Option<Self> {
        if field.element().get(REFERENCE).is_some() {
            return None;
        }
        let at = field.at.derived();
        let targets = match to {
            Ok(targets) => targets,
            Err(why) => {
                report_gap(report, at, crd, &field.path, &format!("no known target: {why}"));
                Vec::new()
            }
        };
        let mut entries = vec![("to", Tree::list(targets.iter().map(Target::to_tree), at))];
        let paths = [
            ("name", layout.name),
            ("namespace", layout.namespace),
            ("group", layout.group),
            ("key", layout.key),
            ("literal", layout.literal),
            ("selector", layout.selector),
            ("permission", layout.permission),
        ];
        for (key, value) in paths {
            if let Some(value) = value {
                entries.push((key, Tree::string(value, at)));
            }
        }
        if layout.beside_literal {
            entries.push(("besideLiteral", Tree::bool(true, at)));
        }
        entries.extend(condition("optionalIf", layout.optional_if, at));
        entries.extend(condition("alwaysIf", layout.always_if, at));
        if layout.required {
            entries.push(("required", Tree::bool(true, at)));
        }
        entries.push(("allowEmpty", Tree::bool(layout.allow_empty, at)));
        let value = Tree::map(entries, at);
        Some(Self { address: field.element_address(), annotation: None, key: REFERENCE, value })
    }

    /// What the CRD says itself stays, as does an earlier mark.
    pub fn write(self, crds: &mut [Tree]) {
        let mut index = KeyIndex::default();
        let Some(schema) = self.find_schema(crds, &mut index) else { return };
        if self.key == IMMUTABLE && schema.get(KUBERNETES_IMMUTABLE).is_some() {
            return;
        }
        schema.get_or_insert(self.key, || self.value);
    }

    fn find_schema<'a>(&self, crds: &'a mut [Tree], index: &'a mut KeyIndex) -> Option<&'a mut Tree> {
        let schema = self.address.find(crds)?;
        match &self.annotation {
            Some(name) => Some(metadata::key(Cursor::new(schema, index), "annotations", name, self.value.at)?.tree),
            None => Some(schema),
        }
    }
}

impl Target {
    /// One whose value is the first of `fields` that is present, in any state.
    pub fn new(group: &str, kind: &str, fields: Vec<String>, at: Place) -> Self {
        Self {
            at,
            group: group.to_owned(),
            kind: kind.to_owned(),
            fields,
            template: None,
            fallback: None,
            variables: Vec::new(),
            ready: &[],
            ready_if: None,
            // Most controllers look only at a condition's status.
            traits: Traits { accepts_stale: true, ..Traits::USUAL },
            when: None,
        }
    }

    fn to_tree(&self) -> Tree {
        let at = self.at.derived();
        let variables = self.variables.iter().map(|(name, paths)| (name.as_str(), Tree::strings(paths, at)));
        let ready = self.ready.iter().map(|&(condition, wanted)| (condition, Tree::bool(wanted, at)));
        let mut entries = vec![
            ("group", Tree::string(&self.group, at)),
            ("kind", Tree::string(&self.kind, at)),
            ("field", Tree::strings(&self.fields, at)),
            ("variables", Tree::map(variables, at)),
            ("ready", Tree::map(ready, at)),
        ];
        if let Some(template) = &self.template {
            entries.push(("template", Tree::string(template, at)));
        }
        if let Some(fallback) = &self.fallback {
            entries.push(("fallback", Tree::string(fallback, at)));
        }
        entries.extend(condition("readyIf", self.ready_if, at));
        let Traits { is_cluster_scoped, is_opaque, accepts_stale } = self.traits;
        let flags = [
            ("clusterScoped", is_cluster_scoped),
            ("opaque", is_opaque),
            ("acceptStale", accepts_stale && !self.ready.is_empty()),
        ];
        entries.extend(flags.into_iter().filter(|flag| flag.1).map(|(key, _)| (key, Tree::bool(true, at))));
        if let Some(when) = self.when {
            entries.push(("when", Tree::string(when, at)));
        }
        Tree::map(entries, at)
    }
}

fn condition<'a>(key: &'a str, condition: Option<(&str, &str)>, at: Place) -> Option<(&'a str, Tree)> {
    let (path, text) = condition?;
    Some((key, Tree::map([(path, Tree::string(text, at))], at)))
}

/// Records what a dialect could not work out about a field. `crdc explain KIND` picks these by their first word.
pub(super) fn report_gap(report: &mut Report, at: Place, crd: CrdView<'_>, path: &str, problem: &str) {
    report.gap(at.derived(), format!("{} {path}: {problem}", crd.kind));
}
