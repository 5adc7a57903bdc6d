//! The downward API: what a variable or a file can learn of its own pod.

use super::Judged;
use crate::faults::Faults;
use crate::formats::Format;
use crate::spot::Spot;

const FOR_VARIABLES: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

const FOR_FILES: &[&str] =
    &["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];

const RESOURCES: &[&str] = &[
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
];

pub(super) fn variable(Judged { new: source, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let path = source.at("fieldRef.fieldPath");
    // An old name for spec.nodeName.
    if path.text() != "spec.host" {
        field_path(path, FOR_VARIABLES, faults);
    }
    resource(source.at("resourceFieldRef.resource"), faults);
}

pub(super) fn volume_file(Judged { new: file, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    field_path(file.at("fieldRef.fieldPath"), FOR_FILES, faults);
    resource(file.at("resourceFieldRef.resource"), faults);
}

fn field_path(path: Spot<'_>, whole_fields: &'static [&'static str], faults: &mut Faults<'_, '_>) {
    let (key, format) = match path.text().strip_suffix("']").and_then(|rest| rest.split_once("['")) {
        Some(("metadata.labels", key)) => (key, Format::QualifiedName),
        Some(("metadata.annotations", key)) => (key, Format::AnnotationKey),
        _ => return faults.one_of(path, whole_fields),
    };
    for problem in format.text_problems(key, faults.release) {
        faults.invalid(path, &problem);
    }
}

fn resource(name: Spot<'_>, faults: &mut Faults<'_, '_>) {
    if !name.text().starts_with("limits.hugepages-") && !name.text().starts_with("requests.hugepages-") {
        faults.one_of(name, RESOURCES);
    }
}
