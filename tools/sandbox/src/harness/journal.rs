//! What an operator has asked.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, RandomState};

use http::{Response, StatusCode};
use serde_json::Value;

use crate::server::route::Call;
use crate::server::{Payload, Verb};

/// One request about objects, and how it was answered. What it does not name is empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Request {
    /// What it does. An apply is a patch.
    pub verb: Verb,
    /// Such as `apps`.
    pub group: String,
    /// Such as `deployments`, or `deployments/status`.
    pub resource: String,
    /// That of the URL.
    pub namespace: String,
    /// That of the URL, which a create does not have.
    pub name: String,
    /// The HTTP status.
    pub code: u16,
    /// Why it was refused.
    pub message: String,
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.verb, self.resource)?;
        match (self.namespace.as_str(), self.name.as_str()) {
            ("", "") => {}
            ("", name) => write!(f, " {name}")?,
            (namespace, "") => write!(f, " in {namespace}")?,
            (namespace, name) => write!(f, " {namespace}/{name}")?,
        }
        if self.message.is_empty() { Ok(()) } else { write!(f, ": {} {}", self.code, self.message) }
    }
}

pub(super) struct Entry {
    pub request: Request,
    /// It changed something, or was refused in a way that calls for another try.
    pub is_activity: bool,
}

#[derive(Default)]
pub(super) struct Journal {
    pub entries: Vec<Entry>,
    /// How many of them an earlier `settle` has seen.
    pub settled: usize,
    /// A hash of the last answer to a write, by its URL. A write that changes nothing gets the same answer again.
    answers: HashMap<[String; 4], u64>,
    hasher: RandomState,
}

impl Journal {
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.entries.iter().map(|entry| &entry.request)
    }

    /// Returns whether it is activity.
    pub fn note(&mut self, call: &Call, response: &Response<Payload>) -> bool {
        let body: &[u8] = if let Payload::Whole(body) = response.body() { body } else { &[] };
        let code = response.status();
        let status: Value =
            if code.is_success() { Value::Null } else { serde_json::from_slice(body).unwrap_or_default() };
        let is_activity = counts(call) && self.is_news(call, code, body);
        let request = Request {
            verb: call.verb,
            group: call.group().to_owned(),
            resource: if call.subresource.is_empty() {
                call.plural.clone()
            } else {
                format!("{}/{}", call.plural, call.subresource)
            },
            namespace: call.namespace.clone(),
            name: call.name.clone(),
            code: code.as_u16(),
            message: status["message"].as_str().unwrap_or_default().to_owned(),
        };
        self.entries.push(Entry { request, is_activity });
        is_activity
    }

    fn is_news(&mut self, call: &Call, code: StatusCode, body: &[u8]) -> bool {
        match (call.verb, code) {
            // What is as it should be already is no failure.
            (Verb::Create, StatusCode::CONFLICT) | (Verb::Delete, StatusCode::NOT_FOUND) => false,
            (Verb::DeleteCollection, StatusCode::OK) => {
                serde_json::from_slice::<Value>(body).is_ok_and(|list| list["items"].get(0).is_some())
            }
            (Verb::Update | Verb::Patch | Verb::Delete, _) if code.is_success() => {
                let url = [&call.plural, &call.namespace, &call.name, &call.subresource].map(String::clone);
                let answer = self.hasher.hash_one(body);
                self.answers.insert(url, answer) != Some(answer)
            }
            _ => true,
        }
    }
}

/// An operator that is at rest may still renew its lease, and publish events.
fn counts(call: &Call) -> bool {
    let is_routine = matches!(
        (call.group(), call.plural.as_str()),
        ("" | "events.k8s.io", "events") | ("coordination.k8s.io", "leases")
    );
    call.verb.is_write() && !is_routine && call.query.get("dryRun").is_none()
}
