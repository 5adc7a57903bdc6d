//! IP addresses and their ranges.

use std::collections::HashSet;
use std::net::IpAddr;

use crdc_core::go::net;

use crate::faults::Faults;
use crate::rules::Judged;
use crate::spot::Spot;

/// An IPv4 address inside an IPv6 one counts as IPv4.
pub(super) fn parse(address: Spot<'_>) -> Option<IpAddr> {
    let text = address.text();
    let address = net::parse_legacy_ip(text).or_else(|| Some(net::parse_legacy_cidr(text)?.address))?;
    Some(address.to_canonical())
}

/// The `addresses`, or ranges, are those of the `list`.
pub(super) fn one_per_family<'a>(
    list: Spot<'_>,
    addresses: impl IntoIterator<Item = Spot<'a>>,
    faults: &mut Faults<'_, '_>,
) {
    let mut families = HashSet::new();
    if !addresses.into_iter().filter_map(parse).all(|address| families.insert(address.is_ipv4())) {
        faults.invalid(list, "may have one of IPv4 and one of IPv6, and no more");
    }
}

pub(super) fn routable(address: Spot<'_>, faults: &mut Faults<'_, '_>) {
    let Some(ip) = parse(address) else { return };
    if ip.is_unspecified() || ip.is_loopback() || net::is_link_local_unicast(ip) || net::is_link_local_multicast(ip) {
        faults.invalid(address, "may not be unspecified, loopback or link-local");
    }
}

pub(super) fn service_ranges(Judged { new: spec, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let ranges = spec.get("cidrs");
    one_per_family(ranges, ranges.items(), faults);
    let Some(before) = old.map(|old| old.get("cidrs")) else { return };
    if ranges.len() < before.len() || ranges.items().zip(before.items()).any(|(new, old)| new.text() != old.text()) {
        faults.invalid(ranges, "can only gain a range of the other family");
    }
}
