//! Following references. The work is synchronous: it stops at an object that it has not seen, and starts
//! again once that has been fetched.

use std::collections::HashMap;

use super::{Lookup, Reference, ResolveError, Resolved, State, Target, Unresolved, sites};
use crate::document::{Id, Node, Tag};
use crate::extensions::{self, Candidate};
use crate::kind::Kind;
use crate::metadata::DEFAULT_NAMESPACE;
use crate::path::follow;
use crate::session::Session;
use crate::{Invalid, Validator};

/// A longer chain of references is taken for a cycle.
const MAX_CHAIN: usize = 100;
/// Templates can double a value at each link of a chain.
const MAX_VALUE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Loaded {
    root: Id,
    /// `None` if its CRD was not compiled.
    kind: Option<&'static Kind>,
}

#[derive(Clone)]
enum Stop {
    Needs(Box<Target>),
    Failed {
        state: State,
        /// The object that `cause` starts by naming.
        blamed: Option<Box<Target>>,
        cause: String,
    },
}

pub(super) struct Resolver<'v> {
    validator: &'v Validator,
    session: Session,
    root: Id,
    kind: &'static Kind,
    fetched: HashMap<Target, Option<Loaded>>,
}

/// The references being followed, outermost first, and the values of those that are done.
#[derive(Default)]
struct Chain {
    open: Vec<Id>,
    done: HashMap<Id, String>,
}

impl<'v> Resolver<'v> {
    pub fn new(validator: &'v Validator, object: &[u8]) -> Result<Self, Invalid> {
        let mut session = Session::default();
        let root = session.parse(object, "the object")?;
        let kind = validator.kind_of(session.doc.node(root))?;
        session.normalize(kind, root);
        let mut resolver = Self { validator, session, root, kind, fetched: HashMap::new() };
        if let Some(name) = resolver.metadata(root, "name") {
            let namespace = resolver.metadata(root, "namespace").unwrap_or(DEFAULT_NAMESPACE);
            let version = Some(kind.version().to_owned());
            let itself = Target { version, ..Target::new(validator, kind.group(), kind.kind, namespace, name) };
            resolver.fetched.insert(itself, Some(resolver.subject()));
        }
        Ok(resolver)
    }

    fn subject(&self) -> Loaded {
        Loaded { root: self.root, kind: Some(self.kind) }
    }

