//! References to Kubernetes Secrets.

use crate::diagnostics::Report;
use crate::lower::marks::{Layout, Mark, Target};
use crate::lower::view::{CrdView, Field, has_string};

/// The reference that `field` is, if it names a Secret. With `external`, it would name one in Secret Manager.
pub(super) fn reference(crd: CrdView<'_>, field: &Field<'_>, report: &mut Report) -> Option<Mark> {
    let is_named_so = matches!(field.name, "secretKeyRef" | "secretRef" | "kubernetesSecret");
    if !is_named_so || !has_string(field.schema, "name") || has_string(field.schema, "external") {
        return None;
    }
    let key = if has_string(field.schema, "key") { Some("key") } else { None };
    // With no field named, the value is the key's content, or else the Secret's name.
    let target = Target::new("", "Secret", Vec::new(), field.at);
    Mark::reference(crd, field, Layout { key, allow_empty: true, ..Layout::default() }, Ok(vec![target]), report)
}
