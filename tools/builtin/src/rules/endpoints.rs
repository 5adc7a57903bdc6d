//! Where a Service's traffic goes.

use crdc_core::support::Change;

use super::addresses::{self, routable};
use super::service::named_if_several;
use crate::constraints::distinct;
use crate::faults::Faults;
use crate::formats::Format;
use crate::rules::Judged;

pub(super) fn subset(Judged { new: subset, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let addresses = [subset.each("addresses.*"), subset.each("notReadyAddresses.*")].concat();
    if addresses.is_empty() {
        faults.required(subset, "must have addresses or notReadyAddresses");
    }
    addresses.into_iter().for_each(|address| routable(address.get("ip"), faults));
    named_if_several(subset.get("ports"), faults);
}

/// Of an EndpointSlice.
pub(super) fn endpoint(Judged { new: endpoint, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let family = endpoint.root().get("addressType").text();
    let format = match family {
        "FQDN" => Format::Domain,
        "IPv6" if faults.has(Change::CanonicalAddresses) => Format::CanonicalIp,
        "IPv4" | "IPv6" => Format::Ip,
        _ => return,
    };
    for address in endpoint.get("addresses").items() {
        faults.format(address, format);
        if let Some(ip) = addresses::parse(address).filter(|_| family != "FQDN") {
            if ip.is_ipv4() != (family == "IPv4") {
                faults.invalid(address, &format!("must be of the addressType {family}"));
            }
            routable(address, faults);
        }
    }
    distinct(endpoint.each("hints.forZones.*"), |zone| zone.get("name").text(), "", faults);
}
