//! What the macros call for a whole kind, written once so that it is compiled once.

use crdc_core::support::Shape;
use crdc_core::support::{Document, Id};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::restored::Restored;
use super::{Blank, FieldError, Json, Struct, Unfit, View, Wire, decode, encode, into_document};
use crate::Validator;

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
    fn identity(&self) -> [(&'static str, &'static str); 2] {
        [("apiVersion", self.api_version), ("kind", self.kind)]
    }

    fn identity_views(&self) -> [(&'static str, View<'static>); 2] {
        self.identity().map(|(key, text)| (key, View::Text(text)))
    }

    pub(super) fn shape_in(&self, validator: &Validator) -> &'static Shape {
        validator.find(self.api_version, self.kind).expect("a kind is in its own validator").shape
    }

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
pub trait Kinded: Struct {
    fn definition(&self) -> &'static Definition;
    fn validator(&self) -> &'static Validator;
    fn object_meta(&self) -> &meta::ObjectMeta;
    fn unfit(&self) -> &Unfit;
    fn unfit_mut(&mut self) -> &mut Unfit;
}

pub fn json(resource: &dyn Kinded) -> Vec<u8> {
    serde_json::to_vec(&Whole(resource)).unwrap_or_default()
}

pub fn clear_resolved<T: Kinded + Blank>(resource: &mut T) {
    let cleared =
        resource.validator().clear_resolved(&json(resource)).ok().and_then(|json| serde_json::from_str(&json).ok());
    if let Some(cleared) = cleared {
        *resource = rebuilt(cleared);
    }
}

pub(super) fn root_shape(resource: &dyn Kinded) -> &'static Shape {
    resource.definition().shape_in(resource.validator())
}

/// `json` is known to be of this kind.
pub(super) fn decode_kind<T: Kinded + Blank>(mut json: Json) -> Result<T, FieldError> {
    let mut resource = T::blank();
    remove_identity(&mut json);
    let remainder = decode::read_json(&mut resource, json);
    keep_or_refuse(&mut resource, remainder)?;
    Ok(resource)
}

/// For JSON that a typed object gave. Whatever that could hold is carried over, even a NaN.
pub(super) fn rebuilt<T: Kinded + Blank>(mut json: Json) -> T {
    let mut resource = T::blank();
    remove_identity(&mut json);
    *resource.unfit_mut() = Unfit::of(decode::read_json(&mut resource, json).difference);
    resource
}

fn remove_identity(json: &mut Json) {
    if let Json::Object(members) = json {
        members.remove("apiVersion");
        members.remove("kind");
    }
}

pub fn decode_boxed<T: Kinded + Blank>(json: Json) -> Result<Box<T>, FieldError> {
    decode_kind(json).map(Box::new)
}

/// An API version, a kind, and its decoder.
type Decoder<T> = (&'static str, &'static str, fn(Json) -> Result<T, FieldError>);

pub fn deserialize_any<'de, D: Deserializer<'de>, T>(from: D, decoders: &[Decoder<T>]) -> Result<T, D::Error> {
    let json = Json::deserialize(from)?;
    let api_version = &json["apiVersion"];
    let kind = &json["kind"];
    match decoders.iter().find(|decoder| kind == decoder.1 && api_version == decoder.0) {
        Some((.., decode)) => decode(json).map_err(Error::custom),
        None => Err(Error::custom(format_args!("no kind {kind} is known in version {api_version}"))),
    }
}

/// A kind with its `apiVersion` and `kind`, and with what its fields could not hold.
struct Whole<'a>(&'a dyn Kinded);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.unfit().is_empty() {
            encode::write_struct(self.0, &self.0.definition().identity_views(), to)
        } else {
            restored(self.0).serialize(to)
        }
    }
}

fn restored(resource: &dyn Kinded) -> Restored<'_> {
    let identity = resource.definition().identity_views();
    Restored::of_kind(resource, &identity, resource.unfit().0.as_deref(), root_shape(resource))
}

pub fn serialize_kind<S: Serializer>(resource: &dyn Kinded, to: S) -> Result<S::Ok, S::Error> {
    Whole(resource).serialize(to)
}

pub fn serialize_part<S: Serializer>(part: &dyn Wire, to: S) -> Result<S::Ok, S::Error> {
    part.view().serialize(to)
}

pub fn encode_resource(resource: &dyn Kinded) -> Json {
    serde_json::to_value(Whole(resource)).unwrap_or_default()
}

/// Puts the whole object into a document, and returns its root.
pub(super) fn add_to(doc: &mut Document, resource: &dyn Kinded) -> Id {
    if !resource.unfit().is_empty() {
        return into_document::add_whole(doc, &restored(resource));
    }
    into_document::add_struct(doc, resource, &resource.definition().identity_views())
}

pub fn deserialize_kind<'de, D: Deserializer<'de>, T: Kinded + Blank>(from: D) -> Result<T, D::Error> {
    let mut resource = T::blank();
    let identity = resource.definition().identity();
    let remainder = decode::read(&mut resource, &identity, from)?;
    keep_or_refuse(&mut resource, remainder).map_err(Error::custom)?;
    Ok(resource)
}

fn keep_or_refuse(resource: &mut dyn Kinded, remainder: decode::Remainder) -> Result<(), FieldError> {
    if remainder.has_faults() {
        let causes = remainder.causes(Some(root_shape(resource)));
        if !causes.is_empty() {
            return Err(FieldError::of_object(resource.definition().kind, resource.object_meta(), causes));
        }
    }
    *resource.unfit_mut() = Unfit::of(remainder.difference);
    Ok(())
}

pub fn deserialize_part<'de, D: Deserializer<'de>, T: Wire + Blank>(from: D) -> Result<T, D::Error> {
    let mut part = T::blank();
    let remainder = decode::read(&mut part, &[], from)?;
    refuse_faults(&remainder).map_err(Error::custom)?;
    Ok(part)
}

/// A part on its own has no side table, so its unknown fields are dropped.
pub(super) fn refuse_faults(remainder: &decode::Remainder) -> Result<(), FieldError> {
    let causes = remainder.causes(None);
    if causes.is_empty() { Ok(()) } else { Err(FieldError::of_part(causes)) }
}

pub fn named(name: String) -> meta::ObjectMeta {
    meta::ObjectMeta { name: Some(name), ..Default::default() }
}
