//! What the macros call for a whole kind, written once so that it is compiled once.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use serde::{Deserialize, Deserializer};

use super::wire::fresh;
use super::{Fit, Json, Misfit, Unfit, Wire, WrongValues};
use crate::{Invalid, Validator};

/// One version of a CRD.
pub struct Definition {
    pub group: &'static str,
    pub version: &'static str,
    pub api_version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    pub name: &'static str,
    pub short_names: &'static [&'static str],
    /// The plain CRD, as JSON.
    pub crd: &'static str,
}

impl Definition {
    pub fn crd(&self) -> CustomResourceDefinition {
        serde_json::from_str(self.crd).expect("crdc checked this CRD")
    }

    /// This version's schema, from the JSON pointer `place` down.
    #[cfg(feature = "schemars")]
    pub fn schema(&self, place: &str) -> schemars::Schema {
        let mut crd: Json = serde_json::from_str(self.crd).unwrap_or_default();
        let mut versions = crd["spec"]["versions"].as_array_mut().into_iter().flatten();
        let version = versions.find(|version| version["name"] == self.version);
        let schema = version.and_then(|version| version["schema"]["openAPIV3Schema"].pointer_mut(place));
        schema.and_then(|schema| schema.take().try_into().ok()).unwrap_or_default()
    }
}

/// A kind's own struct.
pub trait Kinded: Wire {
    fn definition(&self) -> &'static Definition;
    fn validator(&self) -> &'static Validator;
    fn unfit(&self) -> &Unfit;
    fn unfit_mut(&mut self) -> &mut Unfit;
}

pub fn json(resource: &dyn Kinded) -> Vec<u8> {
    encode_resource(resource).to_string().into_bytes()
}

pub fn clear_resolved<T: Kinded + Default>(resource: &mut T) {
    let cleared =
        resource.validator().clear_resolved(&json(resource)).ok().and_then(|json| serde_json::from_str(&json).ok());
    if let Some(Ok(cleared)) = cleared.map(decode_kind) {
        *resource = cleared;
    }
}

pub fn deserialize<'de, D: Deserializer<'de>, T>(
    from: D,
    decode: fn(Json) -> Result<T, String>,
) -> Result<T, D::Error> {
    decode(Json::deserialize(from)?).map_err(serde::de::Error::custom)
}

pub fn decode_kind<T: Kinded + Default>(json: Json) -> Result<T, String> {
    let mut resource = T::default();
    decode_resource(&mut resource, json).map(|()| resource)
}

pub fn decode_boxed<T: Kinded + Default>(json: Json) -> Result<Box<T>, String> {
    decode_kind(json).map(Box::new)
}

/// An API version, a kind, and its decoder.
type Decoder<T> = (&'static str, &'static str, fn(Json) -> Result<T, String>);

pub fn decode_any<T>(json: Json, decoders: &[Decoder<T>]) -> Result<T, String> {
    let api_version = &json["apiVersion"];
    let kind = &json["kind"];
    match decoders.iter().find(|decoder| kind == decoder.1 && api_version == decoder.0) {
        Some((.., decode)) => decode(json),
        None => Err(format!("no kind {kind} is known in version {api_version}")),
    }
}

pub fn encode_resource(resource: &dyn Kinded) -> Json {
    let Definition { api_version, kind, .. } = resource.definition();
    let mut json = resource.unfit().restore(resource.write());
    json["apiVersion"] = Json::from(*api_version);
    json["kind"] = Json::from(*kind);
    json
}

/// Fails only for what is not an object of this kind. `resource` is a default one.
fn decode_resource(resource: &mut dyn Kinded, mut json: Json) -> Result<(), String> {
    let Definition { api_version, kind, .. } = resource.definition();
    let object = json.as_object_mut().ok_or_else(|| format!("expected a {kind}, which is an object"))?;
    for (key, expected) in [("apiVersion", api_version), ("kind", kind)] {
        if let Some(found) = object.remove(key).filter(|found| found != *expected) {
            return Err(format!("expected {key} {expected:?}, found {found}"));
        }
    }
    let mut fit = Fit::default();
    resource.read(&json, &mut fit);
    if !fit.is_exact() {
        *resource.unfit_mut() = Unfit::between(&json, &resource.write(), &fit);
    }
    Ok(())
}

/// A part decoded on its own has no side table, so a value that does not fit is an error.
pub fn decode_part<T: Wire + Default>(json: Json) -> Result<T, String> {
    let mut fit = Fit::default();
    let part: T = fresh(&json, &mut fit);
    if fit.has_made_up_values() { Err(misfits(&json, &part, &fit)) } else { Ok(part) }
}

fn misfits(json: &Json, part: &dyn Wire, fit: &Fit) -> String {
    let mut problems = Vec::new();
    for entry in Unfit::between(json, &part.write(), fit).iter() {
        match entry.misfit {
            Misfit::Missing => problems.push(format!("missing field `{}`", entry.path)),
            Misfit::Wrong if entry.path.is_empty() => problems.push("the value has the wrong type".to_owned()),
            Misfit::Wrong => problems.push(format!("unexpected value at `{}`", entry.path)),
            Misfit::Unknown | Misfit::Respelled => {}
        }
    }
    problems.join(", ")
}

pub fn ensure_fit(resource: &dyn Kinded) -> Result<(), WrongValues> {
    let values = resource.unfit().wrong_values_hidden_by(|| resource.write());
    if values.is_empty() { Ok(()) } else { Err(WrongValues { values }) }
}

pub fn named(name: String) -> meta::ObjectMeta {
    meta::ObjectMeta { name: Some(name), ..Default::default() }
}

impl From<Invalid> for meta::Status {
    fn from(invalid: Invalid) -> Self {
        let message = Some(invalid.to_string());
        let cause = |cause: crate::Cause| meta::StatusCause {
            field: Some(cause.field),
            reason: Some(cause.reason.as_str().to_owned()),
            message: Some(cause.message),
        };
        let causes = Some(invalid.causes.into_iter().map(cause).collect());
        let details = Some(meta::StatusDetails {
            group: Some(invalid.group),
            kind: Some(invalid.kind),
            name: Some(invalid.name),
            causes,
            ..Default::default()
        });
        Self {
            status: Some("Failure".to_owned()),
            code: Some(422),
            reason: Some("Invalid".to_owned()),
            message,
            details,
            ..Self::default()
        }
    }
}

#[cfg(feature = "kube")]
impl From<Invalid> for kube_core::Status {
    fn from(invalid: Invalid) -> Self {
        use kube_core::response::{StatusCause, StatusDetails};
        let status = Self::failure(&invalid.to_string(), "Invalid").with_code(422);
        let cause = |cause: crate::Cause| StatusCause {
            reason: cause.reason.as_str().to_owned(),
            message: cause.message,
            field: cause.field,
        };
        let Invalid { group, kind, name, causes } = invalid;
        let causes = causes.into_iter().map(cause).collect();
        status.with_details(StatusDetails { name, group, kind, uid: String::new(), causes, retry_after_seconds: 0 })
    }
}
