//! Following references. Each target is fetched once, and each question is answered once.

use std::collections::HashMap;
use std::sync::Arc;

use crdc_document::path::follow;
use crdc_document::secret::HIDDEN;
use crdc_document::{Document, Id, Node};

use super::answer::{Answer, Attempt, Failure, MAX_CHAIN, Namespace, Need, Value};
use super::lookup::{Lookup, LookupError};
use super::outcome::{ResolveError, Resolved, State, Unresolved};
use super::permits::{GATEWAY_GROUP, GRANT_KIND, Permit, selects_namespaces};
use super::question::{Asked, Key, Meaning, Question, Selector, Wish};
use super::selection::Selection;
use super::sites::Literal;
use super::target::Target;
use crate::Validator;
use crate::kind::Kind;
use crate::session::Session;

struct Fetched {
    json: Arc<str>,
    root: Id,
    /// `None` if its CRD was not compiled.
    kind: Option<&'static Kind>,
}

enum Purpose<'a> {
    /// One object, for a controller. It stands for itself, if it has a name, whatever the look-up holds.
    One { identity: Option<Target>, json: &'a [u8] },
    /// Many objects, for a report. Look-ups are free, and Secrets' values are not handed out.
    Report,
}

pub(super) struct Resolver<'a> {
    validator: &'a Validator,
    purpose: Purpose<'a>,
    /// Holds the fetched objects.
    session: Session,
    fetched: HashMap<Target, Option<Fetched>>,
    /// The targets that each selection matches, by name.
    selected: HashMap<Selection, Vec<Target>>,
    answers: HashMap<Question, Answer>,
}

impl<'a> Resolver<'a> {
    pub fn for_one(validator: &'a Validator, identity: Option<Target>, json: &'a [u8]) -> Self {
        Self { purpose: Purpose::One { identity, json }, ..Self::for_report(validator) }
    }

    pub fn for_report(validator: &'a Validator) -> Self {
        Self {
            validator,
            purpose: Purpose::Report,
            session: Session::default(),
            fetched: HashMap::new(),
            selected: HashMap::new(),
            answers: HashMap::new(),
        }
    }

    pub fn held_bytes(&self) -> usize {
        self.session.doc.held_bytes()
    }

    pub async fn resolve(
        &mut self,
        references: Vec<Asked>,
        lookup: &impl Lookup,
    ) -> Result<Vec<Result<Resolved, Unresolved>>, ResolveError> {
        let mut outcomes = Vec::new();
        for asked in references {
            let questions = match &asked.wish {
                Wish::Named(Meaning::External(text)) => {
                    outcomes.push(self.present(&asked, None, Ok(Value::plain(text))));
                    continue;
                }
                Wish::Named(Meaning::NoTarget) => Err(Failure::no_target()),
                Wish::Named(Meaning::Asks(question)) => Ok(vec![question.clone()]),
                Wish::Selected(selector) => self.questions_of(selector, &asked.field, lookup).await?,
            };
            match questions {
                Err(failure) => outcomes.push(self.present(&asked, None, Err(failure))),
                Ok(questions) => {
                    for question in questions {
                        let outcome = self.answer(&question, &asked.field, lookup).await?;
                        // Such a target is mostly installed with its controller, and so is in no repository.
                        let is_unremarkable = asked.is_implied && asked.is_optional && outcome.is_err();
                        if !is_unremarkable {
                            outcomes.push(self.present(&asked, Some(question), outcome));
                        }
                    }
                }
            }
        }
        Ok(outcomes)
    }

    /// One for each target that a selector picks.
    async fn questions_of(
        &mut self,
        Selector { to, selection, takes_all, permit }: &Selector,
        field: &str,
        lookup: &impl Lookup,
    ) -> Result<Result<Vec<Question>, Failure>, ResolveError> {
        self.select(selection, field, lookup).await?;
        let picked = self.selected[selection].iter().take(if *takes_all { usize::MAX } else { 1 });
        let questions: Vec<_> = picked
            .map(|target| Question { to, target: target.clone(), key: Key::Undeclared, permit: permit.clone() })
            .collect();
        Ok(if questions.is_empty() { Err(Failure::no_match(selection)) } else { Ok(questions) })
    }

