//! Whether a user's text can stand in generated code as what it is given for. rustc has the last word.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::name;

/// Such as `Hash` or `crate::hooks::split`.
pub(crate) fn is_path(text: &str) -> bool {
    let is_segment = |segment: &str| match tokens(segment).as_slice() {
        [TokenTree::Ident(word)] => word != "_" && !name::is_keyword(&word.to_string()),
        _ => false,
    };
    text.strip_prefix("::").unwrap_or(text).split("::").all(is_segment)
}

/// Its angle brackets match, and outside them it is a path, a reference, a tuple or an array.
pub(crate) fn is_type(text: &str) -> bool {
    let mut open_angles = 0;
    let mut is_complete = false;
    let mut previous_symbol = None;
    for token in tokens(text) {
        let symbol = if let TokenTree::Punct(symbol) = &token { Some(symbol.as_char()) } else { None };
        match symbol {
            Some('<') => open_angles += 1,
            Some('>') if open_angles > 0 && previous_symbol != Some('-') => open_angles -= 1,
            _ if open_angles > 0 => {}
            Some(':' | '&' | '\'' | '!') => is_complete = false,
            None if !is_complete => is_complete = previous_symbol != Some('\''),
            _ => return false,
        }
        previous_symbol = symbol;
    }
    is_complete && open_angles == 0
}

/// One or more, each written like `#[must_use]`.
pub(crate) fn is_attributes(text: &str) -> bool {
    let is_attribute = |pair: &[TokenTree]| match pair {
        [TokenTree::Punct(sign), TokenTree::Group(body)] => {
            sign.as_char() == '#' && body.delimiter() == Delimiter::Bracket && !body.stream().is_empty()
        }
        _ => false,
    };
    let tokens = tokens(text);
    !tokens.is_empty() && tokens.chunks(2).all(is_attribute)
}

/// None, unless the text is made of Rust's tokens.
fn tokens(text: &str) -> Vec<TokenTree> {
    text.parse::<TokenStream>().unwrap_or_default().into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_tells(test: fn(&str) -> bool, good: &[&str], bad: &[&str]) {
        good.iter().for_each(|text| assert!(test(text), "{text}"));
        bad.iter().for_each(|text| assert!(!test(text), "{text}"));
    }

    #[test]
    fn each_takes_only_its_own() {
        assert_tells(
            is_path,
            &["Eq", "::a::B", "crate::r#fn"],
            &["", "a::", "a b", "a::fn", "1a", "a:b", "_", "a::::b"],
        );
        let types =
            ["crate::Quota", "(u8, u8)", "[u8; 4]", "&'static str", "Map<a::B, Vec<fn() -> u8>>", "<A as B>::C"];
        assert_tells(is_type, &types, &["", "not a type", "Vec<u8", "u8>", "u8, b: u8", "u8;", "a::", "(u8"]);
        assert_tells(is_attributes, &["#[a]", "#[a(b = 1)] #[c]", "/// Text."], &["", "a", "#[]", "#![a]", "#[a] b"]);
    }
}
