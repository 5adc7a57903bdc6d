//! The types that many CRDs declare alike.

use std::fmt;

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use k8s_openapi::apimachinery::pkg::util::intstr;

use super::Blank;

/// `x-kubernetes-int-or-string`. Unlike k8s-openapi's, it holds every integer that the server does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum IntOrString {
    /// Such as a port's number.
    Int(i64),
    /// Such as a port's name, or `25%`.
    String(String),
}

crate::serde_by_wire!(IntOrString);

impl fmt::Display for IntOrString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(int) => int.fmt(f),
            Self::String(text) => text.fmt(f),
        }
    }
}

impl From<i64> for IntOrString {
    fn from(int: i64) -> Self {
        Self::Int(int)
    }
}

impl From<&str> for IntOrString {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl From<String> for IntOrString {
    fn from(text: String) -> Self {
        Self::String(text)
    }
}

impl From<intstr::IntOrString> for IntOrString {
    fn from(value: intstr::IntOrString) -> Self {
        match value {
            intstr::IntOrString::Int(int) => Self::Int(int.into()),
            intstr::IntOrString::String(text) => Self::String(text),
        }
    }
}

impl From<Quantity> for IntOrString {
    fn from(quantity: Quantity) -> Self {
        Self::String(quantity.0)
    }
}

impl From<IntOrString> for Quantity {
    fn from(value: IntOrString) -> Self {
        Self(value.to_string())
    }
}

impl TryFrom<IntOrString> for intstr::IntOrString {
    type Error = std::num::TryFromIntError;

    fn try_from(value: IntOrString) -> Result<Self, Self::Error> {
        match value {
            IntOrString::Int(int) => int.try_into().map(Self::Int),
            IntOrString::String(text) => Ok(Self::String(text)),
        }
    }
}

/// Kubernetes' standard condition. Unlike k8s-openapi's, it keeps the spelling of its time.
///
/// Generated structs hold it, so like them it can be written as a literal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    /// Such as `Ready`.
    pub r#type: String,
    /// Whether the condition holds.
    pub status: ConditionStatus,
    /// Why it last changed, as one word in CamelCase.
    pub reason: String,
    /// Why it last changed, for people.
    pub message: String,
    /// RFC 3339.
    pub last_transition_time: String,
    /// The object's `metadata.generation` when the condition was set.
    pub observed_generation: Option<i64>,
}

crate::wire_object!(
    Condition,
    required last_transition_time = "lastTransitionTime",
    required message = "message",
    optional observed_generation = "observedGeneration",
    required reason = "reason",
    required status = "status",
    required r#type = "type"
);
crate::serde_by_wire!(Condition);

impl Blank for Condition {
    fn blank() -> Self {
        Self::new("", ConditionStatus::blank(), "", "")
    }
}

/// Whether a [`Condition`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConditionStatus {
    /// It holds.
    True,
    /// It does not hold.
    False,
    /// The controller cannot tell.
    Unknown,
    /// Any other text.
    Unrecognized(String),
}

crate::wire_enum!(ConditionStatus, True = "True", False = "False", Unknown = "Unknown");

/// A CRD's own form of condition may leave its status out.
impl Blank for ConditionStatus {
    fn blank() -> Self {
        Self::Unknown
    }
}

impl From<meta::Condition> for Condition {
    fn from(condition: meta::Condition) -> Self {
        let meta::Condition { type_, status, reason, message, last_transition_time, observed_generation } = condition;
        let last_transition_time = last_transition_time.0.to_string();
        Self {
            r#type: type_,
            status: status.as_str().into(),
            reason,
            message,
            last_transition_time,
            observed_generation,
        }
    }
}

/// Fails if the time is not one.
impl TryFrom<Condition> for meta::Condition {
    type Error = k8s_openapi::jiff::Error;

    fn try_from(condition: Condition) -> Result<Self, Self::Error> {
        let Condition { r#type, status, reason, message, last_transition_time, observed_generation } = condition;
        let last_transition_time = meta::Time(last_transition_time.parse()?);
        Ok(Self {
            type_: r#type,
            status: status.to_string(),
            reason,
            message,
            last_transition_time,
            observed_generation,
        })
    }
}

#[cfg(feature = "schemars")]
mod schemas {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

    impl JsonSchema for super::IntOrString {
        fn inline_schema() -> bool {
            true
        }

        fn schema_name() -> Cow<'static, str> {
            "IntOrString".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({"x-kubernetes-int-or-string": true})
        }
    }

    impl JsonSchema for super::Condition {
        fn schema_name() -> Cow<'static, str> {
            "Condition".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({
                "type": "object",
                "required": ["lastTransitionTime", "message", "reason", "status", "type"],
                "properties": {
                    "lastTransitionTime": {"type": "string", "format": "date-time"},
                    "message": {"type": "string"},
                    "observedGeneration": {"type": "integer", "format": "int64"},
                    "reason": {"type": "string"},
                    "status": {"type": "string", "enum": ["True", "False", "Unknown"]},
                    "type": {"type": "string"},
                },
            })
        }
    }
}
