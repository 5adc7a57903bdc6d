//! What a request is about, from its method and its URL alone.

use std::fmt;

use http::{Method, Uri};
use percent_encoding::percent_decode_str;

use super::Failure;

/// What a request does, as a Role names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is Kubernetes' own word")]
pub enum Verb {
    Get,
    List,
    Watch,
    Create,
    Update,
    Patch,
    Delete,
    DeleteCollection,
}

impl Verb {
    /// Whether it may change something.
    pub fn is_write(self) -> bool {
        !matches!(self, Self::Get | Self::List | Self::Watch)
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

pub(crate) enum Route {
    Objects(Call),
    /// Discovery and the like, with its path.
    Other(String),
}

/// A request about objects. What it does not name is empty.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub verb: Verb,
    pub api_version: String,
    pub namespace: String,
    pub plural: String,
    pub name: String,
    pub subresource: String,
    pub query: Query,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Query(Vec<(String, String)>);

impl Route {
    pub fn of(method: &Method, uri: &Uri) -> Result<Self, Failure> {
        let steps = uri.path().split('/').filter(|step| !step.is_empty());
        let steps: Vec<_> = steps.map(|step| percent_decode_str(step).decode_utf8_lossy()).collect();
        let steps: Vec<&str> = steps.iter().map(AsRef::as_ref).collect();
        let (api_version, rest) = match steps.as_slice() {
            ["api", version, rest @ ..] if !rest.is_empty() => ((*version).to_owned(), rest),
            ["apis", group, version, rest @ ..] if !rest.is_empty() => (format!("{group}/{version}"), rest),
            _ if method == Method::GET => return Ok(Self::Other(steps.join("/"))),
            _ => return Err(Failure::method_not_allowed()),
        };
        let (namespace, rest) = match rest {
            ["namespaces", _, "status" | "finalize"] => ("", rest),
            ["namespaces", namespace, rest @ ..] if !rest.is_empty() => (*namespace, rest),
            _ => ("", rest),
        };
        let step = |position: usize| rest.get(position).copied().unwrap_or_default().to_owned();
        let query = Query(form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).into_owned().collect());
        let verb = match (method, rest.len() > 1) {
            (&Method::GET, true) => Verb::Get,
            (&Method::GET, false) if query.is_set("watch") => Verb::Watch,
            (&Method::GET, false) => Verb::List,
            (&Method::POST, _) if rest.len() != 2 => Verb::Create,
            (&Method::PUT, true) => Verb::Update,
            (&Method::PATCH, true) => Verb::Patch,
            (&Method::DELETE, true) => Verb::Delete,
            (&Method::DELETE, false) => Verb::DeleteCollection,
            _ => return Err(Failure::method_not_allowed()),
        };
        let namespace = namespace.to_owned();
        Ok(Self::Objects(Call {
            verb,
            api_version,
            namespace,
            plural: step(0),
            name: step(1),
            subresource: step(2),
            query,
        }))
    }
}

impl Call {
    /// Empty for the core group.
    pub fn group(&self) -> &str {
        self.api_version.split_once('/').map_or("", |(group, _)| group)
    }
}

impl Query {
    /// `None` also if it is empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|pair| pair.0 == name).map(|pair| pair.1.as_str()).filter(|value| !value.is_empty())
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.0.iter().any(|pair| pair.0 == name && pair.1 != "0" && !pair.1.eq_ignore_ascii_case("false"))
    }

    pub fn number(&self, name: &str) -> Result<Option<u64>, Failure> {
        let parse =
            |text: &str| text.parse().map_err(|_| Failure::bad_request(format!("{name} must be a whole number")));
        self.get(name).map(parse).transpose()
    }

    /// One of `choices`, or nothing. `options` names the Go type that holds it.
    pub fn choice(&self, options: &str, name: &str, choices: &[&str]) -> Result<Option<&str>, Failure> {
        match self.get(name) {
            Some(value) if !choices.contains(&value) => Err(Failure::unsupported_option(options, name, value, choices)),
            chosen => Ok(chosen),
        }
    }
}
