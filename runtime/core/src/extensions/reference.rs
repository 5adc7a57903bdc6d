//! `x-crdc-reference`: its declaration, and the checks that need no look-up.

use super::{Change, Enforcer, Path, fits, is_set};
use crate::document::{Node, Tag};
use crate::go::text::quote;
use crate::path;
use crate::shape::{Cx, LinkedTest, Shape, Test};
use crate::verdict::Reason;

/// As the `kind` of an entry of `to`: whichever kind the reference names.
pub const ANY_KIND: &str = "*";
/// Starts a path that is read from the target's Namespace.
pub const NAMESPACE_PREFIX: &str = "$namespace.";

pub struct Reference {
    pub to: &'static [Candidate],
    /// Where the parts are, in a reference that is an object.
    pub name: &'static str,
    pub namespace: &'static str,
    pub external: &'static str,
    pub kind: &'static str,
    /// Where the key is, if the value is one entry of a map in the target.
    pub key: Option<&'static str>,
    pub literal: Option<&'static str>,
    pub aliases: &'static [&'static str],
    pub required: bool,
    pub allow_empty: bool,
    pub cross_namespace: bool,
}

/// One entry of `to`.
pub struct Candidate {
    pub group: &'static str,
    pub version: Option<&'static str>,
    pub kind: &'static str,
    /// Paths in the target; the first that is present gives the value, or the first map that has the key.
    pub fields: &'static [&'static str],
    pub template: Option<&'static str>,
    /// A template for the value, if none of `fields` is present.
    pub fallback: Option<&'static str>,
    pub variables: &'static [(&'static str, &'static [&'static str])],
    /// Conditions, and whether each must be true.
    pub ready: &'static [(&'static str, bool)],
    pub when: Option<Test>,
    /// Stands in for `when`.
    pub linked_when: Option<&'static LinkedTest>,
}

impl Candidate {
    pub const BY_NAME: Self = Self {
        group: "",
        version: None,
        kind: "",
        fields: &["metadata.name"],
        template: None,
        fallback: None,
        variables: &[],
        ready: &[],
        when: None,
        linked_when: None,
    };

    pub(crate) fn accepts_kind(&self, kind: &str) -> bool {
        self.kind == kind || self.kind == ANY_KIND
    }

    /// Whether `ready` only rules states out, so that two such targets can name each other.
    pub(crate) fn is_weak(&self) -> bool {
        !self.ready.is_empty() && self.ready.iter().all(|(_, wanted)| !wanted)
    }

    /// Whether `when`, if there is one, holds for the referring resource. Without its shape no condition does.
    pub(crate) fn applies_to(&self, root: Node<'_>, shape: Option<&'static Shape>) -> bool {
        let holds =
            |test: &LinkedTest| shape.is_some_and(|shape| matches!(test(&Cx::new(root, None, shape), root), Ok(true)));
        match (self.when, self.linked_when) {
            (Some(compiled), _) => holds(&compiled),
            (None, Some(linked)) => holds(linked),
            (None, None) => true,
        }
    }
}

/// What one reference says. An empty string says nothing.
pub(crate) struct Parts<'a> {
    pub name: Option<&'a str>,
    pub namespace: Option<&'a str>,
    pub external: Option<&'a str>,
    pub kind: Option<&'a str>,
}

impl Reference {
    pub const PLAIN: Self = Self {
        to: &[],
        name: "name",
        namespace: "namespace",
        external: "external",
        kind: "kind",
        key: None,
        literal: None,
        aliases: &[],
        required: false,
        allow_empty: false,
        cross_namespace: true,
    };

    /// `None` if the value, or a part of it, has the wrong type.
    pub(crate) fn parts<'a>(&self, value: Node<'a>) -> Option<Parts<'a>> {
        let text = |node: Option<Node<'a>>| match node {
            Some(node) => node.as_str().map(|text| Some(text).filter(|text| !text.is_empty())),
            None => Some(None),
        };
        if value.tag() != Tag::Object {
            return Some(Parts { name: text(Some(value))?, namespace: None, external: None, kind: None });
        }
        let part = |at: &str| text(path::follow(value, at));
        Some(Parts {
            name: part(self.name)?,
            namespace: part(self.namespace)?,
            external: part(self.external)?,
            kind: part(self.kind)?,
        })
    }
}

impl<'a> Enforcer<'a> {
    /// The checks between the field called `name`, a reference or a list of them, and its literal.
    pub(super) fn reference_and_literal(
        &mut self,
        reference: &Reference,
        name: &str,
        parent: Change<'a>,
        field: Change<'a>,
        path: &Path<'_>,
    ) {
        let literal = reference.literal.map(|name| parent.field(name));
        let reads = || [Some(field), literal].into_iter().flatten();
        let count = reads().filter(|read| is_set(read.new, read.shape)).count();
        if count == 1 || count == 0 && !reference.required || parent.new.is_none() {
            return;
        }
        if parent.old.is_some() && reads().all(Change::is_unchanged) || !reads().all(|read| fits(read.new, read.shape))
        {
            return;
        }
        match (count, reference.literal) {
            (0, _) if field.new.is_none() && parent.shape.requires(name) => {}
            (0, Some(literal)) => {
                self.deny(Reason::Required, field, path, &format!("either {name} or {literal} must be set"))
            }
            (_, Some(literal)) => {
                self.deny(Reason::Forbidden, field, path, &format!("only one of {name} and {literal} may be set"))
            }
            (_, None) => self.deny(Reason::Required, field, path, "the reference must be set"),
        }
    }

    pub(super) fn reference(&mut self, reference: &Reference, change: Change<'a>, path: &Path<'_>) {
        let Some((value, parts)) = change.new.and_then(|value| Some((value, reference.parts(value)?))) else { return };
        let mut problems = Vec::new();
        match (parts.name, parts.external) {
            (Some(_), Some(_)) => {
                problems.push((
                    Reason::Forbidden,
                    format!("only one of {} and {} may be set", reference.name, reference.external),
                ));
            }
            (None, None) if !reference.allow_empty => {
                let detail = match change.shape.field(reference.external) {
                    Some(_) => format!("either {} or {} must be set", reference.name, reference.external),
                    None => "the reference must have a name".to_owned(),
                };
                problems.push((Reason::Required, detail));
            }
            _ => {}
        }
        if let Some(namespace) = parts.namespace {
            if parts.external.is_some() {
                problems.push((
                    Reason::Forbidden,
                    format!("{} may not be set beside {}", reference.namespace, reference.external),
                ));
            } else if !reference.cross_namespace && self.own_namespace() != Some(namespace) {
                problems
                    .push((Reason::Forbidden, format!("may not refer to another namespace ({})", quote(namespace))));
            }
        }
        if !problems.is_empty() && self.schema_faulted(value) {
            problems.clear();
        }
        if let Some(kind) =
            parts.kind.filter(|&kind| !reference.to.is_empty() && reference.to.iter().all(|to| !to.accepts_kind(kind)))
            && !path::follow(value, reference.kind).is_some_and(|kind| self.schema_faulted(kind))
        {
            let mut offered: Vec<_> = reference.to.iter().map(|to| to.kind).collect();
            offered.dedup();
            problems.push((Reason::Forbidden, format!("kind {} is not one of {}", quote(kind), offered.join(", "))));
        }
        if !problems.is_empty() && !change.is_unchanged() {
            for (reason, detail) in problems.iter() {
                self.deny(*reason, change, path, detail);
            }
        }
    }
}
