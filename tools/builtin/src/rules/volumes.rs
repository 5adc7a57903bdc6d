//! The sources of volumes, in pods and in persistent volumes.

use crate::constraints::unique;
use crate::faults::Faults;
use crate::rules::Judged;

/// With `:` between them, a volume's name and its portal name an iSCSI interface.
const LONGEST_INTERFACE: usize = 64;

pub(super) fn projected(Judged { new: volume, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let paths = [
        "*.items.*.path",
        "clusterTrustBundle.path",
        "podCertificate.credentialBundlePath",
        "podCertificate.keyPath",
        "podCertificate.certificateChainPath",
    ];
    let sources = volume.get("sources").items();
    unique(sources.flat_map(|source| paths.map(|path| source.each(path)).concat()), faults);
}

pub(super) fn azure_disk(Judged { new: disk, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let uri = disk.get("diskURI");
    let start = if disk.get("kind").text() == "Managed" { "/subscriptions/" } else { "https://" };
    if uri.exists() && !uri.text().starts_with(start) {
        faults.invalid(uri, &format!("must start with {start} for this kind of disk"));
    }
}

pub(super) fn fibre_channel(Judged { new: source, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if source.get("targetWWNs").is_empty() {
        return;
    }
    let lun = source.get("lun");
    faults.require(lun, "targetWWNs needs it");
    if lun.int().is_some_and(|number| !(0..=255).contains(&number)) {
        faults.invalid(lun, "must be between 0 and 255, inclusive");
    }
}

pub(super) fn flocker(Judged { new: source, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if source.get("datasetName").text().contains('/') {
        faults.invalid(source.get("datasetName"), "must not contain '/'");
    }
}

pub(super) fn iscsi(Judged { new: source, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if source.get("chapAuthDiscovery").is_true() || source.get("chapAuthSession").is_true() {
        faults.require(source.get("secretRef"), "CHAP needs it");
    }
    let owner = source.owner();
    let name = if owner.has("name") { owner.get("name") } else { owner.owner().at("metadata.name") };
    let portal = source.get("targetPortal");
    if source.has("initiatorName") && name.text().len() + 1 + portal.text().len() > LONGEST_INTERFACE {
        faults.invalid(
            portal,
            &format!("with an initiatorName, VOLUME:PORTAL must fit in {LONGEST_INTERFACE} characters"),
        );
    }
}

/// Of a claim for storage, or for devices.
pub(super) fn claim_template(Judged { new: template, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    for field in template.get("metadata").items().filter(|field| !matches!(field.key(), "annotations" | "labels")) {
        faults.forbidden(field, "a template's metadata can only have labels and annotations");
    }
}
