//! What a client asks before it asks about objects: the groups, their resources, and the server's version.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crdc_core::tooling::Kind;
use http::header::CONTENT_TYPE;
use http::{HeaderValue, Response};
use serde_json::{Map, Value, json};

use super::admission::is_namespace;
use super::{Failure, Kinds, Payload};

pub(super) fn serve(kinds: &Kinds, path: &str) -> Result<String, Failure> {
    let steps: Vec<_> = path.split('/').collect();
    let answer = match steps.as_slice() {
        ["healthz" | "livez" | "readyz"] => return Ok("ok".to_owned()),
        ["version"] => version(kinds),
        ["api"] => json!({"kind": "APIVersions", "versions": ["v1"], "serverAddressByClientCIDRs": []}),
        ["apis"] => {
            json!({"kind": "APIGroupList", "apiVersion": "v1", "groups": groups(kinds).into_values().collect::<Value>()})
        }
        ["apis", name] => groups(kinds).remove(name).ok_or_else(Failure::no_route)?,
        ["api" | "apis", api_version @ ..] => resources(kinds, &api_version.join("/"))?,
        ["openapi", "v3"] => json!({"paths": openapi_index(kinds)}),
        ["openapi", "v3", "api" | "apis", api_version @ ..] => openapi(kinds, &api_version.join("/"))?,
        ["openapi" | "metrics" | "logs", ..] => return Err(Failure::not_modelled(format_args!("/{path}"))),
        _ => return Err(Failure::no_route()),
    };
    Ok(answer.to_string())
}

fn version(kinds: &Kinds) -> Value {
    json!({
        "major": "1", "minor": kinds.release.minor().to_string(), "gitVersion": format!("v{}.0+crdc", kinds.release),
        "gitCommit": "", "gitTreeState": "", "buildDate": "", "goVersion": "", "compiler": "", "platform": "",
    })
}

/// All but the core group, by their names.
fn groups(kinds: &Kinds) -> BTreeMap<&'static str, Value> {
    let mut versions = BTreeMap::<_, Vec<_>>::new();
    for kind in kinds.validator.kinds().filter(|kind| !kind.group().is_empty()) {
        versions.entry(kind.group()).or_default().push(kind.version());
    }
    let describe = |(group, mut versions): (&'static str, Vec<&str>)| {
        versions.sort_by_key(|&version| (Reverse(maturity(version)), version));
        versions.dedup();
        let versions: Vec<_> =
            versions.iter().map(|it| json!({"groupVersion": format!("{group}/{it}"), "version": it})).collect();
        (
            group,
            json!({"kind": "APIGroup", "apiVersion": "v1", "name": group, "preferredVersion": versions[0], "versions": versions}),
        )
    };
    versions.into_iter().map(describe).collect()
}

/// Higher for a version that clients prefer. `None` for a name that is not of Kubernetes' form.
fn maturity(version: &str) -> Option<(u8, u32, u32)> {
    let numbers = version.strip_prefix('v')?;
    let (stage, (major, minor)) = match (numbers.split_once("alpha"), numbers.split_once("beta")) {
        (Some(parts), _) => (0, parts),
        (_, Some(parts)) => (1, parts),
        _ => (2, (numbers, "0")),
    };
    Some((stage, major.parse().ok()?, minor.parse().ok()?))
}

fn served_in(kinds: &Kinds, api_version: &str) -> Result<Vec<&'static Kind>, Failure> {
    let served: Vec<_> = kinds.validator.kinds().filter(|kind| kind.api_version == api_version).collect();
    if served.is_empty() { Err(Failure::no_route()) } else { Ok(served) }
}

fn resources(kinds: &Kinds, api_version: &str) -> Result<Value, Failure> {
    let mut resources = Vec::new();
    for kind in served_in(kinds, api_version)? {
        let mut verbs = vec!["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];
        verbs.retain(|&verb| verb != "deletecollection" || !is_namespace(kind));
        let singular = Some(kind.serving.singular.to_owned()).filter(|name| !name.is_empty());
        resources.push(json!({
            "name": kind.plural, "singularName": singular.unwrap_or_else(|| kind.kind.to_lowercase()), "kind": kind.kind,
            "namespaced": kind.namespaced, "verbs": verbs, "shortNames": kind.serving.short_names,
            "categories": kind.serving.categories,
        }));
        let subresource = |name: &str, of_kind: &str| {
            json!({
                "name": format!("{}/{name}", kind.plural), "singularName": "", "kind": of_kind, "namespaced": kind.namespaced,
                "verbs": ["get", "patch", "update"],
            })
        };
        if kind.status {
            resources.push(subresource("status", kind.kind));
        }
        if kind.scale.is_some() {
            let mut scale = subresource("scale", "Scale");
            scale["group"] = "autoscaling".into();
            scale["version"] = "v1".into();
            resources.push(scale);
        }
    }
    Ok(json!({"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": api_version, "resources": resources}))
}

/// Such as `apis/apps/v1`.
pub(crate) fn root_of(kind: &Kind) -> String {
    format!("{}/{}", if kind.group().is_empty() { "api" } else { "apis" }, kind.api_version)
}

fn openapi_index(kinds: &Kinds) -> Map<String, Value> {
    let entry = |root: String| (root.clone(), json!({"serverRelativeURL": format!("/openapi/v3/{root}")}));
    kinds.validator.kinds().map(root_of).map(entry).collect()
}

/// No schemas, but what kubectl looks for: that the server validates fields, and which patches it takes.
fn openapi(kinds: &Kinds, api_version: &str) -> Result<Value, Failure> {
    let mut paths = Map::new();
    for kind in served_in(kinds, api_version)? {
        let mut content = json!({"application/apply-patch+yaml": {}, "application/json-patch+json": {}, "application/merge-patch+json": {}});
        if kind.builtin.is_some() {
            content["application/strategic-merge-patch+json"] = json!({});
        }
        let patch = json!({
            "parameters": [{"name": "fieldValidation", "in": "query", "schema": {"type": "string"}}],
            "requestBody": {"content": content},
            "x-kubernetes-group-version-kind": {"group": kind.group(), "version": kind.version(), "kind": kind.kind},
        });
        let scope = if kind.namespaced { "/namespaces/{namespace}" } else { "" };
        paths.insert(format!("/{}{scope}/{}/{{name}}", root_of(kind), kind.plural), json!({"patch": patch}));
    }
    let info = json!({"title": "Kubernetes", "version": kinds.release.to_string()});
    Ok(json!({"openapi": "3.0.0", "info": info, "paths": paths, "components": {"schemas": {}}}))
}

/// A document with no schemas, as protobuf. kubectl wants one for a `List`, and then leaves its items to the server.
pub(super) fn older_openapi() -> Response<Payload> {
    const VERSION_ALONE: &[u8] = b"\n\x032.0";
    let mut response = Response::new(Payload::Whole(VERSION_ALONE.into()));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/octet-stream"));
    response
}
