//! Which values of a document are a Secret's, and so stay out of messages.

use crate::Node;

/// What is shown in place of a Secret's value.
pub const HIDDEN: &str = "<secret>";

/// Whether it is meant as one of Kubernetes' own Secrets, even with a slip in its type. A CRD's group has a dot.
pub fn is_secret_object(object: Node<'_>) -> bool {
    object.get_str("kind").is_some_and(|kind| kind.eq_ignore_ascii_case("Secret"))
        && !object.get_str("apiVersion").is_some_and(|api_version| api_version.contains('.'))
}

/// All of a Secret but its type and metadata. Annotations count too, as `kubectl apply` copies the data into one.
pub fn is_secret(value: Node<'_>) -> bool {
    let chain: Vec<_> = value.ancestors().collect();
    let mut from_root = chain.into_iter().rev();
    if !from_root.next().is_some_and(is_secret_object) {
        return false;
    }
    match from_root.next().map(Node::key) {
        Some("apiVersion" | "kind" | "type" | "immutable") => false,
        Some("metadata") => from_root.next().is_none_or(|member| member.key() == "annotations"),
        _ => true,
    }
}
