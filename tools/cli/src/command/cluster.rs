//! `--cluster` and `--save-crds`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crdc::Error;
use crdc_codegen::write;
use crdc_document::{Document, yaml};

use super::failure::Failure;

/// What stands for a file's name, in messages and in `--prefer`.
pub(super) const NAME: &str = "cluster";

/// What differs from one cluster or one day to the next, and says nothing of objects.
const INCIDENTAL: [&str; 9] = [
    "metadata.annotations",
    "metadata.creationTimestamp",
    "metadata.generation",
    "metadata.managedFields",
    "metadata.ownerReferences",
    "metadata.resourceVersion",
    "metadata.uid",
    "status.acceptedNames",
    "status.conditions",
];
/// The server wants this annotation on a CRD in a group of Kubernetes' own.
const APPROVAL: &str = "metadata.annotations[api-approved.kubernetes.io]";

/// kubectl does the asking, so that every way of logging in works.
pub(super) fn crds() -> Result<Vec<u8>, String> {
    let mut kubectl = Command::new("kubectl");
    kubectl.args(["get", "customresourcedefinitions.apiextensions.k8s.io", "--output=json", "--request-timeout=2m"]);
    let done = kubectl.stdin(Stdio::null()).output().map_err(|why| format!("cannot run `kubectl`: {why}"))?;
    if !done.status.success() {
        let complaint = String::from_utf8_lossy(&done.stderr);
        return Err(format!("kubectl failed: {}", complaint.lines().last().unwrap_or_default()));
    }
    Ok(done.stdout)
}

/// Writes each CRD of `list` to a file of its name. Other files in the folder stay.
pub(super) fn save(list: &[u8], folder: &Path) -> Result<usize, Failure> {
    let unfit = |reason| Failure::Tool { cause: "--save-crds", reason };
    let mut doc = Document::new();
    let root = doc.parse_json(list).map_err(|error| unfit(format!("kubectl printed no JSON: {}", error.message)))?;
    fs::create_dir_all(folder).map_err(Error::io(folder))?;
    let crds = doc.children_at(root, "items");
    for &crd in &crds {
        let name = doc.text_at(crd, "metadata.name").to_owned();
        if name.is_empty() || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-".contains(letter)) {
            return Err(unfit(format!("{name:?} is not the name of a CRD")));
        }
        let approval = doc.text_at(crd, APPROVAL).to_owned();
        INCIDENTAL.iter().for_each(|path| doc.delete(crd, path));
        if !approval.is_empty() {
            doc.put_text(crd, APPROVAL, &approval);
        }
        let mut text = String::new();
        yaml::print::write_value(&mut text, doc.node(crd), 0);
        write::replace(&folder.join(format!("{name}.yaml")), &text)?;
    }
    Ok(crds.len())
}