    async fn select(&mut self, selection: &Selection, field: &str, lookup: &impl Lookup) -> Result<(), ResolveError> {
        if self.selected.contains_key(selection) {
            return Ok(());
        }
        let listed = lookup.list(selection).await;
        listed.and_then(|listed| self.keep_matches(selection, listed)).map_err(|source| ResolveError::Lookup {
            field: field.to_owned(),
            target: Box::new(selection.among.clone()),
            source,
        })
    }

    /// Why the question may not be asked. Without a grant the target is not fetched, so nothing is learnt of it.
    async fn refusal(
        &mut self,
        question: &Question,
        field: &str,
        lookup: &impl Lookup,
    ) -> Result<Option<Failure>, ResolveError> {
        let target = &question.target;
        match &question.permit {
            None => Ok(None),
            Some(Permit::Grant(applicant)) => {
                let namespace = target.namespace.as_deref().unwrap_or_default();
                let grants = Selection::all(Target::new(self.validator, GATEWAY_GROUP, GRANT_KIND, namespace, ""));
                self.select(&grants, field, lookup).await?;
                let mut grants = self.selected[&grants].iter().filter_map(|grant| self.object(grant));
                let is_granted = grants.any(|grant| applicant.is_granted(grant, target));
                Ok((!is_granted).then(|| applicant.lacks_grant(target)))
            }
            Some(Permit::Listener(applicant, attachment)) => {
                let namespace = Target::new(self.validator, "", "Namespace", "", &applicant.namespace);
                self.fetch_for(field, target, lookup).await?;
                if self.object(target).is_some_and(selects_namespaces) {
                    self.fetch_for(field, &namespace, lookup).await?;
                }
                let check = |parent| attachment.check(applicant, target, parent, self.object(&namespace)).err();
                Ok(self.object(target).and_then(check))
            }
        }
    }

