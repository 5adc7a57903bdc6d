//! Answering one question from its target, given the answers to those that the target's own references ask.

use std::collections::HashMap;
use std::sync::Arc;

use crdc_document::go::text::{decode_base64, quote};
use crdc_document::path::{follow, steps};
use crdc_document::{Node, Tag};

use super::outcome::State;
use super::question::{Key, Meaning, Question};
use super::selection::Selection;
use super::target::Target;
use super::{fallback, sites, template};
use crate::Validator;
use crate::extensions::NAMESPACE_PREFIX;
use crate::kind::Kind;
use crate::metadata::DEFAULT_NAMESPACE;

/// A longer chain of references is taken for a cycle.
pub(super) const MAX_CHAIN: usize = 100;
/// Templates can double a value at each link of a chain.
const MAX_VALUE_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Value {
    pub text: Arc<str>,
    /// The content of a key that is not UTF-8.
    pub binary: Option<Arc<[u8]>>,
    pub is_secret: bool,
}

impl Value {
    pub fn plain(text: &str) -> Self {
        Self { text: text.into(), binary: None, is_secret: false }
    }
}

#[derive(Clone)]
pub(super) struct Failure {
    pub state: State,
    /// The object that `cause` starts by naming.
    blamed: Option<Box<Target>>,
    /// Never quotes a value, which could be a Secret's.
    pub cause: String,
}

impl Failure {
    pub fn of(target: &Target, state: State, complaint: &str) -> Self {
        Self { state, blamed: Some(Box::new(target.clone())), cause: format!("{target} {complaint}") }
    }

    pub fn cycle(target: &Target) -> Self {
        Self::of(target, State::Cycle, "is part of a cycle of references")
    }

    pub fn no_match(selection: &Selection) -> Self {
        Self { state: State::NotFound, blamed: None, cause: format!("no {selection} was found") }
    }

    pub fn no_target() -> Self {
        let cause = "no entry of `to` applies, so the kind of the target is unknown".to_owned();
        Self { state: State::NoTarget, blamed: None, cause }
    }
}

pub(super) struct Answer {
    pub outcome: Result<Value, Failure>,
    /// The length of the longest chain of references that it rests on, its own included.
    pub links: usize,
}

/// What an attempt must wait for.
pub(super) enum Need {
    Answer(Box<Question>),
    Object(Box<Target>),
}

/// The Namespace that a target is in, which is fetched only if a path leads there.
pub(super) enum Namespace<'a> {
    NotFetched(Target),
    NotFound,
    Found(Node<'a>),
}

enum Stop {
    Needs(Need),
    Failed(Failure),
}

/// One attempt at an answer.
pub(super) struct Attempt<'a> {
    pub validator: &'a Validator,
    pub question: &'a Question,
    /// The target.
    pub root: Node<'a>,
    /// `None` if the target's CRD was not compiled.
    pub kind: Option<&'static Kind>,
    pub namespace: Namespace<'a>,
    pub answers: &'a HashMap<Question, Answer>,
    /// The longest chain below so far. It starts at 0.
    pub links_below: usize,
}