    fn node(&self, id: Id) -> Node<'_> {
        self.session.doc.node(id)
    }

    fn metadata(&self, root: Id, name: &str) -> Option<&str> {
        self.node(root).get("metadata")?.get_str(name)
    }

    pub fn references(&self) -> Vec<Reference> {
        let reference = |site: sites::Site| Reference { target: self.target_of(&site), field: site.field };
        sites::find(self.kind, self.node(self.root)).into_iter().map(reference).collect()
    }

    fn target_of(&self, site: &sites::Site) -> Option<Target> {
        self.choose(self.subject(), site.reference, site.value).map(|(_, target)| target)
    }

    pub async fn resolve(mut self, lookup: &impl Lookup) -> Result<Vec<Result<Resolved, Unresolved>>, ResolveError> {
        let mut outcomes = Vec::new();
        let mut chain = Chain::default();
        let sites = sites::find(self.kind, self.node(self.root));
        for site in sites {
            let target = self.target_of(&site);
            outcomes.push(loop {
                chain.open.clear();
                let wanted = match self.value(self.subject(), site.reference, site.value, &mut chain) {
                    Ok(value) => break Ok(Resolved { field: site.field, target, value, place: site.place }),
                    Err(Stop::Failed { state, cause, .. }) => {
                        break Err(Unresolved { field: site.field, target, state, cause });
                    }
                    Err(Stop::Needs(wanted)) => wanted,
                };
                match lookup.get(&wanted).await.and_then(|json| json.map(|json| self.read(&json)).transpose()) {
                    Ok(object) => self.fetched.insert(*wanted, object),
                    Err(source) => return Err(ResolveError::Lookup { field: site.field, target: wanted, source }),
                };
            });
        }
        Ok(outcomes)
    }

    fn read(&mut self, json: &str) -> Result<Loaded, super::LookupError> {
        let root = self.session.doc.parse_json_str(json)?;
        let kind = self.validator.kind_of(self.node(root)).ok();
        if let Some(kind) = kind {
            self.session.normalize(kind, root);
        }
        Ok(Loaded { root, kind })
    }

    /// The first entry of `to` that applies to a reference by name, and the object that it names.
    fn choose(
        &self,
        owner: Loaded,
        reference: &'static extensions::Reference,
        value: Id,
    ) -> Option<(&'static Candidate, Target)> {
        let root = self.node(owner.root);
        let parts = reference.parts(self.node(value))?;
        if parts.external.is_some() {
            return None;
        }
        let name = parts.name?;
        let holds = |to: &Candidate| to.applies_to(root, owner.kind.map(|kind| kind.shape));
        let to = reference.to.iter().find(|to| parts.kind.is_none_or(|kind| kind == to.kind) && holds(to))?;
        let namespace = parts.namespace.or(self.metadata(owner.root, "namespace")).unwrap_or(DEFAULT_NAMESPACE);
        let mut target = Target::new(self.validator, to.group, to.kind, namespace, name);
        target.version = to.version.map(str::to_owned).or(target.version);
        Some((to, target))
    }

    fn value(
        &self,
        owner: Loaded,
        reference: &'static extensions::Reference,
        id: Id,
        chain: &mut Chain,
    ) -> Result<String, Stop> {
        if let Some(known) =
            reference.parts(self.node(id)).and_then(|parts| parts.external).or(chain.done.get(&id).map(String::as_str))
        {
            return Ok(known.to_owned());
        }
        let no_target = || {
            let cause = "no entry of `to` applies, so the kind of the target is unknown".to_owned();
            Stop::Failed { state: State::NoTarget, blamed: None, cause }
        };
        let (to, target) = self.choose(owner, reference, id).ok_or_else(no_target)?;
        let failed = |state, cause: &str| Stop::Failed {
            state,
            blamed: Some(Box::new(target.clone())),
            cause: format!("{target} {cause}"),
        };
        if chain.open.contains(&id) || chain.open.len() >= MAX_CHAIN {
            return Err(failed(State::Cycle, "is part of a cycle of references"));
        }
        let fetched = self.fetched.get(&target).ok_or_else(|| Stop::Needs(Box::new(target.clone())))?;
        let object = fetched.ok_or_else(|| failed(State::NotFound, "was not found"))?;
        if let Some((condition, wanted)) =
            to.ready.iter().find(|(condition, wanted)| self.is_true(object, condition) != *wanted)
        {
            return Err(failed(
                State::NotReady,
                &format!("is not ready: {condition} is {}True", if *wanted { "not " } else { "" }),
            ));
        }
        chain.open.push(id);
        let value = fill(to.template.unwrap_or("{{value}}"), |name| {
            let paths = variable_paths(to, name);
            let found = paths.iter().find_map(|path| self.read_variable(object, path, chain).transpose());
            found
                .unwrap_or_else(|| Err(failed(State::MissingValue, &format!("has no {}", paths.join(" or ")))))
                .map_err(|stop| match stop {
                    Stop::Failed { state, blamed, cause }
                        if !blamed.as_ref().is_some_and(|blamed| blamed.is_same_object(&target)) =>
                    {
                        failed(state, &format!("has no {name}: {cause}"))
                    }
                    other => other,
                })
        })?;
        chain.open.pop();
        if value.len() > MAX_VALUE_BYTES {
            return Err(failed(State::MissingValue, "gives a value longer than the limit of 1 MiB"));
        }
        Ok(chain.done.entry(id).or_insert(value).clone())
    }

    fn is_true(&self, object: Loaded, condition: &str) -> bool {
        let mut conditions = follow(self.node(object.root), "status.conditions").into_iter().flat_map(Node::children);
        conditions.any(|entry| entry.get_str("type") == Some(condition) && entry.get_str("status") == Some("True"))
    }

    /// The scalar at `path`, or what the reference there resolves to.
    fn read_variable(&self, object: Loaded, path: &str, chain: &mut Chain) -> Result<Option<String>, Stop> {
        let Some(node) = follow(self.node(object.root), path) else {
            let implied = path == "metadata.namespace" && object.kind.is_some_and(|kind| kind.namespaced);
            return Ok(if implied { Some(DEFAULT_NAMESPACE.to_owned()) } else { None });
        };
        let text = match (object.kind.and_then(|kind| sites::declared(kind, path)), node.tag()) {
            (Some(reference), _) if sites::is_set(reference, node) => {
                return self.value(object, reference, node.id(), chain).map(Some);
            }
            (Some(_), _) | (_, Tag::List) => None,
            // Without the target's CRD, only an `external` can be made sense of.
            (None, Tag::Object) => node.get_str("external").map(str::to_owned),
            (None, _) => Some(node.as_str().map_or_else(|| node.to_go_json(), str::to_owned)),
        };
        Ok(text.filter(|text| !text.is_empty()))
    }
}

fn variable_paths(to: &Candidate, name: &str) -> Vec<String> {
    let declared = to.variables.iter().find(|(variable, _)| *variable == name).map(|(_, paths)| *paths);
    match declared {
        Some(paths) => paths.iter().map(|&path| path.to_owned()).collect(),
        None if name == "value" => to.fields.iter().map(|&path| path.to_owned()).collect(),
        None => vec![format!("spec.{name}"), format!("spec.{name}Ref"), format!("status.{name}")],
    }
}

/// A value that already starts with the segment before it is not doubled.
fn fill(mut template: &str, mut variable: impl FnMut(&str) -> Result<String, Stop>) -> Result<String, Stop> {
    let mut out = String::new();
    while let Some((before, rest)) = template.split_once("{{") {
        let name;
        (name, template) = rest.split_once("}}").unwrap_or((rest, ""));
        let value = variable(name.trim())?;
        let segment =
            before.strip_suffix('/').and_then(|path| path.rsplit('/').next()).filter(|segment| !segment.is_empty());
        out.extend([
            before,
            segment.and_then(|segment| value.strip_prefix(segment)?.strip_prefix('/')).unwrap_or(&value),
        ]);
    }
    Ok(out + template)
}
