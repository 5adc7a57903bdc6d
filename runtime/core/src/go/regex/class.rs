//! Character classes with Go's names and Unicode 15.0's contents.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

/// Go 1.25 drops underscores from a name before it looks for a script, so it finds none that has two words.
const SCRIPTS: &str = "\
    Adlam Ahom Arabic Armenian Avestan Balinese Bamum Batak Bengali Bhaiksuki Bopomofo Brahmi Braille Buginese Buhid \
    Carian Chakma Cham Cherokee Chorasmian Common Coptic Cuneiform Cypriot Cyrillic Deseret Devanagari Dogra \
    Duployan Elbasan Elymaic Ethiopic Georgian Glagolitic Gothic Grantha Greek Gujarati Gurmukhi Han Hangul Hanunoo \
    Hatran Hebrew Hiragana Inherited Javanese Kaithi Kannada Katakana Kawi Kharoshthi Khmer Khojki Khudawadi Lao \
    Latin Lepcha Limbu Lisu Lycian Lydian Mahajani Makasar Malayalam Mandaic Manichaean Marchen Medefaidrin Miao \
    Modi Mongolian Mro Multani Myanmar Nabataean Nandinagari Newa Nko Nushu Ogham Oriya Osage Osmanya Palmyrene \
    Phoenician Rejang Runic Samaritan Saurashtra Sharada Shavian Siddham Sinhala Sogdian Soyombo Sundanese Syriac \
    Tagalog Tagbanwa Takri Tamil Tangsa Tangut Telugu Thaana Thai Tibetan Tifinagh Tirhuta Toto Ugaritic Vai \
    Vithkuqi Wancho Yezidi Yi";

const CATEGORIES: &str = "\
    Any ASCII Assigned \
    C CasedLetter Cc Cf ClosePunctuation Cn Co CombiningMark ConnectorPunctuation Control Cs CurrencySymbol \
    DashPunctuation DecimalNumber EnclosingMark FinalPunctuation Format InitialPunctuation L LC Letter LetterNumber \
    LineSeparator Ll Lm Lo LowercaseLetter Lt Lu M Mark MathSymbol Mc Me Mn ModifierLetter ModifierSymbol N Nd Nl No \
    NonspacingMark Number OpenPunctuation Other OtherLetter OtherNumber OtherPunctuation OtherSymbol P \
    ParagraphSeparator Pc Pd Pe Pf Pi Po PrivateUse Ps Punctuation S Sc Separator Sk Sm So SpaceSeparator \
    SpacingMark Surrogate Symbol TitlecaseLetter Unassigned UppercaseLetter Z Zl Zp Zs cntrl digit punct";

static ASSIGNED: LazyLock<ClassUnicode> = LazyLock::new(|| {
    // Noncharacters have an age but no category.
    library_class(r"[\p{Age=15.0}--\p{Cn}]")
});

/// A superset of the characters with another case, less those that were only paired after Unicode 15.0.
static FOLDABLE: LazyLock<ClassUnicode> = LazyLock::new(|| {
    library_class(r"[\p{LC}\x{345}\x{2160}-\x{217f}\x{24b6}-\x{24e9}&&\p{Age=15.0}--\x{1fd3}\x{1fe3}\x{fb05}\x{fb06}]")
});

fn library_class(pattern: &str) -> ClassUnicode {
    match regex_syntax::parse(pattern).map(|hir| hir.into_kind()) {
        Ok(HirKind::Class(Class::Unicode(class))) => class,
        Ok(HirKind::Literal(literal)) => {
            ClassUnicode::new(String::from_utf8_lossy(&literal.0).chars().map(|c| ClassUnicodeRange::new(c, c)))
        }
        _ => ClassUnicode::empty(),
    }
}

/// Surrogates are left out, as no text holds one.
pub fn range(first: u32, last: u32) -> ClassUnicode {
    let first = char::from_u32(first).unwrap_or('\u{e000}');
    let last = char::from_u32(last).unwrap_or('\u{d7ff}');
    if first <= last { ClassUnicode::new([ClassUnicodeRange::new(first, last)]) } else { ClassUnicode::empty() }
}

pub fn complement(class: &ClassUnicode) -> ClassUnicode {
    // `negate` mishandles two ranges that meet at the surrogate gap.
    let mut everything = range(0, char::MAX.into());
    everything.difference(class);
    everything
}

pub fn with_other_cases(mut class: ClassUnicode) -> ClassUnicode {
    let mut cased = class.clone();
    cased.intersect(&FOLDABLE);
    cased.case_fold_simple();
    cased.intersect(&FOLDABLE);
    class.union(&cased);
    class
}

/// The class `[:name:]`.
pub fn posix(name: &str) -> Option<ClassUnicode> {
    let bounds: &[u8] = match name {
        "alnum" => b"09AZaz",
        "alpha" => b"AZaz",
        "ascii" => b"\0\x7f",
        "blank" => b"\t\t  ",
        "cntrl" => b"\0\x1f\x7f\x7f",
        "digit" => b"09",
        "graph" => b"!~",
        "lower" => b"az",
        "print" => b" ~",
        "punct" => b"!/:@[`{~",
        "space" => b"\t\r  ",
        "upper" => b"AZ",
        "word" => b"09AZ__az",
        "xdigit" => b"09AFaf",
        _ => return None,
    };
    Some(from_bounds(bounds))
}

/// The class `\d`, `\s` or `\w`.
pub fn perl(letter: u8) -> Option<ClassUnicode> {
    match letter {
        b'd' => posix("digit"),
        b's' => Some(from_bounds(b"\t\n\x0c\r  ")),
        b'w' => posix("word"),
        _ => None,
    }
}

fn from_bounds(bounds: &[u8]) -> ClassUnicode {
    ClassUnicode::new(bounds.chunks_exact(2).map(|pair| ClassUnicodeRange::new(pair[0].into(), pair[1].into())))
}

/// The class `\p{name}`.
pub fn unicode(name: &str, ignore_case: bool) -> Option<ClassUnicode> {
    let name = name.replace(['_', '-', ' '], "");
    let find = |names: &'static str| names.split(' ').find(|known| known.eq_ignore_ascii_case(&name));
    let name = find(CATEGORIES).or_else(|| find(SCRIPTS))?;
    // Making one takes far longer than copying it, and a pattern can name it thousands of times.
    static MADE: Mutex<BTreeMap<(&str, bool), ClassUnicode>> = Mutex::new(BTreeMap::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    Some(made.entry((name, ignore_case)).or_insert_with(|| named(name, ignore_case)).clone())
}

fn named(name: &str, ignore_case: bool) -> ClassUnicode {
    let mut class = library_class(&format!(r"\p{{{name}}}"));
    match name {
        "Any" | "C" | "Other" | "Cn" | "Unassigned" => class.union(&complement(&ASSIGNED)),
        _ => class.intersect(&ASSIGNED),
    }
    // The one character that has changed category since.
    match name {
        "Mn" | "NonspacingMark" => class.union(&range(0x1171e, 0x1171e)),
        "Mc" | "SpacingMark" => class.difference(&range(0x1171e, 0x1171e)),
        _ => {}
    }
    // Go has no folding table for cased letters.
    if ignore_case && !matches!(name, "LC" | "CasedLetter") { with_other_cases(class) } else { class }
}
