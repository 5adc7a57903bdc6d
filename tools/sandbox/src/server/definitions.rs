//! The CRDs as objects. They are installed from the start, and an operator may only install them again.

use crdc_core::tooling::Kind;
use crdc_core::write::Part;
use crdc_document::{Document, Id, Numbers};
use serde_json::{Value, json};

use super::record::Key;
use super::route::Verb;
use super::{Failure, State, time_in};

pub(super) fn is_definition(kind: &Kind) -> bool {
    kind.builtin.is_some() && kind.kind == "CustomResourceDefinition"
}

pub(super) fn refusal() -> Failure {
    Failure::not_modelled("adding, changing or deleting a CRD, since it has the kinds that it was started with")
}

/// Whether a write that is admitted leaves the served kinds as they are. A create of one that is there fails later.
pub(super) fn changes_nothing(doc: &Document, object: Id, live: Option<Id>, is_stored: bool) -> bool {
    match (doc.at(object, "spec"), live.and_then(|live| doc.at(live, "spec"))) {
        (Some(new), Some(old)) => new.equals(old, Numbers::ByValue),
        _ => is_stored,
    }
}

impl State {
    /// They are stored only once somebody looks, since they are large.
    pub(super) fn add_definitions(&mut self, kind: &'static Kind) {
        for json in std::mem::take(&mut self.manifests) {
            let crd: Value = serde_json::from_str(json).unwrap_or_default();
            let Some(name) = crd["metadata"]["name"].as_str() else { continue };
            self.is_installing = true;
            self.act(Verb::Create, kind, Part::Object, &Key::new(kind, "", ""), &crd);
            let operation = json!([{"op": "add", "path": "/status", "value": established(&crd)}]);
            self.act(Verb::Patch, kind, Part::Status, &Key::new(kind, "", name), &operation);
            self.is_installing = false;
        }
    }
}

fn established(crd: &Value) -> Value {
    let condition =
        |name, reason| json!({"type": name, "status": "True", "reason": reason, "lastTransitionTime": time_in(0)});
    let versions = crd["spec"]["versions"].as_array().into_iter().flatten();
    let stored: Vec<_> =
        versions.filter(|version| version["storage"] == true).map(|version| &version["name"]).collect();
    let conditions = [condition("NamesAccepted", "NoConflicts"), condition("Established", "InitialNamesAccepted")];
    json!({"acceptedNames": crd["spec"]["names"], "conditions": conditions, "storedVersions": stored})
}
