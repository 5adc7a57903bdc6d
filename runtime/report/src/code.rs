//! The kinds of diagnostics.

use crdc_core::Reason;

/// The kind of a [`Diagnostic`](crate::Diagnostic).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Code {
    /// A [`Cause`](crdc_core::Cause), from the server's checks or from an extension.
    Cause(Reason),
    /// A field that the schema lacks.
    UnknownField,
    /// A kind or version that no CRD has, though it seems to be meant for one.
    UnknownKind,
    /// A kind that `--reject` names.
    RejectedKind,
    /// A key that is written twice in one mapping.
    DuplicateKey,
    /// Text that kubectl never reads.
    DroppedContent,
    /// A version that its CRD marks as deprecated.
    Deprecated,
    /// Some of the server's checks were not made, as when other problems kept the CEL rules from running.
    RulesNotChecked,
    /// Text that is not YAML or JSON, or that is past a limit.
    Syntax,
    /// A file that the system would not let the program read.
    Unreadable,
    /// A kind that has no schema, under `--require-schemas`.
    MissingSchema,
    /// A second object with one kind, namespace and name in a file.
    DuplicateObject,
    /// A variable that has no value, or that cannot be substituted.
    Variable,
    /// An object that is too large for the annotation into which client-side apply copies it.
    ClientSideApply,
    /// A manifest that cannot be merged into what the cluster holds, in the way that it is applied.
    Unappliable,
    /// An object that is too large for a request, or for etcd.
    TooLarge,
    /// An object without a namespace, whose old namesakes are all in other namespaces than the default one.
    UnpairedObject,
    /// A kustomization or a chart that does not build.
    Kustomize,
    /// An object cannot be brought to another version.
    Unconvertible,
    /// Something that the compiler or `crdc diff` found in a CRD, such as `refused` or the name of a lint.
    Definition(&'static str),
}

impl Code {
    /// As in reports, such as `FieldValueInvalid` or `unknown-field`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Cause(reason) => reason.as_str(),
            Self::UnknownField => "unknown-field",
            Self::UnknownKind => "unknown-kind",
            Self::RejectedKind => "rejected-kind",
            Self::DuplicateKey => "duplicate-key",
            Self::DroppedContent => "dropped-content",
            Self::Deprecated => "deprecated",
            Self::RulesNotChecked => "rules-not-checked",
            Self::Syntax => "syntax",
            Self::Unreadable => "unreadable",
            Self::MissingSchema => "missing-schema",
            Self::DuplicateObject => "duplicate-object",
            Self::Variable => "variable",
            Self::ClientSideApply => "client-side-apply",
            Self::Unappliable => "unappliable",
            Self::TooLarge => "too-large",
            Self::UnpairedObject => "unpaired-object",
            Self::Kustomize => "kustomize",
            Self::Unconvertible => "unconvertible",
            Self::Definition(name) => name,
        }
    }
}
