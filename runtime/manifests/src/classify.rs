//! Whether a document is ours to judge, someone else's, or a slip for one of ours.

use std::collections::HashSet;

use crdc_core::Validator;
use crdc_core::builtin::Certainty;
use crdc_core::tooling::Kind;
use crdc_document::{Id, Node, Tag, closest};
use crdc_report::{Code, Diagnostic, Severity};

use super::policy::Policy;
use super::suggest::did_you_mean;

pub(super) const NOT_A_MANIFEST: &str = "not a Kubernetes object";
pub(super) const NO_CRD: &str = "no CRD for its kind is compiled in";
pub(super) const UNRECORDED: &str = "its API is not among those that were recorded";

pub(super) enum Class {
    Known(&'static Kind),
    Skipped(&'static str),
    /// Skipped, with a warning at this node.
    Suspect(&'static str, Id, Diagnostic),
    Refused(Id, Diagnostic),
}

pub struct Classifier<'a> {
    validator: &'a Validator,
    /// Of the CRDs.
    groups: HashSet<&'static str>,
}

impl<'a> Classifier<'a> {
    pub fn validator(&self) -> &'a Validator {
        self.validator
    }

    pub fn new(validator: &'a Validator) -> Self {
        let custom = validator.kinds().filter(|kind| kind.builtin.is_none());
        Self { validator, groups: custom.map(Kind::group).collect() }
    }

    /// For groups of which a CRD was left out, so that a kind which they seem to lack may well exist.
    pub fn doubting(mut self, groups: &[String]) -> Self {
        self.groups.retain(|known| !groups.iter().any(|group| group == known));
        self
    }

    /// The slip in an object's `apiVersion` or `kind`. A kind like no other of its group may only lack its CRD.
    pub fn objection(&self, object: Node<'_>) -> Option<Diagnostic> {
        match self.classify(object, &Policy::default()) {
            Class::Refused(_, problem) => problem.help.is_some().then_some(problem),
            Class::Known(_) | Class::Skipped(_) | Class::Suspect(..) => None,
        }
    }

    pub(super) fn classify(&self, object: Node<'_>, policy: &Policy) -> Class {
        let (api_version, kind) = type_of(object);
        if policy.rejected.contains(api_version, kind) {
            return refuse(object, "kind", Code::RejectedKind, "this kind is refused by --reject".to_owned(), None);
        }
        if policy.skipped.contains(api_version, kind) {
            return Class::Skipped("its kind matches --skip");
        }
        match self.validator.find(api_version, kind) {
            Some(known) => Class::Known(known),
            None if api_version.is_empty() || kind.is_empty() => self.untyped(object),
            None => self.absent_builtin(object, policy).unwrap_or_else(|| self.unknown(object, policy)),
        }
    }

    fn unknown(&self, object: Node<'_>, policy: &Policy) -> Class {
        if policy.ignore_missing_schemas {
            Class::Skipped(NO_CRD)
        } else if self.knows_group(type_of(object).0) {
            self.unknown_in_group(object)
        } else {
            self.foreign(object)
        }
    }

    /// A kind that seems to be one of Kubernetes' own, and that this release lacks.
    fn absent_builtin(&self, object: Node<'_>, policy: &Policy) -> Option<Class> {
        let (api_version, kind) = type_of(object);
        let absence = self.validator.absence(api_version, kind)?;
        match absence.certainty {
            _ if !has_metadata(object) => Some(Class::Skipped(NOT_A_MANIFEST)),
            Certainty::Unknown | Certainty::Unrecorded if policy.ignore_missing_schemas => None,
            Certainty::Unknown | Certainty::Removed => {
                Some(refuse(object, absence.field, Code::UnknownKind, absence.message, absence.help))
            }
            Certainty::Unrecorded => {
                let problem = Diagnostic::new(Severity::Warning, Code::UnknownKind, absence.field, &absence.message);
                Some(Class::Suspect(UNRECORDED, object.get(absence.field)?.id(), problem.with_help(absence.help)))
            }
        }
    }

    fn knows_group(&self, api_version: &str) -> bool {
        self.groups.contains(group_of(api_version))
    }

    /// What lacks `apiVersion` or `kind` is an error only if the other shows that it was meant for us.
    fn untyped(&self, object: Node<'_>) -> Class {
        let (api_version, kind) = type_of(object);
        if object.tag() == Tag::List && object.children().any(|item| self.knows_group(type_of(item).0)) {
            let help = "make these the items of a `kind: List`, or separate documents".to_owned();
            return refuse(
                object,
                "",
                Code::Syntax,
                "kubectl does not read a bare list of objects".to_owned(),
                Some(help),
            );
        }
        // kustomize's own files need no `apiVersion`, and Flux has a kind of the same name.
        if api_version.is_empty() && matches!(kind, "Kustomization" | "Component") && object.get("spec").is_none() {
            return Class::Skipped(NOT_A_MANIFEST);
        }
        let may_be = |known: &&Kind| known.builtin.is_none() || has_metadata(object);
        let is_served = || self.validator.kinds().filter(may_be).any(|known| known.api_version == api_version);
        let (missing, help) = match self.validator.named(kind).find(may_be) {
            Some(known) => ("apiVersion", Some(format!("did you mean `apiVersion: {}`?", known.api_version))),
            None if self.knows_group(api_version) || is_served() => ("kind", None),
            None => return Class::Skipped(NOT_A_MANIFEST),
        };
        refuse(object, missing, Code::UnknownKind, "Required value: must be a string".to_owned(), help)
    }

    fn unknown_in_group(&self, object: Node<'_>) -> Class {
        let (api_version, kind) = type_of(object);
        let group = group_of(api_version);
        let served = self.validator.named(kind).filter(|known| known.group() == group);
        let served: Vec<_> = served.map(|known| known.api_version).collect();
        if !served.is_empty() {
            let help = format!("it is served in {}", served.join(", "));
            let message = format!("{kind} is not served in {api_version:?}");
            return refuse(object, "apiVersion", Code::UnknownKind, message, Some(help));
        }
        let siblings = self.validator.kinds().filter(|known| known.group() == group).map(|known| known.kind);
        let elsewhere =
            || self.validator.named(kind).next().map(|known| format!("there is one in {}", known.api_version));
        let help = elsewhere().or_else(|| did_you_mean(kind, siblings));
        refuse(object, "kind", Code::UnknownKind, format!("the group {group} has no kind {kind:?}"), help)
    }

    /// Another group may well have a kind of the same name, so even a near miss is only a warning.
    fn foreign(&self, object: Node<'_>) -> Class {
        let (api_version, kind) = type_of(object);
        let Some(group) = closest(group_of(api_version), self.validator.named(kind).map(Kind::group)) else {
            return Class::Skipped(NO_CRD);
        };
        let message = format!("the group of {api_version:?} is unknown, so the object is skipped");
        let problem = Diagnostic::new(Severity::Warning, Code::UnknownKind, "apiVersion", &message);
        let node = object.get("apiVersion").unwrap_or(object).id();
        Class::Suspect(NO_CRD, node, problem.with_help(Some(format!("did you mean {group:?}?"))))
    }
}

fn refuse(object: Node<'_>, field: &str, code: Code, message: String, help: Option<String>) -> Class {
    let problem = Diagnostic::new(Severity::Error, code, field, &message).with_help(help);
    Class::Refused(object.get(field).unwrap_or(object).id(), problem)
}

/// Whether it is a tool's own file, which no cluster is sent.
pub fn is_local(object: Node<'_>) -> bool {
    let annotations = object.get("metadata").and_then(|metadata| metadata.get("annotations"));
    matches!(group_of(type_of(object).0), "kustomize.config.k8s.io" | "builtin" | "crdc")
        || annotations.and_then(|all| all.get_str("config.kubernetes.io/local-config")) == Some("true")
}

/// `apiVersion` and `kind`, each empty unless it is a string.
pub fn type_of(object: Node<'_>) -> (&str, &str) {
    (object.get_str("apiVersion").unwrap_or_default(), object.get_str("kind").unwrap_or_default())
}

/// Without it, `apiVersion: v1` or `kind: DaemonSet` is some other tool's: a chart, its values, or a kubeconfig.
fn has_metadata(object: Node<'_>) -> bool {
    object.get("metadata").is_some()
}

/// Empty for the core group. Else all of it if there is no slash, which catches a group whose version was forgotten.
pub fn group_of(api_version: &str) -> &str {
    if api_version == "v1" {
        return "";
    }
    api_version.split_once('/').map_or(api_version, |(group, _)| group)
}

pub fn metadata<'a>(object: Node<'a>, name: &str) -> &'a str {
    object.get("metadata").and_then(|metadata| metadata.get_str(name)).unwrap_or_default()
}
