//! Why a request gets an HTTP error and no review.

use http::StatusCode;

/// The label of a rejection in logs and metrics.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ground {
    Malformed,
    TooDeep,
    TooLarge,
    TooSlow,
    Overloaded,
    NoRoute,
    WrongMethod,
    Internal,
}

impl Ground {
    /// In the order of the variants.
    pub const LABELS: [&str; 8] =
        ["malformed", "too_deep", "too_large", "too_slow", "overloaded", "no_route", "wrong_method", "internal"];

    pub fn status(self) -> StatusCode {
        match self {
            Self::Malformed | Self::TooDeep => StatusCode::BAD_REQUEST,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
            Self::NoRoute => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// `message` is logged as well as sent, so it must quote nothing from the request.
    #[cold]
    pub fn because(self, message: impl Into<String>) -> Rejection {
        Rejection { ground: self, message: message.into() }
    }
}

pub(super) struct Rejection {
    pub ground: Ground,
    pub message: String,
}

impl Rejection {
    pub fn internal() -> Self {
        Ground::Internal.because("the validator failed on this request, which is a bug in crdc")
    }
}
