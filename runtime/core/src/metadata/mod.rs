//! `metadata`, at the root and in embedded resources.

mod decode;
pub(crate) mod embedded;
mod object_meta;
mod owners;
mod rules;

use crdc_document::{Document, Id};
pub(crate) use decode::decode;
pub(crate) use object_meta::OBJECT_META;
pub use object_meta::SEEN_BY_RULES;
pub(crate) use rules::{ANNOTATION_BYTES, Meta, Names};

/// Where kubectl puts an object that names no namespace.
pub const DEFAULT_NAMESPACE: &str = "default";

/// Names an object that has only `generateName`. A fixed suffix stands for the server's random one.
pub(crate) fn generate_name(doc: &mut Document, meta: Id) {
    const LONGEST_PREFIX: usize = 58;
    let node = doc.node(meta);
    if let (None, Some(prefix)) = (node.get("name"), node.get_str("generateName")) {
        let suffix = "xxxxx";
        let mut name = [0; LONGEST_PREFIX + 5];
        let kept = prefix.floor_char_boundary(LONGEST_PREFIX);
        name[..kept].copy_from_slice(&prefix.as_bytes()[..kept]);
        name[kept..kept + suffix.len()].copy_from_slice(suffix.as_bytes());
        doc.set_string(meta, "name", str::from_utf8(&name[..kept + suffix.len()]).unwrap_or_default());
    }
}
