//! A server's `/openapi/v3` documents, condensed into the lines of a table.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crdc_core::Release;
use crdc_document::files;
use serde_json::{Map, Value};

use super::table::{self, FieldRow, KindRow, MergingRow, Row};

const HOW: &str = "save each API as `kubectl get --raw /openapi/v3/apis/apps/v1 > apps.json` does";

/// What requests hold that is no kind of its own.
const BODIES: [&str; 2] = ["autoscaling.v1.Scale", "meta.v1.DeleteOptions"];

/// The lines for every kind in these files and folders that is written in Go. Those of CRDs are left out.
pub(super) fn read(paths: &[PathBuf]) -> Result<BTreeSet<String>, String> {
    let mut lines = BTreeSet::new();
    for path in files::distinct(paths).map_err(|(path, error)| format!("{}: {error}", path.display()))? {
        let mut bytes = Vec::new();
        files::read(&path, &mut bytes).map_err(|error| format!("{}: {error}", path.display()))?;
        let document: Value =
            serde_json::from_slice(&bytes).map_err(|error| unfit(&path, &format!("not JSON: {error}")))?;
        if document.get("swagger").is_some() {
            return Err(unfit(&path, "this is OpenAPI v2, which lacks enums and defaults"));
        }
        if let Some(schemas) = document["components"]["schemas"].as_object() {
            Condenser { schemas, lines: &mut lines, met: HashSet::new(), waiting: Vec::new() }.run(&document["paths"]);
        }
    }
    match paths.first() {
        Some(path) if !lines.iter().any(|line| matches!(Row::parse(line), Some(Row::Kind(_)))) => {
            Err(unfit(path, "no OpenAPI v3 document of a built-in API is here"))
        }
        _ => Ok(lines),
    }
}

/// The text of a shipped `table`, with `release` recorded afresh from the documents in `folder`.
pub fn rerecord(table: &str, release: Release, folder: PathBuf) -> Result<String, String> {
    Ok(table::with_release(table, release, &read(&[folder])?))
}

fn unfit(path: &Path, why: &str) -> String {
    format!("{}: {why}; {HOW}", path.display())
}

/// Condenses one document.
struct Condenser<'a> {
    schemas: &'a Map<String, Value>,
    lines: &'a mut BTreeSet<String>,
    /// The structs that a kind leads to.
    met: HashSet<&'a str>,
    /// Those of them whose fields are not written yet.
    waiting: Vec<&'a str>,
}

impl<'a> Condenser<'a> {
    fn run(mut self, routes: &'a Value) {
        for route in routes.as_object().into_iter().flat_map(Map::keys) {
            self.kind(routes, route);
        }
        for name in self.schemas.keys().filter(|name| BODIES.contains(&short(name))) {
            self.named_form(name);
        }
        while let Some(name) = self.waiting.pop() {
            self.fields(name);
        }
    }

    /// A kind can be applied if its objects can be replaced, at a route that ends in `PLURAL/{name}`.
    fn kind(&mut self, routes: &'a Value, route: &str) -> Option<()> {
        let put = &routes[route]["put"];
        let (_, plural) = route.strip_suffix("/{name}")?.rsplit_once('/')?;
        let full_name = referent(&put["responses"]["200"]["content"]["application/json"]["schema"])?;
        // Only Go's generator gives metadata a default.
        self.schemas.get(full_name)?["properties"]["metadata"].get("default")?;
        let identity = &put["x-kubernetes-group-version-kind"];
        let version = identity["version"].as_str()?;
        let api_version = match identity["group"].as_str()? {
            "" => version.to_owned(),
            group => format!("{group}/{version}"),
        };
        let root = self.named_form(full_name);
        let namespaced = route.contains("/namespaces/{namespace}/");
        let mut subresources = vec!["status", "scale"];
        subresources.retain(|name| routes.get(format!("{route}/{name}")).is_some());
        let kind = identity["kind"].as_str()?;
        let subresources = &subresources.join(",");
        let row = KindRow { api_version: &api_version, kind, plural, namespaced, root, subresources };
        self.lines.insert(Row::Kind(row).line());
        Some(())
    }

