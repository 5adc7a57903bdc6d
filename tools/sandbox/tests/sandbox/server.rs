//! What the tests share: the kinds, and plain HTTP to a sandbox.

use std::sync::LazyLock;

use crdc_codegen::Config;
use crdc_core::Validator;
use crdc_sandbox::Sandbox;
use http_body_util::BodyExt;
use serde_json::Value;

pub const JSON: &str = "application/json";
pub const APPLY: &str = "application/apply-patch+yaml";
pub const MERGE: &str = "application/merge-patch+json";
pub const JSON_PATCH: &str = "application/json-patch+json";
pub const STRATEGIC: &str = "application/strategic-merge-patch+json";

pub fn validator() -> &'static Validator {
    const CRDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sandbox/fixtures/crds.yaml");
    const QUEUE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crds/queue.yaml");
    static LINKED: LazyLock<&Validator> = LazyLock::new(|| Config::new(CRDS).input(QUEUE).link().unwrap().validator);
    *LINKED
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub method: &'static str,
    pub url: String,
    pub content_type: &'static str,
    pub accept: &'static str,
    /// Null for none.
    pub body: Value,
}

#[derive(Debug)]
pub struct Answer {
    pub code: u16,
    /// For a watch, the list of its events.
    pub body: Value,
    pub warnings: Vec<String>,
}

impl Ask {
    pub fn new(method: &'static str, url: impl Into<String>, body: Value) -> Self {
        Self { method, url: url.into(), content_type: JSON, accept: JSON, body }
    }

    pub fn get(url: impl Into<String>) -> Self {
        Self::new("GET", url, Value::Null)
    }

    pub fn patch(url: impl Into<String>, content_type: &'static str, body: Value) -> Self {
        Self { content_type, ..Self::new("PATCH", url, body) }
    }

    pub async fn of(&self, sandbox: &Sandbox) -> Answer {
        self.until(sandbox, |_| false).await
    }

    /// A watch ends with the event for which `is_last` holds.
    pub async fn until(&self, sandbox: &Sandbox, is_last: impl Fn(&Value) -> bool) -> Answer {
        let body = if self.body.is_null() { Vec::new() } else { self.body.to_string().into_bytes() };
        let request = http::Request::builder().method(self.method).uri(&self.url).header("User-Agent", "agent/1");
        let request = request.header("Content-Type", self.content_type).header("Accept", self.accept);
        let (head, mut body) =
            sandbox.test_client().send(request.body(body.into()).unwrap()).await.unwrap().into_parts();
        let mut values = Vec::new();
        while let Some(frame) = body.frame().await {
            let value = serde_json::from_slice(&frame.unwrap().into_data().unwrap()).unwrap_or_default();
            let is_done = is_last(&value);
            values.push(value);
            if is_done {
                break;
            }
        }
        let is_watch = self.url.contains("watch=true") && head.status.is_success();
        let warnings = head.headers.get_all("Warning").iter().map(|text| text.to_str().unwrap().to_owned()).collect();
        Answer { code: head.status.as_u16(), body: if is_watch { values.into() } else { values.remove(0) }, warnings }
    }
}
