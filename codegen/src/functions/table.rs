//! Every function that a rule can call: its code in the runtime, and its overloads.

use crdc_runtime::support::cel;

use super::declaration::Implementation::{self, *};
use super::declaration::{Helper, OnTexts, Overload, RegexUse, fixed, metered};

macro_rules! functions {
    ($($function:ident => $implementation:expr, $overloads:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Function {
            $($function,)+
        }

        impl Function {
            pub const ALL: &[Self] = &[$(Self::$function,)+];
        }

        /// In the order of [`Function`].
        const DECLARATIONS: &[(Implementation, &[Overload])] = &[$(($implementation, &$overloads),)+];
    };
}

macro_rules! helper {
    ($name:ident) => {
        Helper { name: stringify!($name), run: cel::$name }
    };
}

macro_rules! on_texts {
    ($name:ident) => {
        Helper { name: stringify!($name), run: OnTexts { metered: cel::$name, free: |text, part| text.$name(part) } }
    };
}

macro_rules! on_fallback {
    ($name:ident) => {
        Helper { name: stringify!($name), run: |optional, other| cel::$name(optional, other) }
    };
}

impl Function {
    pub fn implementation(self) -> Implementation {
        DECLARATIONS[self as usize].0
    }

    pub fn overloads(self) -> &'static [Overload] {
        DECLARATIONS[self as usize].1
    }
}

