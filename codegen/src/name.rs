//! Name: Rust names for groups, kinds, fields and enum values.
//!
//! A name depends only on its own spelling, except where two would clash.

use std::collections::{BTreeMap, HashSet};

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

use crate::model::Crd;

const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];
/// Keywords that have no raw form.
const PATH_KEYWORDS: [&str; 4] = ["crate", "self", "super", "Self"];
const SYMBOLS: [(char, &str); 16] = [
    ('=', "equal"),
    ('!', "not"),
    ('~', "tilde"),
    ('<', "less"),
    ('>', "greater"),
    ('*', "star"),
    ('+', "plus"),
    ('-', "dash"),
    ('_', "underscore"),
    (' ', "space"),
    ('.', "dot"),
    ('/', "slash"),
    ('?', "question"),
    ('&', "and"),
    ('|', "or"),
    ('%', "percent"),
];

/// Any text as lower-case ASCII words joined by `_`.
pub(crate) fn words(text: &str) -> String {
    let only_symbols = !text.contains(char::is_alphanumeric);
    let mut spelt = String::new();
    let characters: Vec<_> = text.chars().collect();
    for (at, &character) in characters.iter().enumerate() {
        let is = |at: usize, test: fn(&char) -> bool| characters.get(at).is_some_and(test);
        // The plural of an acronym is one word: `podIPs` is `pod_ips`.
        let plural = character == 's'
            && at >= 2
            && is(at - 1, char::is_ascii_uppercase)
            && is(at - 2, char::is_ascii_uppercase)
            && !is(at + 1, char::is_ascii_lowercase);
        match SYMBOLS.iter().find(|(symbol, _)| *symbol == character) {
            _ if plural => spelt.push_str("S "),
            Some((_, word)) if only_symbols => spelt.extend([word, " "]),
            _ if character.is_ascii() && !only_symbols => spelt.push(character),
            _ => spelt += &format!(" u{:04x} ", character as u32),
        }
    }
    if text.is_empty() { "empty".to_owned() } else { spelt.to_snake_case() }
}

fn guard(name: String) -> String {
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        format!("_{name}")
    } else if PATH_KEYWORDS.contains(&name.as_str()) {
        format!("{name}_")
    } else {
        name
    }
}

/// May be a keyword, which is then written raw.
pub(crate) fn field(text: &str) -> String {
    guard(words(text))
}

pub(crate) fn module(text: &str) -> String {
    not_a_keyword(field(text))
}

fn not_a_keyword(name: String) -> String {
    if is_keyword(&name) { format!("{name}_") } else { name }
}

pub(crate) fn type_name(text: &str) -> String {
    guard(words(text).to_upper_camel_case())
}

/// The partial twin of the struct called `type_name`.
pub(crate) fn twin(type_name: &str) -> String {
    format!("Partial{}", type_name.trim_matches('_'))
}

/// The method that sets the field called `field` in a twin.
pub(crate) fn setter(field: &str) -> String {
    format!("with_{}", field.trim_matches('_'))
}

pub(crate) fn is_keyword(name: &str) -> bool {
    KEYWORDS.contains(&name)
}

/// A name for each of `texts`. In a clash the conventional spelling keeps its name, and the others are numbered.
pub(crate) fn settle(texts: &[&str], reserved: &[&str], natural: fn(&str) -> String) -> Vec<String> {
    let mut names: Vec<_> = texts.iter().map(|text| natural(text)).collect();
    let mut taken: HashSet<_> = reserved.iter().map(|&name| name.to_owned()).collect();
    if names.iter().all(|name| taken.insert(name.clone())) {
        return names;
    }
    taken = reserved.iter().map(|&name| name.to_owned()).collect();
    let mut order: Vec<_> = (0..texts.len()).collect();
    order.sort_by_cached_key(|&at| (texts[at] != names[at], texts[at] != texts[at].to_lower_camel_case(), texts[at]));
    order.retain(|&at| !taken.insert(names[at].clone()));
    for at in order {
        let stem = names[at].trim_end_matches('_').to_owned();
        let separator = if stem.contains(|letter: char| letter.is_ascii_uppercase()) { "" } else { "_" };
        names[at] = (2..)
            .map(|count| format!("{stem}{separator}{count}"))
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default();
    }
    names
}

pub(crate) struct GroupNames<'a> {
    pub name: &'a str,
    pub module: String,
    pub kinds: Vec<KindNames<'a>>,
}

pub(crate) struct KindNames<'a> {
    pub crd: &'a Crd,
    pub module: String,
    pub type_name: String,
}

pub(crate) fn groups(crds: &[Crd]) -> Vec<GroupNames<'_>> {
    let mut by_group = BTreeMap::<&str, Vec<&Crd>>::new();
    for crd in crds.iter().filter(|crd| !crd.versions.is_empty()) {
        by_group.entry(&crd.group).or_default().push(crd);
    }
    let plain = |group: &str| guard(group.replace(['.', '-'], "_"));
    let mut uses = BTreeMap::<String, usize>::new();
    for group in by_group.keys() {
        *uses.entry(plain(group)).or_default() += 1;
    }
    let group = |(name, crds): (_, Vec<_>)| {
        let module = if uses[&plain(name)] > 1 { plain(&name.replace('-', "__")) } else { plain(name) };
        GroupNames { name, module, kinds: kinds(&crds) }
    };
    by_group.into_iter().map(group).collect()
}

fn kinds<'a>(crds: &[&'a Crd]) -> Vec<KindNames<'a>> {
    let spelt = |kind: &str| {
        let is_type_name = kind.starts_with(|first: char| first.is_ascii_uppercase()) && !kind.contains('-');
        if is_type_name { guard(kind.to_owned()) } else { type_name(kind) }
    };
    let kinds: Vec<_> = crds.iter().map(|crd| crd.kind.as_str()).collect();
    let names = settle(&kinds, &[], module).into_iter().zip(settle(&kinds, &[], spelt));
    crds.iter().zip(names).map(|(&crd, (module, type_name))| KindNames { crd, module, type_name }).collect()
}

/// A version is a DNS label, so only `-` and keywords need care; no label starts with `_` or ends with it.
pub(crate) fn version(name: &str) -> String {
    match not_a_keyword(guard(name.replace('-', "_"))) {
        name if name == "validators" => "validators_".to_owned(),
        name => name,
    }
}
