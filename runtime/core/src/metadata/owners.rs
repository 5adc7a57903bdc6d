//! What the server requires of `ownerReferences`.

use crdc_document::go::text::quote;
use crdc_document::{Node, path};

use super::rules::Meta;
use crate::release::{Change, Release};
use crate::verdict::{Cause, Reason};

/// The fields of Go's struct in its order, each with its name there.
const TEXTS: [(&str, &str); 4] = [("apiVersion", "APIVersion"), ("kind", "Kind"), ("name", "Name"), ("uid", "UID")];
const FLAGS: [(&str, &str); 2] = [("controller", "Controller"), ("blockOwnerDeletion", "BlockOwnerDeletion")];

/// Each message about a second controller repeats the whole list, so a few stand for any more.
const MOST_RIVALS: usize = 16;

impl<'a> Meta<'a> {
    pub(super) fn owners(&mut self, owners: Node<'a>) {
        for owner in owners.children() {
            self.owner(owners, owner);
        }
        let mut controllers =
            owners.children().filter(|owner| owner.get("controller").and_then(Node::as_bool) == Some(true));
        let Some(first) = controllers.next() else { return };
        for other in controllers.take(MOST_RIVALS) {
            let [first, other] = [first, other].map(|owner| format!("{}/{}", text(owner, "kind"), text(owner, "name")));
            let detail = format!(
                "Only one reference can have Controller set to true. Found \"true\" in references for {first} and {other}"
            );
            let value = shown_owners(owners, self.tally.release());
            self.tally.refuse(self.stage, owners, Cause::invalid(self.root.path_to(owners), value, &detail));
        }
    }

    fn owner(&mut self, owners: Node<'a>, owner: Node<'a>) {
        let release = self.tally.release();
        let is_indexed = release.has(Change::IndexedOwners);
        let place = if is_indexed { owner } else { owners };
        let root = self.root;
        let field = |name| path::join(&root.path_to(place), name);
        let mut refuse = |cause| self.tally.refuse(self.stage, place, cause);
        let missing = |name| Cause::new(field(name), Reason::Required, "", "must not be empty");

        let api_version = text(owner, "apiVersion");
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        if is_indexed && api_version.is_empty() {
            refuse(missing("apiVersion"));
        } else if version.is_empty() || version.contains('/') {
            let detail =
                if is_indexed { "must be <group>/<version> or <version>" } else { "version must not be empty" };
            refuse(Cause::invalid(field("apiVersion"), quote(api_version), detail));
        }
        for name in ["kind", "name", "uid"].into_iter().filter(|name| text(owner, name).is_empty()) {
            if is_indexed {
                refuse(missing(name));
            } else if release.has(Change::TidierWording) {
                refuse(Cause::invalid(field(name), "\"\"", "must not be empty"));
            } else {
                refuse(Cause::invalid(field(name), "\"\"", &format!("{name} must not be empty")));
            }
        }
        if (group, version, text(owner, "kind")) == ("", "v1", "Event") {
            let detail = "/v1, Kind=Event is disallowed from being an owner";
            refuse(Cause::invalid(root.path_to(place), shown_owner(owner, release), detail));
        }
    }
}

fn text<'a>(owner: Node<'a>, name: &str) -> &'a str {
    owner.get_str(name).unwrap_or_default()
}

fn shown_owners(owners: Node<'_>, release: Release) -> String {
    let each: Vec<_> = owners.children().map(|owner| shown_owner(owner, release)).collect();
    if release.has(Change::JsonValues) {
        format!("[{}]", each.join(","))
    } else {
        format!("[]v1.OwnerReference{{{}}}", each.join(", "))
    }
}

fn shown_owner(owner: Node<'_>, release: Release) -> String {
    if release.has(Change::JsonValues) {
        let members = TEXTS.iter().chain(&FLAGS).filter_map(|(name, _)| owner.get(name));
        return format!("{{{}}}", members.map(Node::member_to_go_json).collect::<Vec<_>>().join(","));
    }
    let mut fields = Vec::new();
    for (name, in_go) in TEXTS {
        fields.push(format!("{in_go}:{}", quote(text(owner, name))));
    }
    for (name, in_go) in FLAGS {
        // The server prints the pointer's address, which says less than its value.
        let flag = owner.get(name).map_or("nil".to_owned(), Node::to_json);
        fields.push(format!("{in_go}:(*bool)({flag})"));
    }
    format!("v1.OwnerReference{{{}}}", fields.join(", "))
}
