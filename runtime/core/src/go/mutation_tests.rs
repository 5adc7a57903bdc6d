//! No input may make a parser panic.

use crdc_document::go::text;

use super::formats::Format;
use super::quantity::Quantity;
use super::semver::Semver;
use super::url::Url;
use super::{duration, names, net, time};

const SEEDS: [&str; 12] = [
    "2024-02-29T23:59:59.5+01:00",
    "1h2.5m 3 days",
    "1:2::3.4.5.6/64",
    "s://u:p@[::1%25e]:8/%41?k=v#f",
    "-9223372036854775808.5Ki",
    "1e2147483647",
    "0x1.8p-1070",
    "v1.2.3-a.1+b",
    "g: \"a\" (b) =?x?b?QQ==?= <c@d>;",
    "a.b-c/D_é-",
    "01234567-89ab-4def-8123-456789abcdef",
    r"(?i)(a|[^\pL-]){2,3}\x{e9}\Q.\E",
];

#[test]
fn mutated_inputs_do_not_panic() {
    let alphabet: Vec<char> = SEEDS.concat().chars().chain(['\0', '\n', '€', '😀']).collect();
    let mut state = 1u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for seed in SEEDS.iter().cycle().take(6000) {
        let mut chars: Vec<char> = seed.chars().collect();
        for _ in 0..below(4) {
            let start = below(chars.len() + 1);
            let end = chars.len().min(start + below(4));
            chars.splice(start..end, vec![alphabet[below(alphabet.len())]; below(3)]);
        }
        read_as_everything(&String::from_iter(chars));
    }
}

fn read_as_everything(input: &str) {
    let _ = (
        text::quote(input),
        text::parse_float(input).map(text::float),
        text::decode_base64_url(input, &mut Vec::new()),
    );
    let _ = (time::parse_date(input), time::parse_date_time(input).map(|time| time.to_string()));
    let _ = (duration::parse_lenient(input), net::parse_ip(input), net::parse_cidr(input).map(net::Cidr::masked));
    let _ = Url::parse(input).map(|url| (url.hostname(), url.escaped_path(), url.query(), Url::parse("/") == Ok(url)));
    let least = Quantity::from_int(i64::MIN);
    let _ = Quantity::parse(input)
        .map(|q| (q.as_integer(), q.plus(least).as_approximate_float(), least.minus(q).compare(q)));
    let _ = [false, true].map(|normalize| Semver::parse(input, normalize).map(|version| version.compare(version)));
    let _ = (names::annotation_key(input), names::dns1035_label(&names::mask_trailing_dash(input)));
    let _ = [Format::Email, Format::Hostname, Format::Cidr, Format::Mac, Format::Uuid, Format::Isbn, Format::DateTime]
        .map(|format| format.accepts(input));
    #[cfg(feature = "regex")]
    let _ = super::regex::parse(input);
}
