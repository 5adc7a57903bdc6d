//! The parts of a built-in object that a server looks into and crdc does not, so that the report can name them.

use crdc_core::tooling::Kind;
use crdc_document::{Id, Node, path};
use crdc_report::{Code, Diagnostic, Severity};

const EXPRESSIONS: [&str; 3] = ["expression", "messageExpression", "valueExpression"];
/// The annotations whose JSON a server decodes and validates: the kind, and how their names start.
const JSON_ANNOTATIONS: [(&str, &str); 4] = [
    ("HorizontalPodAutoscaler", "autoscaling.alpha.kubernetes.io/"),
    ("Node", "scheduler.alpha.kubernetes.io/preferAvoidPods"),
    ("Node", "scheduler.alpha.kubernetes.io/taints"),
    ("Pod", "scheduler.alpha.kubernetes.io/tolerations"),
];

/// The first such part, and a note on it.
pub(super) fn note(kind: &Kind, object: Node<'_>) -> Option<(Id, Diagnostic)> {
    kind.builtin?;
    let (part, message) = match kind.group() {
        "admissionregistration.k8s.io" | "resource.k8s.io" => (
            object.descendants().find(|node| EXPRESSIONS.iter().any(|name| node.is_named(name)))?,
            "the types and functions in this object's CEL are not checked",
        ),
        "certificates.k8s.io" => (path::follow(object, "spec.request")?, "its signature is not checked"),
        _ => (annotation_in_json(kind, object)?, "the fields in this JSON are not checked"),
    };
    Some((
        part.id(),
        Diagnostic::new(Severity::Note, Code::RulesNotChecked, &path::dotted(part, Some(object.id())), message),
    ))
}

fn annotation_in_json<'a>(kind: &Kind, object: Node<'a>) -> Option<Node<'a>> {
    let is_json =
        |name: &str| JSON_ANNOTATIONS.iter().any(|&(owner, start)| owner == kind.kind && name.starts_with(start));
    path::follow(object, "metadata.annotations")?.children().find(|annotation| is_json(annotation.key()))
}
