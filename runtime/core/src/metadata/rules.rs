//! What the server requires of decoded metadata.

use std::collections::BTreeSet;

use crate::document::Node;
use crate::fault::Stage;
use crate::findings::Findings;
use crate::go::names;
use crate::go::text::quote;
use crate::keywords::shown;
use crate::path;
use crate::shape::Shape;
use crate::verdict::{Cause, Reason};

const ANNOTATION_BYTES: usize = 256 << 10;

/// Which names an object may have. Only a create insists on DNS names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Names {
    DnsSubdomain,
    PathSegment,
}

pub(crate) struct Meta<'a> {
    pub node: Node<'a>,
    pub findings: &'a mut Findings,
    pub stage: Stage,
    pub root: &'static Shape,
}

impl<'a> Meta<'a> {
    pub fn check(&mut self, allowed: Names) {
        for member in self.node.children() {
            let text = member.as_str().unwrap_or_default();
            match (member.key_bytes(), allowed) {
                (b"name", Names::DnsSubdomain) => self.report(member, member, text, names::dns1123_subdomain(text)),
                (b"name", Names::PathSegment) => self.report(member, member, text, names::path_segment(text)),
                (b"generateName", Names::DnsSubdomain) => {
                    self.report(member, member, text, names::dns1123_subdomain(&names::mask_trailing_dash(text)));
                }
                (b"generateName", _) => self.report(member, member, text, names::path_segment_prefix(text)),
                (b"namespace", _) => self.report(member, member, text, names::dns1123_label(text)),
                (b"labels", _) => self.labels(member),
                (b"annotations", _) => self.annotations(member),
                (b"finalizers", _) => self.finalizers(member),
                (b"ownerReferences", _) => self.owners(member),
                // The server sets the root's generation itself.
                (b"generation", _) if self.stage == Stage::Embedded && member.as_i64() < Some(0) => {
                    self.invalid(member, "", &shown(member), "must be greater than or equal to 0");
                }
                _ => {}
            }
        }
    }

    pub fn check_update(&mut self, old: Node<'a>) {
        for name in ["name", "namespace", "uid"] {
            if let (Some(new), Some(old)) = (self.node.get(name), old.get_str(name))
                && new.as_str() != Some(old)
            {
                self.invalid(new, "", &shown(new), "field is immutable");
            }
        }
        if let (Some(finalizers), Some(_)) = (self.node.get("finalizers"), old.get("deletionTimestamp")) {
            let names = |list: Node<'a>| list.children().filter_map(Node::as_str).collect::<BTreeSet<_>>();
            let before = old.get("finalizers").map(names).unwrap_or_default();
            let added = quoted_list(names(finalizers).difference(&before).copied(), ", ");
            if !added.is_empty() {
                let detail = format!(
                    "no new finalizers can be added if the object is being deleted, found new finalizers []string{{{added}}}"
                );
                self.findings.refuse(
                    self.stage,
                    finalizers,
                    Cause::new("metadata.finalizers", Reason::Forbidden, "", &detail),
                );
            }
        }
    }

    fn labels(&mut self, labels: Node<'a>) {
        for label in labels.children() {
            let value = label.as_str().unwrap_or_default();
            self.report(labels, label, label.key(), names::qualified_name(label.key()));
            self.report(labels, label, value, names::label_value(value));
        }
    }

    fn annotations(&mut self, annotations: Node<'a>) {
        let mut size = 0;
        for annotation in annotations.children() {
            size += annotation.key().len() + annotation.as_str().map_or(0, str::len);
            self.report(annotations, annotation, annotation.key(), names::annotation_key(annotation.key()));
        }
        if size > ANNOTATION_BYTES {
            let detail = format!("may not be more than {ANNOTATION_BYTES} bytes");
            let cause = Cause::new(self.root.path_to(annotations), Reason::TooLong, "", &detail);
            self.findings.refuse(self.stage, annotations, cause);
        }
    }

    fn finalizers(&mut self, finalizers: Node<'a>) {
        for finalizer in finalizers.children() {
            let name = finalizer.as_str().unwrap_or_default();
            self.report(finalizers, finalizer, name, names::qualified_name(name));
        }
        let has = |name| finalizers.children().any(|finalizer| finalizer.as_str() == Some(name));
        if has("orphan") && has("foregroundDeletion") {
            self.invalid(
                finalizers,
                "",
                &shown(finalizers),
                "finalizer orphan and foregroundDeletion cannot be both set",
            );
        }
    }

    fn owners(&mut self, owners: Node<'a>) {
        let text = |owner: Node<'a>, name: &str| owner.get_str(name).unwrap_or_default();
        for owner in owners.children() {
            let api_version = text(owner, "apiVersion");
            let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
            if version.is_empty() || version.contains('/') {
                self.invalid(owners, "apiVersion", &quote(api_version), "version must not be empty");
            }
            for name in ["kind", "name", "uid"].into_iter().filter(|name| text(owner, name).is_empty()) {
                self.invalid(owners, name, "\"\"", "must not be empty");
            }
            if (group, version, text(owner, "kind")) == ("", "v1", "Event") {
                self.invalid(owners, "", &owner_json(owner), "/v1, Kind=Event is disallowed from being an owner");
            }
        }
        let mut controllers =
            owners.children().filter(|owner| owner.get("controller").and_then(Node::as_bool) == Some(true));
        // Each message repeats the whole list, so a few stand for any more.
        if let Some(first) = controllers.next() {
            for other in controllers.take(16) {
                let [first, other] =
                    [first, other].map(|owner| format!("{}/{}", text(owner, "kind"), text(owner, "name")));
                let all = owners.children().map(owner_json).collect::<Vec<_>>().join(",");
                let detail = format!(
                    "Only one reference can have Controller set to true. Found \"true\" in references for {first} and {other}"
                );
                self.invalid(owners, "", &format!("[{all}]"), &detail);
            }
        }
    }

    /// Reports `problems` with `value`, which is at `place` within `field`.
    #[inline]
    fn report(&mut self, field: Node<'a>, place: Node<'a>, value: &str, problems: Vec<String>) {
        for problem in problems {
            self.findings.refuse(self.stage, place, Cause::invalid(self.root.path_to(field), quote(value), &problem));
        }
    }

    #[cold]
    fn invalid(&mut self, field: Node<'a>, child: &str, value: &str, detail: &str) {
        let mut path = self.root.path_to(field);
        if !child.is_empty() {
            path = path::join(&path, child);
        }
        self.findings.refuse(self.stage, field, Cause::invalid(path, value, detail));
    }
}

/// In the order of Go's struct.
fn owner_json(owner: Node<'_>) -> String {
    let members = ["apiVersion", "kind", "name", "uid", "controller", "blockOwnerDeletion"]
        .into_iter()
        .filter_map(|name| Some(format!("\"{name}\":{}", owner.get(name)?.to_go_json())));
    format!("{{{}}}", members.collect::<Vec<_>>().join(","))
}

fn quoted_list<'a>(items: impl Iterator<Item = &'a str>, separator: &str) -> String {
    items.map(quote).collect::<Vec<_>>().join(separator)
}