impl Attempt<'_> {
    pub fn run(mut self) -> Result<Answer, Need> {
        let outcome = match self.value() {
            Err(Stop::Needs(need)) => return Err(need),
            _ if self.links_below >= MAX_CHAIN => Err(Failure::cycle(&self.question.target)),
            Err(Stop::Failed(failure)) => Err(failure),
            Ok(value) => Ok(value),
        };
        Ok(Answer { outcome, links: self.links_below + 1 })
    }

    fn failed(&self, state: State, complaint: &str) -> Stop {
        Stop::Failed(Failure::of(&self.question.target, state, complaint))
    }

    fn value(&mut self) -> Result<Value, Stop> {
        if !sites::says_any(self.root, self.question.to.ready_if) {
            self.check_readiness()?;
        }
        if self.question.to.traits.is_opaque {
            return Err(self.failed(State::Found, "exists, but which of its fields is the value is not known"));
        }
        // A key must be there even if the template does not use it.
        let entry = match &self.question.key {
            Key::Undeclared => None,
            Key::Unset => return Err(self.failed(State::MissingValue, "is named without a key")),
            Key::Named(key) => Some(self.entry(key)?),
        };
        let Some(template) = self.question.to.template else {
            return entry.map_or_else(|| self.variable("value"), Ok);
        };
        let mut is_secret = false;
        let text = template::fill(template, |name| {
            let part = match &entry {
                Some(entry) if name == "value" => entry.clone(),
                _ => self.variable(name)?,
            };
            is_secret |= part.is_secret;
            Ok(part.text)
        })?;
        self.within_limit(&text, is_secret)
    }

    fn check_readiness(&self) -> Result<(), Stop> {
        for &(name, wanted) in self.question.to.ready {
            let mut conditions = follow(self.root, "status.conditions").into_iter().flat_map(Node::children);
            let holding =
                conditions.find(|it| it.get_str("type") == Some(name) && it.get_str("status") == Some("True"));
            let complaint = match holding {
                None if wanted => format!("{name} is not True"),
                Some(_) if !wanted => format!("{name} is True"),
                Some(condition) if let Some([seen, now]) = self.staleness(condition) => {
                    format!("{name} is about generation {seen}, not {now}")
                }
                _ => continue,
            };
            return Err(self.failed(State::NotReady, &format!("is not ready: {complaint}")));
        }
        Ok(())
    }

    /// The generation that a condition is about and the target's, if that is a later one.
    fn staleness(&self, condition: Node<'_>) -> Option<[i64; 2]> {
        let seen =
            condition.get("observedGeneration").or_else(|| follow(self.root, "status.observedGeneration"))?.as_i64()?;
        let now = follow(self.root, "metadata.generation")?.as_i64()?;
        (seen < now && !self.question.to.traits.accepts_stale).then_some([seen, now])
    }

    /// The content of `key`, in the first of the target's maps that has it. It may be empty.
    fn entry(&self, key: &str) -> Result<Value, Stop> {
        let target = &self.question.target;
        for &map in self.question.to.fields {
            let Some(text) = follow(self.root, map).and_then(|map| map.find(key)).and_then(scalar) else { continue };
            let is_secret = is_secret(target, map);
            if !is_base64(target, map) {
                return Ok(Value { is_secret, ..Value::plain(&text) });
            }
            let mut bytes = Vec::new();
            if decode_base64(&text, *b"+/", |decoded| bytes.extend_from_slice(decoded)).is_err() {
                return Err(self.failed(State::MissingValue, &format!("has a key {} that is not base64", quote(key))));
            }
            let text = String::from_utf8_lossy(&bytes).into();
            let binary = if str::from_utf8(&bytes).is_ok() { None } else { Some(bytes.into()) };
            return Ok(Value { text, binary, is_secret });
        }
        Err(self.failed(State::MissingValue, &format!("has no key {}", quote(key))))
    }

    /// The value at the first of the variable's paths that has one.
    fn variable(&mut self, name: &str) -> Result<Value, Stop> {
        let paths = self.paths_of(name);
        for path in &paths {
            match self.read(path) {
                Ok(None) => {}
                Ok(Some(value)) => return Ok(value),
                Err(Stop::Failed(below)) if !self.is_blamed_in(&below) => {
                    return Err(self.failed(below.state, &format!("has no {name}: {}", below.cause)));
                }
                Err(stop) => return Err(stop),
            }
        }
        match self.question.to.fallback {
            Some(template) if name == "value" => self.build(template),
            _ => Err(self.failed(State::MissingValue, &format!("has no {}", paths.join(" or ")))),
        }
    }

    /// Fills the `fallback`, which the compiler keeps free of `{{value}}`.
    fn build(&mut self, template: &str) -> Result<Value, Stop> {
        let mut is_secret = false;
        let text = fallback::fill(template, |name| {
            let part = self.variable(name)?;
            is_secret |= part.is_secret;
            Ok(part.text.to_string())
        })?;
        self.within_limit(&text, is_secret)
    }

    fn within_limit(&self, text: &str, is_secret: bool) -> Result<Value, Stop> {
        if text.len() > MAX_VALUE_BYTES {
            return Err(self.failed(State::MissingValue, "gives a value longer than the limit of 1 MiB"));
        }
        Ok(Value { is_secret, ..Value::plain(text) })
    }

    fn is_blamed_in(&self, failure: &Failure) -> bool {
        failure.blamed.as_ref().is_some_and(|blamed| blamed.is_same_object(&self.question.target))
    }

    fn paths_of(&self, name: &str) -> Vec<String> {
        let to = self.question.to;
        match to.variables.iter().find(|(variable, _)| *variable == name) {
            Some((_, paths)) => paths.iter().map(|&path| path.to_owned()).collect(),
            None if name == "value" => to.fields.iter().map(|&path| path.to_owned()).collect(),
            None => vec![format!("spec.{name}"), format!("spec.{name}Ref"), format!("status.{name}")],
        }
    }

    /// The scalar at `path`, or what the reference there resolves to.
    fn read(&mut self, path: &str) -> Result<Option<Value>, Stop> {
        if let Some(path) = path.strip_prefix(NAMESPACE_PREFIX) {
            return self.read_namespace(path);
        }
        let Some(node) = follow(self.root, path) else {
            let is_implied = path == "metadata.namespace" && self.kind.is_some_and(|kind| kind.namespaced);
            return Ok(if is_implied { Some(Value::plain(DEFAULT_NAMESPACE)) } else { None });
        };
        if let Some(kind) = self.kind
            && let Some(reference) = sites::declared(kind, path)
        {
            if !sites::is_set(reference, node) {
                return Ok(None);
            }
            return self.follow_reference(Meaning::of(self.validator, kind, self.root, reference, node)).map(Some);
        }
        // Without the target's CRD, only an `external` can be made sense of.
        let text = if node.tag() == Tag::Object { node.get_str("external").map(str::to_owned) } else { scalar(node) };
        match text.as_deref() {
            None | Some("") => Ok(None),
            Some(text) => Ok(Some(Value { is_secret: is_secret(&self.question.target, path), ..Value::plain(text) })),
        }
    }

    /// A Namespace that is not found has only its name, unless it is `default`: every cluster has that one, so its
    /// absence from a set of manifests says nothing about it.
    fn read_namespace(&self, path: &str) -> Result<Option<Value>, Stop> {
        let Some(name) = self.question.target.namespace.as_deref() else { return Ok(None) };
        let text = match &self.namespace {
            Namespace::NotFetched(wanted) => return Err(Stop::Needs(Need::Object(Box::new(wanted.clone())))),
            Namespace::Found(namespace) => follow(*namespace, path).and_then(Node::as_str),
            Namespace::NotFound if path == "metadata.name" && name != DEFAULT_NAMESPACE => Some(name),
            Namespace::NotFound => None,
        };
        Ok(text.filter(|text| !text.is_empty()).map(Value::plain))
    }

    fn follow_reference(&mut self, meaning: Meaning) -> Result<Value, Stop> {
        match meaning {
            Meaning::External(text) => Ok(Value::plain(&text)),
            Meaning::NoTarget => Err(Stop::Failed(Failure::no_target())),
            Meaning::Asks(question) => {
                let Some(answer) = self.answers.get(&question) else {
                    return Err(Stop::Needs(Need::Answer(Box::new(question))));
                };
                self.links_below = self.links_below.max(answer.links);
                answer.outcome.clone().map_err(Stop::Failed)
            }
        }
    }
}

fn scalar(node: Node<'_>) -> Option<String> {
    match node.tag() {
        Tag::Null | Tag::List | Tag::Object => None,
        _ => Some(node.as_str().map_or_else(|| node.to_go_json(), str::to_owned)),
    }
}

fn is_base64(target: &Target, map: &str) -> bool {
    target.group.is_empty() && matches!((target.kind.as_str(), map), ("Secret", "data") | ("ConfigMap", "binaryData"))
}

/// All of a Secret but its type and metadata. Annotations count too, as `kubectl apply` copies the data into one.
fn is_secret(target: &Target, path: &str) -> bool {
    let mut steps = steps(path);
    target.is_secret()
        && match steps.next() {
            Some("metadata") => steps.next() == Some("annotations"),
            Some("type") => false,
            _ => true,
        }
}