    fn fields(&mut self, full_name: &'a str) {
        let schema = &self.schemas[full_name];
        let owner = short(full_name);
        if schema["x-kubernetes-map-type"] == "atomic" {
            self.lines.insert(Row::Atomic(owner).line());
        }
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let form = self.form(property);
            let default = property.get("default").filter(|value| !is_zero(value)).map(Value::to_string);
            self.lines.insert(Row::Field(FieldRow { owner, name, form: &form, default: default.as_deref() }).line());
            let ways = ["x-kubernetes-map-type", "x-kubernetes-patch-strategy"].map(|key| property[key].clone());
            let ways = &joined(&ways, ",");
            if !ways.is_empty() {
                let merge_key = property["x-kubernetes-patch-merge-key"].as_str();
                self.lines.insert(Row::Merging(MergingRow { owner, name, ways, merge_key }).line());
            }
        }
    }

    fn form(&mut self, schema: &'a Value) -> String {
        if let Some(name) = referent(schema) {
            return self.named_form(name).to_owned();
        }
        if let Some(members) = schema["enum"].as_array() {
            return format!("({})", joined(members, "|"));
        }
        if let Some(values) = schema.get("additionalProperties") {
            return format!("{{}}{}", self.form(values));
        }
        let Some(items) = schema.get("items") else { return scalar_form(schema).to_owned() };
        let keys = match schema["x-kubernetes-list-map-keys"].as_array() {
            Some(keys) => joined(keys, ","),
            None if schema["x-kubernetes-list-type"] == "set" => "=".to_owned(),
            None if schema.get("x-kubernetes-list-type").is_none() && merges(schema) => {
                schema["x-kubernetes-patch-merge-key"].as_str().unwrap_or("=").to_owned()
            }
            None => String::new(),
        };
        format!("[{keys}]{}", self.form(items))
    }

    fn named_form(&mut self, full_name: &'a str) -> &'a str {
        match self.schemas.get(full_name) {
            _ if full_name.ends_with(".resource.Quantity") => "quantity",
            _ if full_name.ends_with(".v1.MicroTime") => "micro-time",
            Some(schema) if schema.get("properties").is_some() => {
                if self.met.insert(full_name) {
                    self.waiting.push(full_name);
                }
                short(full_name)
            }
            Some(schema) => scalar_form(schema),
            None => "any",
        }
    }
}

/// A list with no type of its own is applied as it is patched.
fn merges(list: &Value) -> bool {
    list["x-kubernetes-patch-strategy"].as_str().is_some_and(|strategy| strategy.starts_with("merge"))
}

fn scalar_form(schema: &Value) -> &'static str {
    match (schema["type"].as_str(), schema["format"].as_str()) {
        (_, Some("int-or-string")) => "int-or-string",
        (Some("string"), Some("byte")) => "bytes",
        (Some("string"), Some("date-time")) => "time",
        (Some("string"), _) => "string",
        (Some("integer"), Some("int32")) => "int32",
        (Some("integer"), _) => "int64",
        (Some("number"), _) => "number",
        (Some("boolean"), _) => "bool",
        _ => "any",
    }
}

fn referent(schema: &Value) -> Option<&str> {
    let reference = schema.get("$ref").unwrap_or(&schema["allOf"][0]["$ref"]);
    reference.as_str()?.strip_prefix("#/components/schemas/")
}

/// `core.v1.Pod` for `io.k8s.api.core.v1.Pod`. Other projects' names stay whole, so that none takes Kubernetes' rules.
fn short(full_name: &str) -> &str {
    match full_name.rmatch_indices('.').nth(2) {
        Some((dot, _)) if full_name.starts_with("io.k8s.") => &full_name[dot + 1..],
        _ => full_name,
    }
}

/// Go's zero values stand as defaults even on required fields, where they would hide that one is missing.
fn is_zero(value: &Value) -> bool {
    value.is_null() || value == "" || value == 0 || value == false
}

fn joined(texts: &[Value], separator: &str) -> String {
    texts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(separator)
}
