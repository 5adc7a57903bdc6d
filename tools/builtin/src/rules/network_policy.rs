//! Network policies.

use crdc_core::go::net;

use super::Judged;
use crate::faults::Faults;

pub(super) fn peer(Judged { new: peer, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    if peer.is_empty() {
        faults.required(peer, "must have podSelector, namespaceSelector or ipBlock");
    }
}

pub(super) fn port(Judged { new: entry, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let Some(end) = entry.get("endPort").int() else { return };
    if entry.get("port").int().is_none_or(|start| start > end) {
        faults.invalid(entry.get("endPort"), "needs a port that is a number, and no greater than this");
    }
}

pub(super) fn block(Judged { new: block, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let Some(whole) = net::parse_legacy_cidr(block.get("cidr").text()) else { return };
    for except in block.get("except").items() {
        if net::parse_legacy_cidr(except.text())
            .is_some_and(|part| part.bits <= whole.bits || !whole.contains(part.address))
        {
            faults.invalid(except, "must lie within cidr, and be smaller");
        }
    }
}
