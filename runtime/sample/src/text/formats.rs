//! Formats, which have no automata, as patterns.

use crdc_core::support::Format;

/// Patterns for some of the strings that have a format: a typical one, and then those of other lengths.
pub fn patterns_of(format: Format) -> &'static [&'static str] {
    match format {
        Format::BsonObjectId => &["^[0-9a-f]{24}$"],
        Format::Uri => &[r"^https://example\.com(/[a-z]*)?$", r"^[a-z]+://[a-z]+(\.[a-z]+)*(/[a-z]*)*$", "^/[a-z]*$"],
        Format::Email => &[r"^[a-z]+@example\.com$", r"^[a-zA-Z0-9]+@[a-z]+(\.[a-z]+)?$"],
        Format::Hostname => &[r"^[a-z0-9]{1,60}(\.[a-z]{2,60})*$"],
        Format::Ipv4 => &[r"^192\.0\.2\.[1-9]$", r"^(1?[1-9]?[0-9]\.){3}1?[1-9]?[0-9]$"],
        Format::Ipv6 => &["^2001:db8::[1-9]$", "^::[1-9]$", "^([0-9a-f]{1,4}:){7}[0-9a-f]{1,4}$"],
        Format::Cidr => &[r"^192\.0\.2\.0/2[4-9]$", r"^(1?[1-9]?[0-9]\.){3}0/[12]?[1-9]$", "^2001:db8::/[3-9]2$"],
        Format::Mac => &["^([0-9a-f]{2}:){5}[0-9a-f]{2}$"],
        Format::Uuid => &["^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"],
        Format::Uuid3 => &["^[0-9a-f]{8}-0000-3000-8000-[0-9a-f]{12}$"],
        Format::Uuid4 => &["^[0-9a-f]{8}-0000-4000-8000-[0-9a-f]{12}$"],
        Format::Uuid5 => &["^[0-9a-f]{8}-0000-5000-8000-[0-9a-f]{12}$"],
        Format::Isbn | Format::Isbn10 | Format::Isbn13 => &["^0{10}$", "^0{13}$"],
        Format::CreditCard => &["^41{15}$"],
        Format::Ssn => &["^[0-9]{3}-[0-9]{2}-[0-9]{4}$"],
        Format::HexColor => &["^#?([0-9a-f]{3}){1,2}$"],
        Format::RgbColor => &[r"^rgb\([0-9],[0-9],[0-9]\)$"],
        Format::Byte => &["^([A-Za-z0-9]{4})+$"],
        Format::Date => &["^20[0-9]{2}-01-01$", "^(19|20)[0-9]{2}-(0[1-9]|1[0-2])-[012][1-8]$"],
        Format::Duration => &["^[1-9][0-9]*[hms]$", "^([1-9]m?s)+$", "^0$"],
        Format::DateTime => &[
            r"^20[0-9]{2}-01-01T00:00:00(\.0+)?(Z|\+01:00)$",
            r"^(19|20)[0-9]{2}-(0[1-9]|1[0-2])-[012][1-8]T[01][0-9](:[0-5][0-9]){2}Z$",
        ],
        _ => &[],
    }
}