    /// `None` unless it has been fetched, and found.
    fn object(&self, target: &Target) -> Option<Node<'_>> {
        Some(self.session.doc.node(self.fetched.get(target)?.as_ref()?.root))
    }

    fn keep_matches(&mut self, selection: &Selection, listed: Vec<String>) -> Result<(), LookupError> {
        let mut doc = Document::new();
        let mut targets = Vec::new();
        for json in listed {
            doc.clear();
            let root = doc.parse_json_str(&json)?;
            let object = doc.node(root);
            if let Some(name) = follow(object, "metadata.name").and_then(Node::as_str)
                && selection.matches(object)
            {
                let target = Target { name: name.to_owned(), ..selection.among.clone() };
                if !matches!(self.fetched.get(&target), Some(Some(_))) {
                    let fetched = self.load(json)?;
                    self.fetched.insert(target.clone(), Some(fetched));
                }
                targets.push(target);
            }
        }
        targets.sort();
        self.selected.insert(selection.clone(), targets);
        Ok(())
    }

    /// Depth first, with a stack of its own, since a chain can be as long as the input.
    async fn answer(
        &mut self,
        first: &Question,
        field: &str,
        lookup: &impl Lookup,
    ) -> Result<Result<Value, Failure>, ResolveError> {
        let mut open = Vec::new();
        if !self.answers.contains_key(first) {
            self.open(first.clone(), &mut open);
        }
        while let Some(question) = open.last() {
            // Each link costs a request, so a chain that is already too long is not followed to its end.
            if open.len() > MAX_CHAIN && matches!(self.purpose, Purpose::One { .. }) {
                for abandoned in &open {
                    self.answers.remove(abandoned);
                }
                return Ok(Err(Failure::cycle(&first.target)));
            }
            if let Some(failure) = self.refusal(question, field, lookup).await? {
                self.answers.insert(question.clone(), Answer { outcome: Err(failure), links: 1 });
                open.pop();
                continue;
            }
            self.fetch_for(field, &question.target, lookup).await?;
            match self.attempt(question) {
                Ok(answer) => {
                    self.answers.insert(question.clone(), answer);
                    open.pop();
                }
                Err(Need::Answer(needed)) => self.open(*needed, &mut open),
                Err(Need::Object(needed)) => self.fetch_for(field, &needed, lookup).await?,
            }
        }
        Ok(self.answers[first].outcome.clone())
    }

    /// Until a question has its answer, whatever it leads to that asks it again is in a cycle.
    fn open(&mut self, question: Question, open: &mut Vec<Question>) {
        let meanwhile = Answer { outcome: Err(Failure::cycle(&question.target)), links: 0 };
        self.answers.insert(question.clone(), meanwhile);
        open.push(question);
    }

    async fn fetch_for(&mut self, field: &str, target: &Target, lookup: &impl Lookup) -> Result<(), ResolveError> {
        let failure =
            |source| ResolveError::Lookup { field: field.to_owned(), target: Box::new(target.clone()), source };
        self.fetch(target, lookup).await.map_err(failure)
    }

    async fn fetch(&mut self, target: &Target, lookup: &impl Lookup) -> Result<(), LookupError> {
        if self.fetched.contains_key(target) {
            return Ok(());
        }
        let json = match &self.purpose {
            Purpose::One { identity: Some(itself), json } if itself == target => {
                Some(String::from_utf8_lossy(json).into_owned())
            }
            _ => lookup.get(target).await?,
        };
        let fetched = json.map(|json| self.load(json)).transpose()?;
        self.fetched.insert(target.clone(), fetched);
        Ok(())
    }

    fn load(&mut self, json: String) -> Result<Fetched, LookupError> {
        let root = self.session.doc.parse_json_str(&json)?;
        let kind = self.validator.kind_of(self.session.doc.node(root)).ok();
        if let Some(kind) = kind {
            self.session.normalize(kind, root);
        }
        Ok(Fetched { json: json.into(), root, kind })
    }

    fn attempt(&self, question: &Question) -> Result<Answer, Need> {
        let Some(Fetched { root, kind, .. }) = self.fetched[&question.target] else {
            let failure = Failure::of(&question.target, State::NotFound, "was not found");
            return Ok(Answer { outcome: Err(failure), links: 1 });
        };
        let root = self.session.doc.node(root);
        let name = question.target.namespace.as_deref().unwrap_or_default();
        let wanted = Target::new(self.validator, "", "Namespace", "", name);
        let namespace = match self.fetched.get(&wanted) {
            None => Namespace::NotFetched(wanted),
            Some(None) => Namespace::NotFound,
            Some(Some(found)) => Namespace::Found(self.session.doc.node(found.root)),
        };
        Attempt { validator: self.validator, question, root, kind, namespace, answers: &self.answers, links_below: 0 }
            .run()
    }

    #[allow(clippy::result_large_err, reason = "both sides are public types of about one size")]
    fn present(
        &self,
        asked: &Asked,
        question: Option<Question>,
        outcome: Result<Value, Failure>,
    ) -> Result<Resolved, Unresolved> {
        let field = asked.field.clone();
        let is_optional = asked.is_optional;
        let is_weak = is_optional || question.as_ref().is_some_and(|question| question.to.is_weak());
        let awaits_readiness = !is_optional && question.as_ref().is_some_and(|it| it.to.awaits_readiness());
        let outcome = overruled(outcome, asked.overruled_by.as_ref(), question.as_ref());
        let key = question.as_ref().and_then(|question| question.key.name()).map(str::to_owned);
        let target = question.map(|question| question.target);
        let Value { text, binary, is_secret } = match outcome {
            Ok(value) if value.is_secret && matches!(self.purpose, Purpose::Report) => {
                Value { is_secret: true, ..Value::plain(HIDDEN) }
            }
            Ok(value) => value,
            Err(Failure { state, cause, .. }) => {
                return Err(Unresolved { field, target, key, state, cause, is_optional, is_weak, awaits_readiness });
            }
        };
        let fetched = target.as_ref().and_then(|target| self.fetched.get(target)?.as_ref());
        let fetched = fetched.map(|fetched| Arc::clone(&fetched.json));
        let place = asked.place.clone();
        Ok(Resolved {
            field,
            target,
            value: text.to_string(),
            key,
            is_weak,
            awaits_readiness,
            place,
            binary,
            is_secret,
            fetched,
        })
    }
}

/// The outcome of a reference whose target is there, but whose literal stays.
fn overruled(
    outcome: Result<Value, Failure>,
    literal: Option<&Literal>,
    question: Option<&Question>,
) -> Result<Value, Failure> {
    let is_there = outcome.as_ref().err().is_none_or(|failure| failure.state != State::NotFound);
    match literal.zip(question).filter(|_| is_there) {
        Some((Literal::Text(text), _)) => Ok(Value::plain(text)),
        Some((Literal::Other, question)) => {
            Err(Failure::of(&question.target, State::Found, "exists, but the literal stays"))
        }
        None => outcome,
    }
}
