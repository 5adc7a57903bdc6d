//! The downward API: what a variable or a file can learn of its own pod.

use crdc_core::go::quantity::Quantity;

use crate::faults::Faults;
use crate::formats::Format;
use crate::rules::Judged;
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

const CPU_UNITS: &[&str] = &["1m", "1"];
const BYTE_UNITS: &[&str] = &["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];

pub(crate) fn variable(Judged { new: source, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let path = source.at("fieldRef.fieldPath");
    // An old name for spec.nodeName.
    if path.text() != "spec.host" {
        field_path(path, FOR_VARIABLES, faults);
    }
    resource(source.get("resourceFieldRef"), faults);
}

pub(crate) fn volume_file(Judged { new: file, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    field_path(file.at("fieldRef.fieldPath"), FOR_FILES, faults);
    resource(file.get("resourceFieldRef"), faults);
}

fn field_path(path: Spot<'_>, whole_fields: &'static [&'static str], faults: &mut Faults<'_, '_>) {
    let (key, format) = match path.text().strip_suffix("']").and_then(|rest| rest.split_once("['")) {
        Some(("metadata.labels", key)) => (key, Format::QualifiedName),
        Some(("metadata.annotations", key)) => (key, Format::AnnotationKey),
        _ => return faults.one_of(path, whole_fields),
    };
    faults.text_format(path, key, format);
}

fn resource(selector: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let name = selector.get("resource");
    if !name.text().starts_with("limits.hugepages-") && !name.text().starts_with("requests.hugepages-") {
        faults.one_of(name, RESOURCES);
    }
    let divisor = selector.get("divisor");
    if divisor.quantity().is_none_or(|amount| amount.sign() == 0) {
        return;
    }
    let units = if name.text().ends_with(".cpu") { CPU_UNITS } else { BYTE_UNITS };
    let written = divisor.as_str().map_or_else(|| divisor.anchor.to_go_json(), |text| text.trim().to_owned());
    if !units.contains(&Quantity::respell(&written, -9).as_deref().unwrap_or(&written)) {
        faults.invalid(divisor, &format!("must be one of {}", units.join(", ")));
    }
}
