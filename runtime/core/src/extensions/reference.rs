//! `x-crdc-reference`: its declaration, and the checks that need no look-up.

use crdc_document::go::text::quote;
use crdc_document::{Node, Tag, path};

use super::{Change, Enforcer, Path, fits, is_set};
use crate::release::Release;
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
    /// Where the target's group is, if the reference names that too.
    pub group: Option<&'static str>,
    /// Where the key is, if the value is one entry of a map in the target.
    pub key: Option<&'static str>,
    pub literal: Option<&'static str>,
    pub aliases: &'static [&'static str],
    /// The literal may be set as well, and then stands in while the reference has no value.
    pub beside_literal: bool,
    /// The sibling that picks the targets by their labels while the reference is not set.
    pub selector: Option<&'static str>,
    /// Paths in the reference or its selector, each with the text that lets it stay unresolved.
    pub optional_if: &'static [(&'static str, &'static str)],
    /// The same, for the text with which it is resolved although the literal is set. If there are any, a literal that is
    /// set is otherwise the value.
    pub always_if: &'static [(&'static str, &'static str)],
    pub required: bool,
    pub allow_empty: bool,
    pub cross_namespace: bool,
    pub permission: Permission,
}

/// What must allow a reference, as Gateway API defines it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Permission {
    None,
    /// A ReferenceGrant in the target's namespace, if that is another.
    Grant,
    /// One of the target's listeners.
    Listener,
}

/// What a reference takes from its target, besides its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Traits {
    /// It has no namespace, even if its CRD is not compiled.
    pub is_cluster_scoped: bool,
    /// Nobody knows which of its fields is the value.
    pub is_opaque: bool,
    /// A condition counts even if it is about an earlier generation.
    pub accepts_stale: bool,
}

impl Traits {
    pub const USUAL: Self = Self { is_cluster_scoped: false, is_opaque: false, accepts_stale: false };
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
    /// Paths in the target, each with the text that makes it ready with no condition.
    pub ready_if: &'static [(&'static str, &'static str)],
    pub traits: Traits,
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
        ready_if: &[],
        traits: Traits::USUAL,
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

    /// Whether the target must become ready, so that two such targets cannot name each other.
    pub(crate) fn awaits_readiness(&self) -> bool {
        self.ready.iter().any(|(_, wanted)| *wanted)
    }

    /// Whether `when`, if there is one, holds for the referring resource. Without its shape no condition does.
    pub(crate) fn applies_to(&self, root: Node<'_>, shape: Option<&'static Shape>) -> bool {
        // No server runs a condition, so it means the same whichever release is named.
        let cx = shape.map(|shape| Cx::new(root, None, shape, Release::DEFAULT));
        let holds = |test: &LinkedTest| cx.as_ref().is_some_and(|cx| matches!(test(cx, root), Ok(true)));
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
        group: None,
        key: None,
        literal: None,
        aliases: &[],
        beside_literal: false,
        selector: None,
        optional_if: &[],
        always_if: &[],
        required: false,
        allow_empty: false,
        cross_namespace: true,
        permission: Permission::None,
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
    /// The checks between the field called `name`, a reference or a list of them, its literal and its selector.
    pub(super) fn reference_and_literal(
        &mut self,
        reference: &Reference,
        name: &str,
        parent: Change<'a>,
        field: Change<'a>,
        path: &Path<'_>,
    ) {
        let literal = reference.literal.map(|name| parent.field(name));
        let selector = reference.selector.map(|name| parent.field(name));
        let is_given = |read: Change<'_>| is_set(read.new, read.shape);
        let refers = is_given(field) || selector.is_some_and(is_given);
        let has_literal = literal.is_some_and(is_given);
        let has_both = refers && has_literal && !reference.beside_literal;
        let lacks_all = !refers && !has_literal && reference.required;
        if !has_both && !lacks_all || parent.new.is_none() {
            return;
        }
        let reads = || [Some(field), selector, literal].into_iter().flatten();
        if parent.old.is_some() && reads().all(Change::is_unchanged) || !reads().all(|read| fits(read.new, read.shape))
        {
            return;
        }
        if has_both && let Some(literal) = reference.literal {
            let given = if is_given(field) { name } else { reference.selector.unwrap_or(name) };
            self.deny(Reason::Forbidden, field, path, &format!("only one of {given} and {literal} may be set"));
        } else if field.new.is_some() || !parent.shape.requires(name) {
            self.deny(Reason::Required, field, path, &demand(name, reference.selector, reference.literal));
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

/// What is said of a required reference called `name` that is not set. Exported policies say the same.
pub fn demand(name: &str, selector: Option<&str>, literal: Option<&str>) -> String {
    match (selector, literal) {
        (Some(selector), Some(literal)) => format!("one of {name}, {selector}, {literal} must be set"),
        (Some(other), None) | (None, Some(other)) => format!("either {name} or {other} must be set"),
        (None, None) => "the reference must be set".to_owned(),
    }
}
