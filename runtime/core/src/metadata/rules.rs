//! What the server requires of decoded metadata.

use std::collections::BTreeSet;

use crdc_document::Node;
use crdc_document::go::text::quote;

use crate::fault::Stage;
use crate::go::names;
use crate::release::Change;
use crate::shape::Shape;
use crate::tally::Tally;
use crate::verdict::{Cause, Reason};
use crate::wording::{label_problems, shown};

pub(crate) const ANNOTATION_BYTES: usize = 256 << 10;

/// Which names an object may have. Only a create insists on DNS names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Names {
    DnsSubdomain,
    PathSegment,
}

pub(crate) struct Meta<'a> {
    pub node: Node<'a>,
    pub tally: &'a mut Tally,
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
                    self.invalid(member, &member.to_json(), "must be greater than or equal to 0");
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
                self.invalid(new, &shown(new, self.tally.release()), "field is immutable");
            }
        }
        for name in ["deletionTimestamp", "deletionGracePeriodSeconds"] {
            if let (Some(new), None) = (self.node.get(name), old.get(name)) {
                self.invalid(new, &shown(new, self.tally.release()), "field is immutable");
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
                self.tally.refuse(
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
            self.report_label(labels, label, label.key(), names::qualified_name(label.key()));
            self.report_label(labels, label, value, names::label_value(value));
        }
    }

    fn annotations(&mut self, annotations: Node<'a>) {
        let mut size = 0;
        for annotation in annotations.children() {
            size += annotation.key().len() + annotation.as_str().map_or(0, str::len);
            self.report_label(annotations, annotation, annotation.key(), names::annotation_key(annotation.key()));
        }
        if size > ANNOTATION_BYTES {
            let is_reworded = self.tally.release().has(Change::MoreThanWording);
            let demand = if is_reworded { "may not be more than" } else { "must have at most" };
            let detail = format!("{demand} {ANNOTATION_BYTES} bytes");
            let cause = Cause::new(self.root.path_to(annotations), Reason::TooLong, "", &detail);
            self.tally.refuse(self.stage, annotations, cause);
        }
    }

    fn finalizers(&mut self, finalizers: Node<'a>) {
        for finalizer in finalizers.children() {
            let name = finalizer.as_str().unwrap_or_default();
            self.report_label(finalizers, finalizer, name, names::qualified_name(name));
        }
        let has = |name| finalizers.children().any(|finalizer| finalizer.as_str() == Some(name));
        if has("orphan") && has("foregroundDeletion") {
            let release = self.tally.release();
            let value = if release.has(Change::JsonValues) {
                shown(finalizers, release)
            } else {
                format!("[]string{{{}}}", quoted_list(finalizers.children().filter_map(Node::as_str), ", "))
            };
            self.invalid(finalizers, &value, "finalizer orphan and foregroundDeletion cannot be both set");
        }
    }

    /// Reports `problems` with `value`, which is at `place` within `field`.
    #[inline]
    fn report(&mut self, field: Node<'a>, place: Node<'a>, value: &str, problems: Vec<String>) {
        for problem in problems {
            let cause = Cause::worded(self.root.path_to(field), Reason::Invalid, &quote(value), &[&problem]);
            self.tally.refuse(self.stage, place, cause);
        }
    }

    /// The same, for a value that must have the form of a label's key or value.
    #[inline]
    fn report_label(&mut self, field: Node<'a>, place: Node<'a>, value: &str, problems: Vec<String>) {
        if !problems.is_empty() {
            self.report(field, place, value, label_problems(problems, self.tally.release()));
        }
    }

    #[cold]
    fn invalid(&mut self, field: Node<'a>, value: &str, detail: &str) {
        self.tally.refuse(self.stage, field, Cause::invalid(self.root.path_to(field), value, detail));
    }
}

fn quoted_list<'a>(items: impl Iterator<Item = &'a str>, separator: &str) -> String {
    items.map(quote).collect::<Vec<_>>().join(separator)
}
