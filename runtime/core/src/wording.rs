//! The parts of messages that several checks use, as each release of the server words them.

use crdc_document::go::text;
use crdc_document::{Node, Tag};

use crate::release::{Change, Release};

/// A value as the server prints it after "Invalid value:".
#[cold]
pub(crate) fn shown(node: Node<'_>, release: Release) -> String {
    match (node.tag(), node.as_str(), node.as_f64()) {
        (_, Some(string), _) => text::quote(string),
        (Tag::Float, _, Some(float)) => text::float(float),
        (Tag::Null, ..) => null(release).to_owned(),
        (Tag::Int, ..) if let Some(int) = node.as_i64() => int.to_string(),
        _ if release.has(Change::JsonValues) => node.to_go_json(),
        _ => node.to_go_syntax(),
    }
}

/// An object that has only `members`, which are sorted.
#[cold]
pub(crate) fn shown_members(members: &[Node<'_>], release: Release) -> String {
    if release.has(Change::JsonValues) {
        let written: Vec<_> = members.iter().map(|member| member.member_to_go_json()).collect();
        format!("{{{}}}", written.join(","))
    } else {
        let written: Vec<_> = members.iter().map(|member| member.member_to_go_syntax()).collect();
        format!("map[string]interface {{}}{{{}}}", written.join(", "))
    }
}

pub(crate) fn null(release: Release) -> &'static str {
    if release.has(Change::JsonValues) { "null" } else { "\"null\"" }
}

/// `2 items`, where `unit` is `item`.
pub(crate) fn counted(count: usize, unit: &str, release: Release) -> String {
    let ending = if count == 1 && release.has(Change::TidierWording) { "" } else { "s" };
    format!("{count} {unit}{ending}")
}

/// What `go::names` says is wrong with a label's key or value, in the words of `release`.
#[inline]
pub(crate) fn label_problems(mut problems: Vec<String>, release: Release) -> Vec<String> {
    if release.has(Change::LabelWording) {
        for problem in &mut problems {
            if let Some(rest) = problem.strip_prefix("a qualified name") {
                *problem = format!("a valid label key{rest}");
            } else if let Some(limit) = problem.strip_suffix(" characters") {
                *problem = format!("{limit} bytes");
            }
        }
    }
    problems
}

/// The type that Go decodes a value into, which some messages name.
pub(crate) fn go_type(node: Node<'_>) -> &'static str {
    match node.tag() {
        Tag::Null => "<nil>",
        Tag::Bool => "bool",
        Tag::Int => "int64",
        Tag::Float => "float64",
        Tag::String => "string",
        Tag::List => "[]interface {}",
        Tag::Object => "map[string]interface {}",
    }
}