functions! {
    Add => Arithmetic(helper!(add), helper!(add_ints)), [
        fixed("+ N N -> N"),
        metered("+ string string -> string"),
        metered("+ bytes bytes -> bytes"),
        fixed("+ list<T> list<T> -> list<T>"),
        fixed("+ timestamp duration -> timestamp"),
        fixed("+ duration timestamp -> timestamp"),
    ];
    Subtract => Arithmetic(helper!(subtract), helper!(subtract_ints)), [
        fixed("- N N -> N"),
        fixed("- timestamp duration -> timestamp"),
        fixed("- timestamp timestamp -> duration"),
    ];
    Negate => Plain(helper!(negate)), [fixed("- int -> int"), fixed("- double -> double")];
    Multiply => Arithmetic(helper!(multiply), helper!(multiply_ints)), [
        fixed("* int int -> int"),
        fixed("* uint uint -> uint"),
        fixed("* double double -> double"),
    ];
    Divide => Arithmetic(helper!(divide), helper!(divide_ints)), [
        fixed("/ int int -> int"),
        fixed("/ uint uint -> uint"),
        fixed("/ double double -> double"),
    ];
    Modulo => Arithmetic(helper!(modulo), helper!(modulo_ints)), [
        fixed("% int int -> int"),
        fixed("% uint uint -> uint"),
    ];

    ToInt => Conversion(helper!(to_int)), [fixed("int int|uint|double|string|duration|timestamp -> int")];
    ToUint => Conversion(helper!(to_uint)), [fixed("uint int|uint|double|string -> uint")];
    ToDouble => Conversion(helper!(to_double)), [fixed("double int|uint|double|string -> double")];
    ToBool => Conversion(helper!(to_bool)), [fixed("bool bool|string -> bool")];
    ToString => Conversion(helper!(to_string)), [
        fixed("string string|bool|int|uint|double|duration|timestamp|IP|CIDR -> string"),
        metered("string bytes -> string"),
    ];
    ToBytes => Conversion(helper!(to_bytes)), [metered("bytes bytes|string -> bytes")];
    ToDuration => Conversion(helper!(to_duration)), [fixed("duration duration|string -> duration")];
    ToTimestamp => Conversion(helper!(to_timestamp)), [fixed("timestamp timestamp|string|int -> timestamp")];
    ToDyn => Conversion(helper!(to_dyn)), [fixed("dyn T -> dyn")];
    TypeOf => Plain(helper!(type_of)), [fixed("type T -> type")];

    Size => Size(helper!(size)), [
        fixed("size string|bytes|list<T>|map<K,T> -> int"),
        fixed(".size string|bytes|list<T>|map<K,T> -> int"),
    ];
    Contains => TextTest(on_texts!(contains)), [metered(".contains string string -> bool")];
    StartsWith => TextTest(on_texts!(starts_with)), [metered(".startsWith string string -> bool")];
    EndsWith => TextTest(on_texts!(ends_with)), [metered(".endsWith string string -> bool")];
    Matches => Regex(helper!(matches), RegexUse::Matches), [
        metered("matches string string -> bool"),
        metered(".matches string string -> bool"),
    ];
    Find => Regex(helper!(find), RegexUse::Find), [metered(".find string string -> string")];
    FindAll => Regex(helper!(find_all), RegexUse::FindAll), [
        metered(".findAll string string -> list<string>"),
        metered(".findAll string string int -> list<string>"),
    ];

    CharAt => Plain(helper!(char_at)), [fixed(".charAt string int -> string")];
    IndexOf => Plain(helper!(index_of)), [
        metered(".indexOf string string -> int"),
        metered(".indexOf string string int -> int"),
        metered(".indexOf list<T> T -> int"),
    ];
    LastIndexOf => Plain(helper!(last_index_of)), [
        metered(".lastIndexOf string string -> int"),
        metered(".lastIndexOf string string int -> int"),
        metered(".lastIndexOf list<T> T -> int"),
    ];
    LowerAscii => Plain(helper!(lower_ascii)), [metered(".lowerAscii string -> string")];
    UpperAscii => Plain(helper!(upper_ascii)), [metered(".upperAscii string -> string")];
    Replace => Plain(helper!(replace)), [
        metered(".replace string string string -> string"),
        metered(".replace string string string int -> string"),
    ];
    Split => Plain(helper!(split)), [
        metered(".split string string -> list<string>"),
        metered(".split string string int -> list<string>"),
    ];
    Substring => Plain(helper!(substring)), [
        metered(".substring string int -> string"),
        metered(".substring string int int -> string"),
    ];
    Trim => Plain(helper!(trim)), [metered(".trim string -> string")];
    Join => Plain(helper!(join)), [
        metered(".join list<string> -> string"),
        metered(".join list<string> string -> string"),
    ];
    Format => Plain(helper!(format)), [metered(".format string list<dyn> -> string")];
    Quote => Plain(helper!(quote)), [metered("strings.quote string -> string")];

    IsSorted => Plain(helper!(is_sorted)), [metered(".isSorted list<C> -> bool")];
    Sum => Plain(helper!(sum)), [metered(".sum list<N> -> N")];
    Min => Plain(helper!(min)), [metered(".min list<C> -> C")];
    Max => Plain(helper!(max)), [metered(".max list<C> -> C")];
    SetsContain => Plain(helper!(sets_contain)), [fixed("sets.contains list<T> list<T> -> bool")];
    SetsEquivalent => Plain(helper!(sets_equivalent)), [fixed("sets.equivalent list<T> list<T> -> bool")];
    SetsIntersect => Plain(helper!(sets_intersect)), [fixed("sets.intersects list<T> list<T> -> bool")];
    Sort => Plain(helper!(sort)), [fixed(".sort list<C> -> list<C>").since(35)];
    Distinct => Plain(helper!(distinct)), [fixed(".distinct list<T> -> list<T>").since(35)];
    Reverse => Plain(helper!(reverse)), [fixed(".reverse list<T> -> list<T>").since(35)];
    Slice => Plain(helper!(slice)), [fixed(".slice list<T> int int -> list<T>").since(35)];
    Flatten => Plain(helper!(flatten)), [
        fixed(".flatten list<list<T>> -> list<T>").since(35),
        fixed(".flatten list<dyn> int -> list<dyn>").since(35),
    ];
    Range => Plain(helper!(range)), [fixed("lists.range int -> list<int>").since(35)];

    OptionalOf => Plain(helper!(optional_of)), [fixed("optional.of T -> optional<T>")];
    OptionalOfNonZero => Plain(helper!(optional_of_non_zero)), [fixed("optional.ofNonZeroValue T -> optional<T>")];
    OptionalNone => Plain(helper!(optional_none)), [fixed("optional.none -> optional<T>")];
    UnwrapOptionals => Plain(helper!(unwrap_optionals)), [
        fixed("optional.unwrap list<optional<T>> -> list<T>"),
        fixed(".unwrapOpt list<optional<T>> -> list<T>"),
    ];
    HasValue => Plain(helper!(has_value)), [fixed(".hasValue optional<T> -> bool")];
    Value => Plain(helper!(value)), [fixed(".value optional<T> -> T")];
    OrOptional => Fallback(on_fallback!(or_optional)), [metered(".or optional<T> optional<T> -> optional<T>")];
    OrValue => Fallback(on_fallback!(or_value)), [metered(".orValue optional<T> T -> T")];
    First => Plain(helper!(first)), [fixed(".first list<T> -> optional<T>")];
    Last => Plain(helper!(last)), [fixed(".last list<T> -> optional<T>")];

    GetFullYear => TimePart(helper!(get_full_year)), [
        fixed(".getFullYear timestamp -> int"),
        fixed(".getFullYear timestamp string -> int"),
    ];
    GetMonth => TimePart(helper!(get_month)), [
        fixed(".getMonth timestamp -> int"),
        fixed(".getMonth timestamp string -> int"),
    ];
    GetDate => TimePart(helper!(get_date)), [
        fixed(".getDate timestamp -> int"),
        fixed(".getDate timestamp string -> int"),
    ];
    GetDayOfMonth => TimePart(helper!(get_day_of_month)), [
        fixed(".getDayOfMonth timestamp -> int"),
        fixed(".getDayOfMonth timestamp string -> int"),
    ];
    GetDayOfYear => TimePart(helper!(get_day_of_year)), [
        fixed(".getDayOfYear timestamp -> int"),
        fixed(".getDayOfYear timestamp string -> int"),
    ];
    GetDayOfWeek => TimePart(helper!(get_day_of_week)), [
        fixed(".getDayOfWeek timestamp -> int"),
        fixed(".getDayOfWeek timestamp string -> int"),
    ];
    GetHours => TimePart(helper!(get_hours)), [
        fixed(".getHours timestamp|duration -> int"),
        fixed(".getHours timestamp string -> int"),
    ];
    GetMinutes => TimePart(helper!(get_minutes)), [
        fixed(".getMinutes timestamp|duration -> int"),
        fixed(".getMinutes timestamp string -> int"),
    ];
    GetSeconds => TimePart(helper!(get_seconds)), [
        fixed(".getSeconds timestamp|duration -> int"),
        fixed(".getSeconds timestamp string -> int"),
    ];
    GetMilliseconds => TimePart(helper!(get_milliseconds)), [
        fixed(".getMilliseconds timestamp|duration -> int"),
        fixed(".getMilliseconds timestamp string -> int"),
    ];

    IsUrl => Plain(helper!(is_url)), [fixed("isURL string -> bool")];
    Url => Plain(helper!(url)), [metered("url string -> URL")];
    GetScheme => Plain(helper!(get_scheme)), [fixed(".getScheme URL -> string")];
    GetHost => Plain(helper!(get_host)), [fixed(".getHost URL -> string")];
    GetHostname => Plain(helper!(get_hostname)), [fixed(".getHostname URL -> string")];
    GetPort => Plain(helper!(get_port)), [fixed(".getPort URL -> string")];
    GetEscapedPath => Plain(helper!(get_escaped_path)), [fixed(".getEscapedPath URL -> string")];
    GetQuery => Plain(helper!(get_query)), [fixed(".getQuery URL -> map<string,list<string>>")];

    IsIp => Plain(helper!(is_ip)), [metered("isIP string -> bool")];
    Ip => Plain(helper!(ip)), [metered("ip string -> IP")];
    IsCanonical => Plain(helper!(is_canonical)), [metered("ip.isCanonical string -> bool")];
    Family => Plain(helper!(family)), [fixed(".family IP -> int")];
    IsUnspecified => Plain(helper!(is_unspecified)), [fixed(".isUnspecified IP -> bool")];
    IsLoopback => Plain(helper!(is_loopback)), [fixed(".isLoopback IP -> bool")];
    IsLinkLocalMulticast => Plain(helper!(is_link_local_multicast)), [fixed(".isLinkLocalMulticast IP -> bool")];
    IsLinkLocalUnicast => Plain(helper!(is_link_local_unicast)), [fixed(".isLinkLocalUnicast IP -> bool")];
    IsGlobalUnicast => Plain(helper!(is_global_unicast)), [fixed(".isGlobalUnicast IP -> bool")];
    IsCidr => Plain(helper!(is_cidr)), [metered("isCIDR string -> bool")];
    Cidr => Plain(helper!(cidr)), [metered("cidr string -> CIDR")];
    IpOfNetwork => Plain(helper!(ip_of_network)), [fixed(".ip CIDR -> IP")];
    ContainsIp => Plain(helper!(contains_ip)), [metered(".containsIP CIDR IP|string -> bool")];
    ContainsCidr => Plain(helper!(contains_cidr)), [fixed(".containsCIDR CIDR CIDR|string -> bool")];
    Masked => Plain(helper!(masked)), [fixed(".masked CIDR -> CIDR")];
    PrefixLength => Plain(helper!(prefix_length)), [fixed(".prefixLength CIDR -> int")];

    IsQuantity => Plain(helper!(is_quantity)), [metered("isQuantity string -> bool")];
    Quantity => Plain(helper!(quantity)), [metered("quantity string -> Quantity")];
    Sign => Plain(helper!(sign)), [fixed("sign Quantity -> int")];
    IsInteger => Plain(helper!(is_integer)), [fixed(".isInteger Quantity -> bool")];
    AsInteger => Plain(helper!(as_integer)), [fixed(".asInteger Quantity -> int")];
    AsApproximateFloat => Plain(helper!(as_approximate_float)), [fixed(".asApproximateFloat Quantity -> double")];
    AddQuantity => Plain(helper!(add_quantity)), [fixed(".add Quantity Quantity|int -> Quantity")];
    SubtractQuantity => Plain(helper!(subtract_quantity)), [fixed(".sub Quantity Quantity|int -> Quantity")];
    IsGreaterThan => Plain(helper!(is_greater_than)), [
        fixed(".isGreaterThan Quantity Quantity -> bool"),
        fixed(".isGreaterThan Semver Semver -> bool"),
    ];
    IsLessThan => Plain(helper!(is_less_than)), [
        fixed(".isLessThan Quantity Quantity -> bool"),
        fixed(".isLessThan Semver Semver -> bool"),
    ];
    CompareTo => Plain(helper!(compare_to)), [
        fixed(".compareTo Quantity Quantity -> int"),
        fixed(".compareTo Semver Semver -> int"),
    ];

    IsSemver => Plain(helper!(is_semver)), [
        metered("isSemver string -> bool"),
        metered("isSemver string bool -> bool"),
    ];
    Semver => Plain(helper!(semver)), [metered("semver string -> Semver"), metered("semver string bool -> Semver")];
    Major => Plain(helper!(major)), [fixed(".major Semver -> int")];
    Minor => Plain(helper!(minor)), [fixed(".minor Semver -> int")];
    Patch => Plain(helper!(patch)), [fixed(".patch Semver -> int")];

    NamedFormat => Plain(helper!(named_format)), [fixed("format.named string -> optional<Format>")];
    Validate => Plain(helper!(validate)), [metered(".validate Format string -> optional<list<string>>")];
}
