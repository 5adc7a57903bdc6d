//! What a validator answers.

use std::fmt;

/// The kind of a [`Cause`], as in a Kubernetes `Status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A value breaks a keyword or a rule.
    Invalid,
    /// A value has the wrong type or format.
    TypeInvalid,
    /// A field is missing.
    Required,
    /// A value is outside its `enum`.
    NotSupported,
    /// A string is too long.
    TooLong,
    /// A list or a map has too many entries.
    TooMany,
    /// A set or a map list repeats an item.
    Duplicate,
    /// A field may not be set, or changed.
    Forbidden,
    /// In a built-in kind, a name refers to nothing, as a mount without its volume does.
    NotFound,
}

impl Reason {
    /// The server's spelling, such as `FieldValueInvalid`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Invalid => "FieldValueInvalid",
            Self::TypeInvalid => "FieldValueTypeInvalid",
            Self::Required => "FieldValueRequired",
            Self::NotSupported => "FieldValueNotSupported",
            Self::TooLong => "FieldValueTooLong",
            Self::TooMany => "FieldValueTooMany",
            Self::Duplicate => "FieldValueDuplicate",
            Self::Forbidden => "FieldValueForbidden",
            Self::NotFound => "FieldValueNotFound",
        }
    }

    pub(crate) fn stops_rules(self) -> bool {
        matches!(self, Self::TypeInvalid | Self::Required | Self::NotSupported | Self::TooLong | Self::TooMany)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// The server's `field` for a cause that has none.
pub(crate) const NO_FIELD: &str = "<nil>";

/// One reason why an object is refused, in kube-apiserver's words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Cause {
    /// A path such as `spec.ports[0].name`, or `<nil>` where the server gives none.
    pub field: String,
    /// What kind of cause it is.
    pub reason: Reason,
    /// Such as `Required value`, without the field.
    pub message: String,
}

impl Cause {
    /// `value` is the offending value as the server prints it, for the reasons that show one. It may be empty.
    #[doc(hidden)]
    pub fn new(field: impl Into<String>, reason: Reason, value: impl fmt::Display, detail: &str) -> Self {
        Self::worded(field.into(), reason, &value.to_string(), &[detail])
    }

    /// The same, with the detail in pieces, so that the message is allocated once. It has room for a few more words.
    #[doc(hidden)]
    pub fn worded(field: String, reason: Reason, value: &str, detail: &[&str]) -> Self {
        const ROOM: usize = 64;
        let (opening, value) = match reason {
            Reason::Invalid | Reason::TypeInvalid => ("Invalid value", value),
            Reason::NotSupported => ("Unsupported value", value),
            Reason::TooMany => ("Too many", value),
            Reason::Duplicate => ("Duplicate value", value),
            Reason::NotFound => ("Not found", value),
            Reason::Required => ("Required value", ""),
            Reason::TooLong => ("Too long", ""),
            Reason::Forbidden => ("Forbidden", ""),
        };
        let detail_len: usize = detail.iter().map(|piece| piece.len()).sum();
        let mut message = String::with_capacity(value.len() + detail_len + ROOM);
        message.push_str(opening);
        if !value.is_empty() {
            message.push_str(": ");
            message.push_str(value);
        }
        if detail_len > 0 {
            message.push_str(": ");
            detail.iter().for_each(|piece| message.push_str(piece));
        }
        Self { field: if field.is_empty() { NO_FIELD.to_owned() } else { field }, reason, message }
    }

    #[doc(hidden)]
    pub fn invalid(field: impl Into<String>, value: impl fmt::Display, detail: &str) -> Self {
        Self::new(field, Reason::Invalid, value, detail)
    }

    /// In the server's usual sentence about a value.
    pub(crate) fn should(field: String, value: &str, path: &str, expectation: fmt::Arguments<'_>) -> Self {
        let mut cause = Self::worded(field, Reason::Invalid, value, &[path, " in body should "]);
        let _ = fmt::Write::write_fmt(&mut cause.message, expectation);
        cause
    }

    pub(crate) fn wordless(reason: Reason) -> Self {
        Self { field: String::new(), reason, message: String::new() }
    }

    /// Stands for those past the limit.
    #[doc(hidden)]
    pub fn unlisted(count: usize) -> Self {
        Self::new("", Reason::TooMany, count, "more causes are not listed")
    }

    /// Whether it is at the object's own labels or annotations.
    pub(crate) fn is_about_labels(&self) -> bool {
        self.field.starts_with("metadata.labels") || self.field.starts_with("metadata.annotations")
    }

    /// A request that cannot be decoded, for which the server has a message but no causes.
    pub(crate) fn malformed(field: &str, message: String) -> Self {
        Self { message, ..Self::invalid(field, "", "") }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.field != NO_FIELD {
            write!(f, "{}: ", self.field)?;
        }
        f.write_str(&self.message)
    }
}

/// An object that kube-apiserver, or an extension, refuses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invalid {
    /// Empty, like `kind` and `name`, if the input did not get that far.
    pub group: String,
    /// The object's `kind`.
    pub kind: String,
    /// The object's `metadata.name`.
    pub name: String,
    /// Sorted, and never empty. Past the first 1,000, a last one says how many more there are.
    pub causes: Vec<Cause>,
}

impl Invalid {
    /// For a request that cannot be decoded. For the tools, which are tied to this exact version.
    #[doc(hidden)]
    #[cold]
    pub fn malformed(field: &str, message: String) -> Self {
        Self::of(Cause::malformed(field, message))
    }

    /// For input that is not an object of a known kind.
    #[cold]
    pub(crate) fn of(cause: Cause) -> Self {
        Self { group: String::new(), kind: String::new(), name: String::new(), causes: vec![cause] }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind.as_str(), self.group.as_str()) {
            ("", _) => f.write_str("the object")?,
            (kind, "") => write!(f, "{kind} {:?}", self.name)?,
            (kind, group) => write!(f, "{kind}.{group} {:?}", self.name)?,
        }
        match self.causes.as_slice() {
            [only] => write!(f, " is invalid: {only}"),
            all => write!(f, " is invalid: [{}]", all.iter().map(Cause::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

impl std::error::Error for Invalid {}

/// The whole answer to a [`Request`](crate::Request).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The JSON that the server would store, pruned and defaulted, or why it would not.
    pub object: Result<String, Invalid>,
    /// Unknown and duplicate fields, changes marked `action: warn`, and deprecations.
    pub warnings: Vec<String>,
}
