//! One of the two servers, whose answers lose all in which any two servers differ.

use std::collections::BTreeSet;

use crdc_sandbox::Sandbox;
use serde_json::{Value, json};

use super::story::{LAST, Story};
use crate::server::Ask;

/// What each server makes up for itself.
const ARBITRARY: [&str; 7] =
    ["clusterIP", "clusterIPs", "continue", "creationTimestamp", "deletionTimestamp", "nodePort", "time"];

pub struct Side<'a> {
    sandbox: &'a Sandbox,
    /// The versions and the UIDs that it has shown, in order. A story knows each by its position.
    versions: Vec<String>,
    uids: Vec<String>,
    pub last_message: String,
}

impl<'a> Side<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Self {
        Self { sandbox, versions: Vec::new(), uids: Vec::new(), last_message: String::new() }
    }

    /// The causes of a refusal count only if `is_custom`, since built-in kinds have crdc's own.
    pub async fn answer(&mut self, ask: &Ask, is_custom: bool) -> Value {
        let mut ask = ask.clone();
        for pointer in ["/metadata/resourceVersion", "/preconditions/resourceVersion"] {
            if let Some(version) = ask.body.pointer_mut(pointer) {
                *version = self.versions[version.as_u64().unwrap() as usize].as_str().into();
            }
        }
        let mut answer = ask.of(self.sandbox).await;
        self.last_message = answer.body["message"].as_str().unwrap_or_default().to_owned();
        if answer.body["kind"] == "Status" {
            let causes = answer.body["details"]["causes"].as_array().filter(|_| is_custom || answer.code == 409);
            let causes: BTreeSet<_> =
                causes.into_iter().flatten().map(|cause| format!("{} {}", cause["field"], cause["reason"])).collect();
            return json!({"code": answer.code, "reason": answer.body["reason"], "causes": causes});
        }
        if answer.body.get("items").is_some() {
            answer.body["metadata"] = json!({"has more": answer.body["metadata"]["continue"].as_str().is_some_and(|token| !token.is_empty())});
        }
        answer.warnings.retain(|warning| warning.contains("unknown field"));
        json!({"code": answer.code, "body": self.plain(answer.body), "warnings": answer.warnings})
    }

    pub async fn events(&mut self, story: &Story, since: &Value) -> Value {
        let url =
            format!("{}?watch=true&timeoutSeconds=5&resourceVersion={}", story.collection, since.as_str().unwrap());
        let events = Ask::get(url).until(self.sandbox, |event| event["object"]["metadata"]["name"] == LAST).await.body;
        self.plain(events)
    }

    fn plain(&mut self, value: Value) -> Value {
        match value {
            Value::Array(items) => items.into_iter().map(|item| self.plain(item)).collect(),
            Value::Object(members) => {
                members.into_iter().map(|(name, value)| (name.clone(), self.member(&name, value))).collect()
            }
            scalar => scalar,
        }
    }

    fn member(&mut self, name: &str, value: Value) -> Value {
        match (name, value) {
            (name, _) if ARBITRARY.contains(&name) => "any".into(),
            ("resourceVersion", Value::String(version)) => position(&mut self.versions, version),
            (name, Value::String(uid)) if name.ends_with("uid") => position(&mut self.uids, uid),
            ("managedFields", Value::Array(entries)) => {
                let mut entries: Vec<_> = entries.into_iter().map(|entry| self.plain(entry)).collect();
                entries.sort_by_key(Value::to_string);
                entries.into()
            }
            (_, value) => self.plain(value),
        }
    }
}

fn position(seen: &mut Vec<String>, text: String) -> Value {
    if !seen.contains(&text) {
        seen.push(text.clone());
    }
    seen.iter().position(|known| *known == text).into()
}
