//! How rules spell the names of properties.

use std::borrow::Cow;

/// The words that cannot be a name in CEL.
pub const RESERVED: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];
const ESCAPES: [(&str, &str); 4] = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];

/// How a rule spells a property; `None` if it cannot.
pub fn escape(name: &str) -> Option<Cow<'_, str>> {
    let spellable = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte));
    if !spellable || name.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
        return None;
    }
    if RESERVED.contains(&name) {
        return Some(format!("__{name}__").into());
    }
    let escapes = ESCAPES.iter().filter(|(plain, _)| name.contains(plain));
    Some(escapes.fold(name.into(), |name, (plain, escaped)| name.replace(plain, escaped).into()))
}
