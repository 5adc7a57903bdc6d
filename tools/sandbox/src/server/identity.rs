//! Which object a write is about: its type, its name, and the versions that it may replace.

use crdc_core::tooling::Kind;
use crdc_core::{Cause, Reason};
use crdc_document::go::text::quote;
use crdc_document::{Document, Id, Numbers};

use super::record::Key;
use super::route::Verb;
use super::{Ask, Failure, State};

/// What a generated name ends in five of. With no vowels, they spell no word.
const SUFFIX_LETTERS: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
const LONGEST_PREFIX: usize = 58;

/// What a request for a new object cannot set.
const SERVER_METADATA: [&str; 5] =
    ["uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "selfLink"];

/// An object of a built-in kind may leave its type to the URL.
pub(super) fn check_type(doc: &mut Document, kind: &Kind, object: Id, is_new: bool) -> Result<(), Failure> {
    for (name, wanted) in [("apiVersion", kind.api_version), ("kind", kind.kind)] {
        match doc.text_at(object, name) {
            sent if sent == wanted => {}
            "" if kind.builtin.is_some() => doc.set_string(object, name, wanted),
            sent if name == "kind" && !sent.is_empty() && kind.builtin.is_none() => {
                let cause = Cause::new(name, Reason::Invalid, quote(sent), &format!("must be {wanted}"));
                return Err(Failure::invalid(kind, doc.text_at(object, "metadata.name"), cause));
            }
            sent => {
                return Err(Failure::bad_request(format!(
                    "the {name} of the object is {}, and not {}",
                    quote(sent),
                    quote(wanted)
                )));
            }
        }
    }
    // So nobody comes to own them. A `uid` still says which object a replacement is for.
    if let Some(metadata) = doc.id_at(object, "metadata").filter(|_| is_new) {
        doc.retain(metadata, |member| !SERVER_METADATA[1..].contains(&member.key()));
    }
    Ok(())
}

/// The object's name and namespace must be those of the URL.
pub(super) fn check_place(doc: &mut Document, Ask { call, kind, .. }: Ask<'_>, object: Id) -> Result<(), Failure> {
    match doc.text_at(object, "metadata.namespace") {
        _ if !kind.namespaced => doc.delete(object, "metadata.namespace"),
        "" => doc.put_text(object, "metadata.namespace", &call.namespace),
        sent if sent == call.namespace => {}
        _ => {
            return Err(Failure::bad_request(
                "the namespace of the provided object does not match the namespace sent on the request",
            ));
        }
    }
    let name = doc.text_at(object, "metadata.name");
    if call.verb != Verb::Create && name != call.name {
        return Err(Failure::bad_request(format!(
            "the name of the object ({name}) does not match the name on the URL ({})",
            call.name
        )));
    }
    Ok(())
}

pub(super) fn check_preconditions(
    doc: &Document,
    Ask { call, kind, .. }: Ask<'_>,
    object: Id,
    live: Id,
) -> Result<(), Failure> {
    let [uid, held] = [object, live].map(|object| doc.text_at(object, "metadata.uid"));
    if call.verb == Verb::Update && !uid.is_empty() && uid != held {
        return Err(wrong_uid(kind, &call.name, uid, held));
    }
    match doc.text_at(object, "metadata.resourceVersion") {
        "" | "0" if kind.habits().needs_version => {
            let cause = Cause::new("metadata.resourceVersion", Reason::Invalid, 0, "must be specified for an update");
            Err(Failure::invalid(kind, &call.name, cause))
        }
        sent if sent.is_empty() || sent == doc.text_at(live, "metadata.resourceVersion") => Ok(()),
        _ => Err(Failure::modified(kind, &call.name)),
    }
}

pub(super) fn wrong_uid(kind: &Kind, name: &str, wanted: &str, held: &str) -> Failure {
    Failure::conflict(
        kind,
        name,
        &format!("Precondition failed: UID in precondition: {wanted}, UID in object meta: {held}"),
    )
}

/// Returns a warning if there were any.
pub(super) fn drop_repeated_owners(doc: &mut Document, object: Id) -> Option<String> {
    let list = doc.at(object, "metadata.ownerReferences").filter(|list| list.len() > 1)?;
    let mut seen = std::collections::HashSet::new();
    let distinct = list.children().filter(|owner| seen.insert(owner.fingerprint(Numbers::ByValue)));
    let distinct: Vec<_> = distinct.map(|owner| owner.id()).collect();
    if distinct.len() == list.len() {
        return None;
    }
    doc.set_children(list.id(), &distinct);
    Some(".metadata.ownerReferences contains duplicate entries".to_owned())
}

impl State {
    /// Gives a new object its UID, its time and, if it asks for one, its name.
    pub(super) fn introduce(&mut self, doc: &mut Document, ask: Ask<'_>, object: Id, now: &str) -> Result<(), Failure> {
        let Ask { call, kind, .. } = ask;
        if call.verb != Verb::Create {
            let uid = doc.text_at(object, "metadata.uid");
            if !uid.is_empty() {
                return Err(wrong_uid(kind, &call.name, uid, ""));
            }
            doc.delete(object, "metadata.resourceVersion");
        }
        if let Some(metadata) = doc.id_at(object, "metadata") {
            doc.retain(metadata, |member| !SERVER_METADATA.contains(&member.key()));
        }
        doc.put_text(object, "metadata.uid", &self.fresh_uid());
        doc.put_text(object, "metadata.creationTimestamp", now);
        let prefix = doc.text_at(object, "metadata.generateName");
        if doc.text_at(object, "metadata.name").is_empty() && !prefix.is_empty() {
            let name = self.free_name(ask, &prefix[..prefix.floor_char_boundary(LONGEST_PREFIX)]);
            doc.put_text(object, "metadata.name", &name);
        }
        Ok(())
    }

    fn fresh_uid(&mut self) -> String {
        let hex = format!("{:032x}", self.random.u128(..));
        format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    }

    fn free_name(&mut self, Ask { call, kind, .. }: Ask<'_>, prefix: &str) -> String {
        loop {
            let mut name = prefix.to_owned();
            name.extend((0..5).map(|_| char::from(SUFFIX_LETTERS[self.random.usize(..SUFFIX_LETTERS.len())])));
            if self.store.get(&Key::new(kind, &call.namespace, &name)).is_none() {
                return name;
            }
        }
    }
}
