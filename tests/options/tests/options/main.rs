//! The options for types, as an operator uses them.

mod applying;
mod customizing;
mod derived;
mod kubernetes;
mod sharing;
mod twins;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn fleet_json(spec: Value) -> Value {
    json!({"apiVersion": "ships.example.com/v1", "kind": "Fleet", "metadata": {"name": "a"}, "spec": spec})
}

/// A `Fleet` of any set, or its twin.
fn fleet<T: DeserializeOwned>(spec: Value) -> T {
    serde_json::from_value(fleet_json(spec)).unwrap()
}
