//! The fields that the scale subresource reads.

use crdc_document::go::text;
use crdc_document::{Node, Tag};

use crate::fault::Stage;
use crate::tally::Tally;
use crate::verdict::Cause;
use crate::wording::go_type;

/// Paths as the CRD has them, with a leading dot.
pub struct Scale {
    pub spec_replicas: &'static str,
    pub status_replicas: &'static str,
    pub label_selector: Option<&'static str>,
}

impl Scale {
    pub(crate) fn check(&self, root: Node<'_>, status_only: bool, tally: &mut Tally) {
        let replicas = [self.spec_replicas, self.status_replicas].map(|path| (path, Tag::Int));
        let selector = self.label_selector.map(|path| (path, Tag::String));
        for (path, tag) in replicas.into_iter().skip(usize::from(status_only)).chain(selector) {
            if let Some((node, cause)) = problem(root, path, tag) {
                tally.refuse(Stage::Other, node, cause);
            }
        }
    }
}

fn problem<'a>(root: Node<'a>, path: &str, tag: Tag) -> Option<(Node<'a>, Cause)> {
    let (zero, wanted) = if tag == Tag::Int { ("0", "int64") } else { ("\"\"", "string") };
    let mistyped = |node: Node<'a>, through: &str, wanted: &str| {
        let value = go_value(node, 32);
        let found = go_type(node);
        let detail = format!("{through} accessor error: {value} is of the type {found}, expected {wanted}");
        Some((node, Cause::invalid(path, zero, &detail)))
    };
    let mut node = root;
    let mut end = 0;
    for name in crdc_document::path::steps(path) {
        end += name.len() + 1;
        if !matches!(node.tag(), Tag::Object | Tag::Null) {
            return mistyped(node, &path[..end], "map[string]interface{}");
        }
        node = node.get(name)?;
    }
    match node.as_i64() {
        _ if node.tag() != tag => mistyped(node, path, wanted),
        Some(count @ ..0) => Some((node, Cause::invalid(path, count, "should be a non-negative integer"))),
        Some(count @ 0x8000_0000..) => {
            Some((node, Cause::invalid(path, count, "should be less than or equal to 2147483647")))
        }
        _ => None,
    }
}

/// Go's `%v`, cut off below `depth`.
fn go_value(node: Node<'_>, depth: u32) -> String {
    let below = |child: Node<'_>| if depth == 0 { "...".to_owned() } else { go_value(child, depth - 1) };
    match node.tag() {
        Tag::Null => "<nil>".to_owned(),
        Tag::Float => text::float(node.as_f64().unwrap_or_default()),
        Tag::String => node.as_str().unwrap_or_default().to_owned(),
        Tag::List => format!("[{}]", node.children().map(below).collect::<Vec<_>>().join(" ")),
        Tag::Object => {
            let mut members: Vec<_> =
                node.children().map(|member| format!("{}:{}", member.key(), below(member))).collect();
            members.sort();
            format!("map[{}]", members.join(" "))
        }
        Tag::Bool | Tag::Int => node.to_json(),
    }
}
