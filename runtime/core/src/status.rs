//! A refusal as the `Status` that the server would answer with.

use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;

use crate::{Cause, Invalid};

impl From<Invalid> for meta::Status {
    fn from(invalid: Invalid) -> Self {
        let message = Some(invalid.to_string());
        let cause = |cause: Cause| meta::StatusCause {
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
        let cause = |cause: Cause| StatusCause {
            reason: cause.reason.as_str().to_owned(),
            message: cause.message,
            field: cause.field,
        };
        let Invalid { group, kind, name, causes } = invalid;
        let causes = causes.into_iter().map(cause).collect();
        status.with_details(StatusDetails { name, group, kind, uid: String::new(), causes, retry_after_seconds: 0 })
    }
}
