//! Every function that a rule can call: its code in the runtime, and its overloads with their costs and releases.

use crdc_core::support::Change::{FormatLibrary, ListsLibrary, NetworkLibrary, OptionalListFunctions, SemverLibrary};
use crdc_core::support::cel;

use super::declaration::Formula::*;
use super::declaration::Implementation::{self, *};
use super::declaration::{Helper, Overload, RegexUse, fixed, metered};

macro_rules! functions {
    ($($function:ident => $implementation:expr, $overloads:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Function {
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
        metered("+ string string -> string").if_chosen().estimate(ConcatenateText),
        metered("+ bytes bytes -> bytes").if_chosen().estimate(ConcatenateText),
        fixed("+ list<T> list<T> -> list<T>").estimate(ConcatenateLists),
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
        metered("string bytes -> string").if_chosen().estimate(Decode),
    ];
    ToBytes => Conversion(helper!(to_bytes)), [
        fixed("bytes bytes -> bytes").estimate(Encode),
        metered("bytes string -> bytes").if_chosen().estimate(Encode),
    ];
    ToDuration => Conversion(helper!(to_duration)), [fixed("duration duration|string -> duration")];
    ToTimestamp => Conversion(helper!(to_timestamp)), [fixed("timestamp timestamp|string|int -> timestamp")];
    ToDyn => Conversion(helper!(to_dyn)), [fixed("dyn T -> dyn").estimate(Unwrapped)];
    TypeOf => Plain(helper!(type_of)), [fixed("type T -> type")];

    Size => Size(helper!(size)), [
        fixed("size string|bytes|list<T>|map<K,T> -> int"),
        fixed(".size string|bytes|list<T>|map<K,T> -> int"),
    ];
    Contains => TextTest(helper!(contains)), [metered(".contains string string -> bool").estimate(ReadBoth)];
    StartsWith => TextTest(helper!(starts_with)), [
        metered(".startsWith string string -> bool").estimate(ReadArgument),
    ];
    EndsWith => TextTest(helper!(ends_with)), [metered(".endsWith string string -> bool").estimate(ReadArgument)];
    Matches => Regex(helper!(matches), RegexUse::Matches(helper!(matches_pattern))), [
        metered(".matches string string -> bool").estimate(Match),
    ];
    MatchesGlobally => Regex(helper!(matches_globally), RegexUse::Matches(helper!(matches_pattern_globally))), [
        metered("matches string string -> bool").estimate(GlobalMatch),
    ];
    Find => Regex(helper!(find), RegexUse::Find), [metered(".find string string -> string").estimate(Find)];
    FindAll => Regex(helper!(find_all), RegexUse::FindAll), [
        metered(".findAll string string -> list<string>").estimate(Find),
        metered(".findAll string string int -> list<string>").estimate(Find),
    ];

    CharAt => Plain(helper!(char_at)), [fixed(".charAt string int -> string")];
    IndexOf => Plain(helper!(index_of)), [
        metered(".indexOf string string -> int").estimate(Scan),
        metered(".indexOf string string int -> int").estimate(Scan),
        metered(".indexOf list<T> T -> int").estimate(Scan),
    ];
    LastIndexOf => Plain(helper!(last_index_of)), [
        metered(".lastIndexOf string string -> int").estimate(Scan),
        metered(".lastIndexOf string string int -> int").estimate(Scan),
        metered(".lastIndexOf list<T> T -> int").estimate(Scan),
    ];
    LowerAscii => Plain(helper!(lower_ascii)), [metered(".lowerAscii string -> string").estimate(Rewrite)];
    UpperAscii => Plain(helper!(upper_ascii)), [metered(".upperAscii string -> string").estimate(Rewrite)];
    Replace => Plain(helper!(replace)), [
        metered(".replace string string string -> string").estimate(Replace),
        metered(".replace string string string int -> string").estimate(Replace),
    ];
    Split => Plain(helper!(split)), [
        metered(".split string string -> list<string>").estimate(Split),
        metered(".split string string int -> list<string>").estimate(Split),
    ];
    Substring => Plain(helper!(substring)), [
        metered(".substring string int -> string").estimate(Rewrite),
        metered(".substring string int int -> string").estimate(Rewrite),
    ];
    Trim => Plain(helper!(trim)), [metered(".trim string -> string").estimate(Rewrite)];
    Join => Plain(helper!(join)), [
        metered(".join list<string> -> string").estimate(Join),
        metered(".join list<string> string -> string").estimate(Join),
    ];
    Format => Plain(helper!(format)), [metered(".format string list<dyn> -> string").estimate(Read)];
    Quote => Plain(helper!(quote)), [metered("strings.quote string -> string").estimate(Quote)];

    IsSorted => Plain(helper!(is_sorted)), [metered(".isSorted list<C> -> bool").estimate(Scan)];
    Sum => Plain(helper!(sum)), [metered(".sum list<N> -> N").estimate(Scan)];
    Min => Plain(helper!(min)), [metered(".min list<C> -> C").estimate(Scan)];
    Max => Plain(helper!(max)), [metered(".max list<C> -> C").estimate(Scan)];
    SetsContain => Plain(helper!(sets_contain)), [fixed("sets.contains list<T> list<T> -> bool").estimate(EachPair(1))];
    SetsEquivalent => Plain(helper!(sets_equivalent)), [
        fixed("sets.equivalent list<T> list<T> -> bool").estimate(EachPair(2)),
    ];
    SetsIntersect => Plain(helper!(sets_intersect)), [
        fixed("sets.intersects list<T> list<T> -> bool").estimate(EachPair(1)),
    ];
    Sort => Plain(helper!(sort)), [fixed(".sort list<C> -> list<C>").if_chosen().estimate(Sort).needs(ListsLibrary)];
    Distinct => Plain(helper!(distinct)), [
        fixed(".distinct list<T> -> list<T>").estimate(Distinct).needs(ListsLibrary),
    ];
    Reverse => Plain(helper!(reverse)), [fixed(".reverse list<T> -> list<T>").estimate(Copy).needs(ListsLibrary)];
    Slice => Plain(helper!(slice)), [fixed(".slice list<T> int int -> list<T>").estimate(Slice).needs(ListsLibrary)];
    Flatten => Plain(helper!(flatten)), [
        fixed(".flatten list<list<T>> -> list<T>").estimate(Flatten).needs(ListsLibrary),
        fixed(".flatten list<dyn> int -> list<dyn>").estimate(Flatten).needs(ListsLibrary),
    ];
    Range => Plain(helper!(range)), [fixed("lists.range int -> list<int>").estimate(Range).needs(ListsLibrary)];

    OptionalOf => Plain(helper!(optional_of)), [fixed("optional.of T -> optional<T>")];
    OptionalOfNonZero => Plain(helper!(optional_of_non_zero)), [fixed("optional.ofNonZeroValue T -> optional<T>")];
    OptionalNone => Plain(helper!(optional_none)), [fixed("optional.none -> optional<T>")];
    UnwrapOptionals => Plain(helper!(unwrap_optionals)), [
        fixed("optional.unwrap list<optional<T>> -> list<T>").needs(OptionalListFunctions),
        fixed(".unwrapOpt list<optional<T>> -> list<T>").needs(OptionalListFunctions),
    ];
    HasValue => Plain(helper!(has_value)), [fixed(".hasValue optional<T> -> bool")];
    Value => Plain(helper!(value)), [fixed(".value optional<T> -> T")];
    OrOptional => Fallback(on_fallback!(or_optional)), [metered(".or optional<T> optional<T> -> optional<T>")];
    OrValue => Fallback(on_fallback!(or_value)), [metered(".orValue optional<T> T -> T")];
    First => Plain(helper!(first)), [fixed(".first list<T> -> optional<T>").needs(OptionalListFunctions)];
    Last => Plain(helper!(last)), [fixed(".last list<T> -> optional<T>").needs(OptionalListFunctions)];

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
    Url => Plain(helper!(url)), [metered("url string -> URL").estimate(ParseUrl)];
    GetScheme => Plain(helper!(get_scheme)), [fixed(".getScheme URL -> string")];
    GetHost => Plain(helper!(get_host)), [fixed(".getHost URL -> string")];
    GetHostname => Plain(helper!(get_hostname)), [fixed(".getHostname URL -> string")];
    GetPort => Plain(helper!(get_port)), [fixed(".getPort URL -> string")];
    GetEscapedPath => Plain(helper!(get_escaped_path)), [fixed(".getEscapedPath URL -> string")];
    GetQuery => Plain(helper!(get_query)), [fixed(".getQuery URL -> map<string,list<string>>")];

    IsIp => Plain(helper!(is_ip)), [metered("isIP string -> bool").estimate(Read).needs(NetworkLibrary)];
    Ip => Plain(helper!(ip)), [metered("ip string -> IP").estimate(Read).needs(NetworkLibrary)];
    IsCanonical => Plain(helper!(is_canonical)), [
        metered("ip.isCanonical string -> bool").estimate(ReadTwice).needs(NetworkLibrary),
    ];
    Family => Plain(helper!(family)), [fixed(".family IP -> int").needs(NetworkLibrary)];
    IsUnspecified => Plain(helper!(is_unspecified)), [fixed(".isUnspecified IP -> bool").needs(NetworkLibrary)];
    IsLoopback => Plain(helper!(is_loopback)), [fixed(".isLoopback IP -> bool").needs(NetworkLibrary)];
    IsLinkLocalMulticast => Plain(helper!(is_link_local_multicast)), [
        fixed(".isLinkLocalMulticast IP -> bool").needs(NetworkLibrary),
    ];
    IsLinkLocalUnicast => Plain(helper!(is_link_local_unicast)), [
        fixed(".isLinkLocalUnicast IP -> bool").needs(NetworkLibrary),
    ];
    IsGlobalUnicast => Plain(helper!(is_global_unicast)), [fixed(".isGlobalUnicast IP -> bool").needs(NetworkLibrary)];
    IsCidr => Plain(helper!(is_cidr)), [metered("isCIDR string -> bool").estimate(Read).needs(NetworkLibrary)];
    Cidr => Plain(helper!(cidr)), [metered("cidr string -> CIDR").estimate(Read).needs(NetworkLibrary)];
    IpOfNetwork => Plain(helper!(ip_of_network)), [fixed(".ip CIDR -> IP").needs(NetworkLibrary)];
    ContainsIp => PartlyPriced(helper!(contains_ip), helper!(contains_dyn_ip)), [
        metered(".containsIP CIDR IP -> bool").estimate(ContainsAddress).needs(NetworkLibrary),
        metered(".containsIP CIDR string -> bool").if_chosen().estimate(ContainsAddress).needs(NetworkLibrary),
    ];
    ContainsCidr => PartlyPriced(helper!(contains_cidr), helper!(contains_dyn_cidr)), [
        metered(".containsCIDR CIDR CIDR -> bool").estimate(ContainsNetwork).needs(NetworkLibrary),
        metered(".containsCIDR CIDR string -> bool").if_chosen().estimate(ContainsNetwork).needs(NetworkLibrary),
    ];
    Masked => Plain(helper!(masked)), [fixed(".masked CIDR -> CIDR").needs(NetworkLibrary)];
    PrefixLength => Plain(helper!(prefix_length)), [fixed(".prefixLength CIDR -> int").needs(NetworkLibrary)];

    IsQuantity => Plain(helper!(is_quantity)), [metered("isQuantity string -> bool").estimate(Read)];
    Quantity => Plain(helper!(quantity)), [metered("quantity string -> Quantity").estimate(Read)];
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
        metered("isSemver string -> bool").estimate(Read).needs(SemverLibrary),
        metered("isSemver string bool -> bool").estimate(Read).needs(SemverLibrary),
    ];
    Semver => Plain(helper!(semver)), [
        metered("semver string -> Semver").estimate(Read).needs(SemverLibrary),
        metered("semver string bool -> Semver").estimate(Read).needs(SemverLibrary),
    ];
    Major => Plain(helper!(major)), [fixed(".major Semver -> int").needs(SemverLibrary)];
    Minor => Plain(helper!(minor)), [fixed(".minor Semver -> int").needs(SemverLibrary)];
    Patch => Plain(helper!(patch)), [fixed(".patch Semver -> int").needs(SemverLibrary)];

    NamedFormat => Plain(helper!(named_format)), [
        fixed("format.named string -> optional<Format>").needs(FormatLibrary),
    ];
    Validate => Plain(helper!(validate)), [
        metered(".validate Format string -> optional<list<string>>").estimate(Validate).needs(FormatLibrary),
    ];
}
