//! Events, which two APIs serve under different names for their fields.

use crdc_core::Reason;

use crate::constraints;
use crate::faults::Faults;
use crate::formats::Format;
use crate::rules::Judged;
use crate::spot::Spot;

const LONGEST_WORD: usize = 128;
const LONGEST_NOTE: usize = 1024;

struct Names {
    subject: &'static str,
    controller: &'static str,
    note: &'static str,
}

pub(super) fn core(Judged { new: event, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    shared(event, &Names { subject: "involvedObject", controller: "reportingComponent", note: "message" }, faults);
}

pub(super) fn strict(Judged { new: event, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    shared(event, &Names { subject: "regarding", controller: "reportingController", note: "note" }, faults);
    if let Some(old) = old {
        return faults.frozen(
            event,
            old,
            &["apiVersion", "kind", "metadata", "series"],
            "only an event's series may change",
        );
    }
    constraints::name(Format::DnsSubdomain, Judged { new: event.get("metadata"), old: None }, faults);
    faults.require(event.get("eventTime"), "");
    faults.require(event.get("type"), "");
    faults.one_of(event.get("type"), &["Normal", "Warning"]);
    let retired =
        ["deprecatedCount", "deprecatedFirstTimestamp", "deprecatedLastTimestamp"].map(|name| event.get(name));
    for field in retired.into_iter().chain(event.get("deprecatedSource").items()) {
        faults.forbid(field, "a new event cannot have this");
    }
}

fn shared(event: Spot<'_>, names: &Names, faults: &mut Faults<'_, '_>) {
    let is_timed = event.has("eventTime");
    let theirs = event.get(names.subject).get("namespace");
    // A manifest without a namespace may go to any.
    if let Some(own) = event.at("metadata.namespace").as_str() {
        if !theirs.exists() && own != "default" && !(is_timed && own == "kube-system") {
            faults.required(theirs, "an event about what has no namespace belongs in default");
        } else if theirs.exists() && !is_timed && theirs.text() != own {
            faults.invalid(theirs, "must be the event's own namespace");
        }
    }
    if !is_timed {
        return;
    }
    for name in [names.controller, "reportingInstance", "action", "reason"] {
        faults.require(event.get(name), "an event with an eventTime needs it");
    }
    faults.format(event.get(names.controller), Format::QualifiedName);
    let limits = [
        ("reportingInstance", LONGEST_WORD),
        ("action", LONGEST_WORD),
        ("reason", LONGEST_WORD),
        (names.note, LONGEST_NOTE),
    ];
    for (name, most) in limits.into_iter().filter(|&(name, most)| event.get(name).text().len() > most) {
        faults.refuse(event.get(name), Reason::TooLong, &format!("may not be more than {most} bytes"));
    }
}
