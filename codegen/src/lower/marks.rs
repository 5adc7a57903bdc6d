//! The extensions that a dialect works out, and how they enter a schema.

use crdc_runtime::support::Forbid;

use super::metadata_field;
use super::spec::{Address, Field, Kind, Step};
use crate::diagnostics::{Origin, Place, Report};
use crate::tree::{Tree, Value};

const IMMUTABLE: &str = "x-crdc-immutable";

/// One extension. Dialects read all the CRDs at once, so they write nothing until they are done.
pub(super) struct Mark {
    address: Address,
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
    pub variables: Vec<(String, Vec<String>)>,
    pub ready: &'static [(&'static str, bool)],
    pub when: Option<&'static str>,
}

/// What a reference says besides its targets.
#[derive(Default)]
pub(super) struct Layout<'a> {
    /// Keys of the extension whose values are names or paths.
    pub names: Vec<(&'static str, &'a str)>,
    pub allow_empty: bool,
}

impl Mark {
    pub fn immutable(address: Address, forbid: &[Forbid], warn: bool, at: Place) -> Self {
        let at = derived(at);
        let forbid = ("forbid", strings(forbid.iter().map(|mode| mode.name()), at));
        let action = warn.then(|| ("action", Tree::string("warn", at)));
        Self { address, annotation: None, key: IMMUTABLE, value: Tree::map([forbid].into_iter().chain(action), at) }
    }

    pub fn immutable_annotation(root: &Address, name: String, forbid: &[Forbid], at: Place) -> Self {
        Self { annotation: Some(name), ..Self::immutable(root.clone(), forbid, false, at) }
    }

    pub fn exempt_user(root: &Address, pattern: &str, at: Place) -> Self {
        let value = strings([pattern], derived(at));
        Self { address: root.clone(), annotation: None, key: "x-crdc-exempt-users", value }
    }

    /// `None` if the CRD declares the reference itself. Without targets, `to` says why there are none.
    pub fn reference(
        kind: Kind<'_>,
        field: &Field<'_>,
        layout: Layout<'_>,
        to: Result<Vec<Target>, String>,
        report: &mut Report,
    ) -> Option<Self> {
        let (key, at) = ("x-crdc-reference", derived(field.at));
        if field.element().get(key).is_some() {
            return None;
        }
        let to = to.unwrap_or_else(|why| {
            gap(report, at, kind, &field.path, &format!("no known target: {why}"));
            Vec::new()
        });
        let mut entries = vec![("to", Tree { value: Value::List(to.iter().map(Target::to_tree).collect()), at })];
        entries.extend(layout.names.iter().map(|&(key, name)| (key, Tree::string(name, at))));
        entries.push(("allowEmpty", Tree { value: Value::Bool(layout.allow_empty), at }));
        Some(Self { address: field.element_address(), annotation: None, key, value: Tree::map(entries, at) })
    }

    /// What the CRD says itself stays, as does an earlier mark.
    pub fn write(self, crds: &mut [Tree]) {
        let Some(schema) = self.find(crds) else { return };
        if self.key != IMMUTABLE || schema.get("x-kubernetes-immutable").is_none() {
            schema.get_or_insert(self.key, || self.value);
        }
    }

    fn find<'a>(&self, crds: &'a mut [Tree]) -> Option<&'a mut Tree> {
        let version =
            crds.get_mut(self.address.crd)?.path_mut("spec.versions")?.items_mut().get_mut(self.address.version)?;
        let root = version.path_mut("schema.openAPIV3Schema")?;
        if let Some(name) = &self.annotation {
            return metadata_field(root, &["annotations", name], self.value.at);
        }
        self.address.steps.iter().try_fold(root, |schema, step| match *step {
            Step::Property(position) => Some(&mut schema.get_mut("properties")?.entries_mut().get_mut(position)?.value),
            Step::Keyword(keyword) => schema.get_mut(keyword),
        })
    }
}

impl Target {
    fn to_tree(&self) -> Tree {
        let at = derived(self.at);
        let variables = self.variables.iter().map(|(name, paths)| (name.as_str(), strings(paths, at)));
        let ready = self.ready.iter().map(|&(condition, wanted)| (condition, Tree { value: Value::Bool(wanted), at }));
        let mut entries = vec![
            ("group", Tree::string(&self.group, at)),
            ("kind", Tree::string(&self.kind, at)),
            ("field", strings(&self.fields, at)),
            ("variables", Tree::map(variables, at)),
            ("ready", Tree::map(ready, at)),
        ];
        entries.extend(self.template.as_ref().map(|template| ("template", Tree::string(template, at))));
        entries.extend(self.when.map(|when| ("when", Tree::string(when, at))));
        Tree::map(entries, at)
    }
}

/// Records something that a dialect could not work out. `crdc explain KIND` picks these by their first word.
pub(super) fn gap(report: &mut Report, at: Place, kind: Kind<'_>, path: &str, problem: &str) {
    report.gap(derived(at), format!("{} {path}: {problem}", kind.name));
}

pub(super) fn derived(at: Place) -> Place {
    Place { origin: Origin::Dialect, ..at }
}

fn strings(items: impl IntoIterator<Item = impl Into<String>>, at: Place) -> Tree {
    Tree { value: Value::List(items.into_iter().map(|item| Tree::string(item, at)).collect()), at }
}
