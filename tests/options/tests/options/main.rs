//! The options for types, as an operator uses them.

mod applying;
mod checked;
mod customizing;
mod derived;
mod kubernetes;
mod list_edits;
mod sharing;
mod twins;
mod versions;

use crdc_option_tests::voyages::ships_example_com::v1::Voyage;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn fleet_json(spec: Value) -> Value {
    json!({"apiVersion": "ships.example.com/v1", "kind": "Fleet", "metadata": {"name": "a"}, "spec": spec})
}

/// A `Fleet` of any set, or its twin.
fn fleet<T: DeserializeOwned>(spec: Value) -> T {
    serde_json::from_value(fleet_json(spec)).unwrap()
}

fn voyage(spec: Value) -> Voyage {
    serde_json::from_value(json!({"metadata": {"name": "a", "namespace": "sea"}, "spec": spec})).unwrap()
}
