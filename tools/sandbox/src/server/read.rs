//! Get and list.

use std::sync::Arc;

use crdc_core::tooling::Session;
use crdc_core::write::Part;
use crdc_core::{Cause, Reason};
use serde_json::{Value, json};

use super::kinds::list_kind;
use super::record::{Key, Record};
use super::selectors::Selection;
use super::view::{self, View};
use super::{Ask, Failure, State, scale};

/// Where a list starts.
struct Position {
    version: u64,
    /// The path of the object before its first one.
    last: String,
}

impl State {
    pub(super) fn find(&self, Ask { call, kind, .. }: Ask<'_>) -> Result<Arc<Record>, Failure> {
        self.store.get(&Key::new(kind, &call.namespace, &call.name)).ok_or_else(|| Failure::not_found(kind, &call.name))
    }

    pub(super) fn get(&self, ask: Ask<'_>) -> Result<String, Failure> {
        self.asked_version(ask)?;
        let record = self.find(ask)?;
        if ask.part == Part::Scale { scale::show(ask.kind, &record) } else { ask.view.show(ask.kind, &record) }
    }

    /// The `resourceVersion` of the query, which may not lie ahead.
    fn asked_version(&self, ask: Ask<'_>) -> Result<Option<u64>, Failure> {
        match ask.call.query.number("resourceVersion")? {
            Some(version) if version > self.store.version() => Err(Failure::too_new(version, self.store.version())),
            asked => Ok(asked),
        }
    }

    pub(super) fn list(&self, ask: Ask<'_>) -> Result<String, Failure> {
        let selection = Selection::of(ask)?;
        let Position { version, last } = self.position(ask)?;
        let expired = || Failure::expired(format!("the list at resourceVersion {version} is too old: start a new one"));
        let candidates =
            self.store.range_at(version, selection.resource, &selection.prefix, &last).ok_or_else(expired)?;
        // The server's cache, which answers for version 0, has no pages.
        let limit = ask
            .call
            .query
            .number("limit")?
            .filter(|&limit| limit > 0 && ask.call.query.get("resourceVersion") != Some("0"));
        let mut rest = candidates.iter();
        let page: Vec<_> = rest
            .by_ref()
            .filter(|record| selection.includes(record))
            .take(limit.unwrap_or(u64::MAX) as usize)
            .cloned()
            .collect();

        let mut metadata = json!({"resourceVersion": version.to_string()});
        if let Some(last) = page.last().filter(|_| rest.len() > 0) {
            metadata["continue"] = format!("{version}:{}", last.key.path).into();
            if selection.is_total() {
                metadata["remainingItemCount"] = rest.len().into();
            }
        }
        list_json(ask, &page, &metadata)
    }

    fn position(&self, ask: Ask<'_>) -> Result<Position, Failure> {
        let query = &ask.call.query;
        let asked = self.asked_version(ask)?;
        let matching = query.choice("ListOptions", "resourceVersionMatch", &["Exact", "NotOlderThan"])?;
        let is_exact = matching == Some("Exact");
        if matching.is_some() && (asked.is_none() || query.get("continue").is_some() || is_exact && asked == Some(0)) {
            let detail = "it needs a resourceVersion, which for Exact is not 0, and cannot go with continue";
            return Err(Failure::invalid_option(
                "ListOptions",
                Cause::new("resourceVersionMatch", Reason::Forbidden, "", detail),
            ));
        }
        let asked = asked.filter(|&version| version > 0);
        let Some(token) = query.get("continue") else {
            let is_pinned = is_exact || matching.is_none() && query.get("limit").is_some();
            return Ok(Position {
                version: asked.filter(|_| is_pinned).unwrap_or(self.store.version()),
                last: String::new(),
            });
        };
        let position = token.split_once(':').and_then(|(version, last)| Some((version.parse().ok()?, last)));
        match position {
            _ if asked.is_some() => {
                Err(Failure::bad_request("specifying resource version is not allowed when using continue"))
            }
            Some((version, last)) => Ok(Position { version, last: last.to_owned() }),
            None => Err(Failure::bad_request("the continue token is not valid")),
        }
    }
}

pub(super) fn list_json(ask: Ask<'_>, records: &[Arc<Record>], metadata: &Value) -> Result<String, Failure> {
    let items = records.iter().map(|record| item_json(ask, record)).collect::<Result<Vec<_>, _>>()?.join(",");
    let items = if records.is_empty() && ask.view == View::Metadata { "null".to_owned() } else { format!("[{items}]") };
    let mut metadata = metadata.clone();
    if ask.kind.builtin.is_none() && metadata.get("continue").is_none() {
        metadata["continue"] = "".into();
    }
    let [api_version, item_kind] = ask.view.type_of(ask.kind);
    let kind = if ask.view == View::Whole { list_kind(ask.kind) } else { format!("{item_kind}List") };
    let [api_version, kind] = [json!(api_version), json!(kind)];
    Ok(format!(r#"{{"apiVersion":{api_version},"kind":{kind},"metadata":{metadata},"items":{items}}}"#))
}

/// In a list, an object of a built-in kind does not say what it is.
fn item_json(Ask { kind, view, .. }: Ask<'_>, record: &Record) -> Result<String, Failure> {
    if kind.builtin.is_none() || view == View::Metadata {
        return view.show(kind, record);
    }
    Session::with(|session| {
        let item = view::load(session, kind, record)?;
        session.doc.retain(item, |member| !matches!(member.key(), "apiVersion" | "kind"));
        Ok(view.json(session, kind, item))
    })
}
