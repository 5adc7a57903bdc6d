//! What a reference asks of its target, apart from the object that holds it. Equal questions share one answer.

use std::hash::{Hash, Hasher};
use std::ptr;

use crdc_document::path::follow;
use crdc_document::{Id, Node};

use super::permits::{Applicant, Attachment, Permit};
use super::selection::Selection;
use super::sites::{self, Literal, Naming};
use super::target::Target;
use crate::extensions::{ANY_KIND, Candidate, Permission, Reference};
use crate::kind::Kind;
use crate::metadata::DEFAULT_NAMESPACE;
use crate::session::Session;
use crate::{Invalid, Validator};

#[derive(Clone)]
pub(super) struct Question {
    pub to: &'static Candidate,
    pub target: Target,
    pub key: Key,
    pub permit: Option<Permit>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Undeclared,
    /// Declared, but this reference leaves it out.
    Unset,
    Named(String),
}

impl Key {
    pub fn name(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.to, other.to)
            && self.target == other.target
            && self.key == other.key
            && self.permit == other.permit
    }
}

impl Eq for Question {}

impl Hash for Question {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (ptr::from_ref(self.to), &self.target, &self.key, &self.permit).hash(state);
    }
}

/// What a reference that is set says.
#[expect(clippy::large_enum_variant, reason = "nearly every reference asks")]
pub(super) enum Meaning {
    External(String),
    /// No entry of `to` applies.
    NoTarget,
    Asks(Question),
}

impl Meaning {
    /// Of `value`, in the object `root`, which is of this `kind`.
    pub fn of(validator: &Validator, kind: &Kind, root: Node<'_>, reference: &Reference, value: Node<'_>) -> Self {
        let Some(parts) = reference.parts(value) else { return Self::NoTarget };
        if let Some(external) = parts.external {
            return Self::External(external.to_owned());
        }
        let group = reference.group.map(|path| follow(value, path).and_then(Node::as_str).unwrap_or_default());
        let applies = |to: &&Candidate| {
            parts.kind.is_none_or(|named| to.accepts_kind(named))
                && group.is_none_or(|named| to.kind == ANY_KIND || to.group == named)
                && to.applies_to(root, Some(kind.shape))
        };
        let Some((name, to)) = parts.name.zip(reference.to.iter().find(applies)) else { return Self::NoTarget };
        let of_type = if to.kind == ANY_KIND {
            let Some(named) = parts.kind else { return Self::NoTarget };
            let Some(group) = group.or_else(|| group_named(validator, value, named)) else { return Self::NoTarget };
            [group, named]
        } else {
            [to.group, to.kind]
        };
        let target =
            Target::of_entry(validator, to, of_type, parts.namespace.unwrap_or_else(|| namespace_of(root)), name);
        let permit = permit(reference, kind, root, value, &target);
        let key = match reference.key.map(|path| follow(value, path).and_then(Node::as_str)) {
            None => Key::Undeclared,
            Some(None | Some("")) => Key::Unset,
            Some(Some(name)) => Key::Named(name.to_owned()),
        };
        Self::Asks(Question { to, target, key, permit })
    }
}

/// What must allow `value`, a reference or a selector in `root`, to reach `target`.
fn permit(reference: &Reference, kind: &Kind, root: Node<'_>, value: Node<'_>, target: &Target) -> Option<Permit> {
    let applicant = Applicant { group: kind.group(), kind: kind.kind, namespace: namespace_of(root).to_owned() };
    let crosses = kind.namespaced && target.namespace.as_ref().is_some_and(|other| *other != applicant.namespace);
    match reference.permission {
        Permission::Grant if crosses => Some(Permit::Grant(applicant)),
        // In a mesh a route's parent is a Service, which has no listeners.
        Permission::Listener if target.group.starts_with("gateway.networking.") => {
            Some(Permit::Listener(applicant, Attachment::read(value, root)))
        }
        _ => None,
    }
}

