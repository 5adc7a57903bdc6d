//! The URL, IP and CIDR libraries.

use std::net::IpAddr;

use crdc_document::character_count;

use super::functions;
use crate::cel::Val::{Bool, Cidr, Int, Ip, String, Url};
use crate::cel::{Cx, NO_OVERLOAD, Res, Val, new_map, tenth};
use crate::go::{net, url};
use crate::release::Change;

/// What `getQuery` builds for each pair, besides its text.
const BYTES_PER_PAIR: usize = 128;

functions! {
    is_url as "isURL"(cx) {
        [String(text)] => Bool(url::is_request_uri(text)),
    }
    url as "url"(cx) {
        [String(text)] => {
            cx.spend_on(text)?;
            let failed = |why| cx.fail(format_args!("URL parse error during conversion from string: {why}"));
            Url(cx.arena.alloc(url::Url::parse(text).or_else(failed)?))
        },
    }
    get_scheme as "getScheme"(cx) {
        [Url(url)] => cx.text(url.scheme()),
    }
    get_host as "getHost"(cx) {
        [Url(url)] => cx.text(url.host()),
    }
    get_hostname as "getHostname"(cx) {
        [Url(url)] => cx.text(url.hostname()),
    }
    get_port as "getPort"(cx) {
        [Url(url)] => cx.text(url.port()),
    }
    get_escaped_path as "getEscapedPath"(cx) {
        [Url(url)] => cx.text(url.escaped_path()),
    }
    get_query as "getQuery"(cx) {
        [Url(url)] => {
            cx.reserve(url.query_pair_count().saturating_mul(BYTES_PER_PAIR))?;
            let mut query = url.query();
            query.sort();
            let entries = query.iter().map(|(name, values)| Ok((cx.text(name), Some(cx.strings(values)?))));
            new_map(cx, &entries.collect::<Res<'_, Vec<_>>>()?)?
        },
    }

    is_ip as "isIP"(cx) {
        [String(text)] => cx.spend_on(text).map(|()| Bool(net::is_ip(text)))?,
    }
    ip as "ip"(cx) {
        [String(text)] => Ip(address(cx, text)?),
    }
    ip_of_network as "ip"(cx) {
        [Cidr(network)] => Ip(network.address),
    }
    is_canonical as "ip.isCanonical"(cx) {
        [String(text)] => {
            cx.spend(tenth(2 * character_count(text)))?;
            Bool(cx.text(address(&cx.unmetered(), text)?).string()? == text)
        },
    }
    family as "family"(cx) {
        [Ip(address)] => Int(if address.is_ipv4() { 4 } else { 6 }),
    }
    is_unspecified as "isUnspecified"(cx) {
        [Ip(address)] => Bool(address.is_unspecified()),
    }
    is_loopback as "isLoopback"(cx) {
        [Ip(address)] => Bool(address.is_loopback()),
    }
    is_link_local_multicast as "isLinkLocalMulticast"(cx) {
        [Ip(address)] => Bool(net::is_link_local_multicast(address)),
    }
    is_link_local_unicast as "isLinkLocalUnicast"(cx) {
        [Ip(address)] => Bool(net::is_link_local_unicast(address)),
    }
    is_global_unicast as "isGlobalUnicast"(cx) {
        [Ip(address)] => Bool(net::is_global_unicast(address)),
    }

    is_cidr as "isCIDR"(cx) {
        [String(text)] => cx.spend_on(text).map(|()| Bool(net::is_cidr(text)))?,
    }
    cidr as "cidr"(cx) {
        [String(text)] => Cidr(network(cx, text)?),
    }
    holds_address as "containsIP"(cx) {
        [Cidr(network), Ip(address)] => Bool(network.contains(address)),
        [Cidr(network), String(text)] => Bool(network.contains(address(cx, text).map_err(|_| NO_OVERLOAD)?)),
    }
    holds_network as "containsCIDR"(cx) {
        [Cidr(outer), Cidr(inner)] => Bool(encloses(cx, outer, inner)),
        [Cidr(outer), String(text)] => Bool(encloses(cx, outer, network(cx, text)?)),
    }
    masked as "masked"(cx) {
        [Cidr(network)] => Cidr(network.masked()),
    }
    prefix_length as "prefixLength"(cx) {
        [Cidr(network)] => Int(network.bits.into()),
    }
}

pub fn contains_ip<'a>(cx: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    cx.paid(address_test_cost(cx, args), holds_address(cx, args))
}

/// The server does not charge for parsing a `dyn` argument.
pub fn contains_dyn_ip<'a>(cx: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    cx.paid(address_test_cost(cx, args), holds_address(&cx.unmetered(), args))
}

pub fn contains_cidr<'a>(cx: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    cx.paid(network_test_cost(cx, args), holds_network(cx, args))
}

pub fn contains_dyn_cidr<'a>(cx: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
    cx.paid(network_test_cost(cx, args), holds_network(&cx.unmetered(), args))
}

fn address_test_cost(cx: &Cx<'_>, args: &[Val<'_>]) -> u64 {
    tenth(2 * cx.charged_size(args[0]))
}

fn network_test_cost(cx: &Cx<'_>, args: &[Val<'_>]) -> u64 {
    address_test_cost(cx, args) + tenth(cx.charged_size(args[0])) + 1
}

fn address<'a>(cx: &Cx<'a>, text: &str) -> Res<'a, IpAddr> {
    cx.spend_on(text)?;
    net::parse_ip(text).or_else(|why| cx.fail(why))
}

fn network<'a>(cx: &Cx<'a>, text: &str) -> Res<'a, net::Cidr> {
    cx.spend_on(text)?;
    net::parse_cidr(text)
        .or_else(|why| cx.fail(format_args!("network address parse error during conversion from string: {why}")))
}

fn encloses(cx: &Cx<'_>, outer: net::Cidr, inner: net::Cidr) -> bool {
    let is_recognized = cx.release.has(Change::CidrContainment) || inner.address == outer.masked().address;
    is_recognized && outer.contains_cidr(inner)
}