/// From the reference's `apiVersion`, or else the only compiled group that has this kind.
fn group_named<'a>(validator: &Validator, reference: Node<'a>, kind: &str) -> Option<&'a str> {
    if let Some(api_version) = reference.get_str("apiVersion").filter(|text| !text.is_empty()) {
        return Some(api_version.split_once('/').map_or("", |(group, _)| group));
    }
    let mut groups = validator.named(kind).map(Kind::group);
    let first = groups.next()?;
    if groups.all(|group| group == first) { Some(first) } else { None }
}

fn namespace_of(root: Node<'_>) -> &str {
    follow(root, "metadata.namespace").and_then(Node::as_str).unwrap_or(DEFAULT_NAMESPACE)
}

/// One reference of the object that is being resolved.
pub(super) struct Asked {
    pub field: String,
    pub place: Vec<&'static str>,
    pub is_optional: bool,
    /// Only a default has set it.
    pub is_implied: bool,
    /// The literal that stays, whatever the target has.
    pub overruled_by: Option<Literal>,
    pub wish: Wish,
}

pub(super) enum Wish {
    Named(Meaning),
    Selected(Selector),
}

/// A selector that is set, which becomes a question for each target that it picks.
pub(super) struct Selector {
    pub to: &'static Candidate,
    pub selection: Selection,
    pub takes_all: bool,
    pub permit: Option<Permit>,
}

impl Wish {
    fn of_selector(validator: &Validator, kind: &Kind, root: Node<'_>, site: &sites::Occurrence) -> Option<Self> {
        let selector = root.document().node(site.value);
        let to = site.reference.to.iter().find(|to| to.kind != ANY_KIND && to.applies_to(root, Some(kind.shape)))?;
        let namespace = selector.get_str("namespace").filter(|name| !name.is_empty());
        let among =
            Target::of_entry(validator, to, [to.group, to.kind], namespace.unwrap_or_else(|| namespace_of(root)), "");
        let permit = permit(site.reference, kind, root, selector, &among);
        let selection = Selection::read(among, selector, root)?;
        Some(Self::Selected(Selector { to, selection, takes_all: site.form == Naming::SelectsAll, permit }))
    }

    pub fn target(&self) -> Option<&Target> {
        if let Self::Named(Meaning::Asks(question)) = self { Some(&question.target) } else { None }
    }
}

/// The object that is being resolved.
pub struct Referrer {
    /// `None` if it has no name.
    pub identity: Option<Target>,
    pub(super) references: Vec<Asked>,
}

impl Referrer {
    pub(crate) fn read(validator: &Validator, object: &[u8]) -> Result<Self, Invalid> {
        // Not the thread's session, which the caller may be using.
        let mut session = Session::default();
        let root = session.parse(object, "the object")?;
        Self::of(validator, &mut session, root)
    }

    /// Reads the object at `root` in the session's document.
    pub fn of(validator: &Validator, session: &mut Session, root: Id) -> Result<Self, Invalid> {
        let kind = validator.kind_of(session.doc.node(root))?;
        let written = session.doc.node_count();
        session.normalize(kind, root);
        let root = session.doc.node(root);

        let mut references = Vec::new();
        for site in sites::find(kind, root) {
            let wish = if site.form == Naming::Name {
                Wish::Named(Meaning::of(validator, kind, root, site.reference, session.doc.node(site.value)))
            } else {
                Wish::of_selector(validator, kind, root, &site).unwrap_or(Wish::Named(Meaning::NoTarget))
            };
            references.push(Asked {
                is_optional: site.is_optional(root),
                is_implied: site.value as usize >= written,
                overruled_by: site.overruled_by(root),
                field: site.field,
                place: site.place,
                wish,
            });
        }
        let identity = follow(root, "metadata.name").and_then(Node::as_str).map(|name| Target {
            version: Some(kind.version().to_owned()),
            ..Target::new(validator, kind.group(), kind.kind, namespace_of(root), name)
        });
        Ok(Self { identity, references })
    }

    /// Those that it sets.
    pub fn into_references(self) -> Vec<super::Reference> {
        let reference = |asked: Asked| super::Reference { target: asked.wish.target().cloned(), field: asked.field };
        self.references.into_iter().map(reference).collect()
    }
}
