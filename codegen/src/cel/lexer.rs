//! CEL's tokens.

use super::mistake::Mistake;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Symbol(&'a str),
    /// Without its sign, so that the least integer can be written.
    Int(u64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
    End,
}

const SYMBOLS: [&str; 24] = [
    "==", "!=", "<=", ">=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "!", "?", ":", ".", ",", "(", ")", "[", "]",
    "{", "}",
];

/// Each token with its offset; the last is [`Token::End`].
pub(super) fn tokens(source: &str) -> Result<Vec<(usize, Token<'_>)>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = source;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\r', '\x0c']);
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
            continue;
        }
        if rest.is_empty() {
            tokens.push((source.trim_end().len().saturating_sub(1), Token::End));
            return Ok(tokens);
        }
        let at = source.len() - rest.len();
        let (token, length) = token(rest).map_err(|message| Mistake::new(at, format!("syntax error: {message}")))?;
        tokens.push((at, token));
        rest = &rest[length..];
    }
}

fn span(text: &str, from: usize, test: impl Fn(&u8) -> bool) -> usize {
    from + text.bytes().skip(from).take_while(test).count()
}

fn token(text: &str) -> Result<(Token<'_>, usize), String> {
    if matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
        return number(text);
    }
    let word = &text[..span(text, 0, |byte| byte.is_ascii_alphanumeric() || *byte == b'_')];
    let prefix = word.to_ascii_lowercase();
    if text[word.len()..].starts_with(['"', '\'']) && matches!(prefix.as_str(), "" | "r" | "b" | "br") {
        let (bytes, length) = quoted(&text[word.len()..], prefix.contains('r'), prefix.contains('b'))?;
        let token = if prefix.contains('b') {
            Token::Bytes(bytes)
        } else {
            Token::String(String::from_utf8_lossy(&bytes).into())
        };
        return Ok((token, word.len() + length));
    }
    if !word.is_empty() {
        return Ok((Token::Name(word), word.len()));
    }
    match (SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)), text.chars().next().unwrap_or_default()) {
        (Some(symbol), _) => Ok((Token::Symbol(symbol), symbol.len())),
        (None, half @ ('=' | '&' | '|')) => Err(format!("`{half}` is not an operator; did you mean `{half}{half}`?")),
        (None, other) => Err(format!("unexpected `{other}`")),
    }
}

fn number(text: &str) -> Result<(Token<'_>, usize), String> {
    let digits = |from| span(text, from, u8::is_ascii_digit);
    let hex_end = span(text, 2, u8::is_ascii_hexdigit);
    let is_hex = text.starts_with("0x") && hex_end > 2;
    let whole = if is_hex { hex_end } else { digits(0) };
    let mut end = whole;
    if !is_hex && text[end..].starts_with('.') && digits(end + 1) > end + 1 {
        end = digits(end + 1);
    }
    if !is_hex && text[end..].starts_with(['e', 'E']) {
        let exponent = end + 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        end = if digits(exponent) > exponent { digits(exponent) } else { end };
    }
    let out_of_range = || format!("the number {} is out of range", &text[..end]);
    if end > whole {
        let double = text[..end].parse::<f64>().ok().filter(|double| double.is_finite());
        return Ok((Token::Double(double.ok_or_else(out_of_range)?), end));
    }
    let value = if is_hex { u64::from_str_radix(&text[2..end], 16) } else { text[..end].parse() };
    let value = value.map_err(|_| out_of_range())?;
    Ok(if text[end..].starts_with(['u', 'U']) { (Token::Uint(value), end + 1) } else { (Token::Int(value), end) })
}

/// The contents of the literal that `text` starts with, and the literal's length.
fn quoted(text: &str, raw: bool, bytes: bool) -> Result<(Vec<u8>, usize), String> {
    let fence = &text[..if text.starts_with("\"\"\"") || text.starts_with("'''") { 3 } else { 1 }];
    let mut out = Vec::new();
    let mut rest = &text[fence.len()..];
    while !rest.starts_with(fence) {
        let length = match rest.chars().next() {
            None => return Err("the string is never closed".to_owned()),
            Some('\n' | '\r') if fence.len() == 1 => return Err("the string is not closed on its line".to_owned()),
            Some('\\') if !raw => {
                1 + escape(&rest[1..], bytes, &mut out).ok_or("invalid escape; write `\\\\` for a backslash")?
            }
            Some('\r') => {
                out.push(b'\n');
                1 + usize::from(rest.starts_with("\r\n"))
            }
            Some(character) => {
                out.extend(&rest.as_bytes()[..character.len_utf8()]);
                character.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    Ok((out, text.len() - rest.len() + fence.len()))
}

/// Decodes what follows a backslash, and returns its length.
fn escape(text: &str, bytes: bool, out: &mut Vec<u8>) -> Option<usize> {
    let (digits, radix) = match text.chars().next()? {
        'x' | 'X' => (1..3, 16),
        'u' if !bytes => (1..5, 16),
        'U' if !bytes => (1..9, 16),
        '0'..='3' => (0..3, 8),
        letter => {
            out.push(b"\x07\x08\x0c\n\r\t\x0b\\'\"`?"["abfnrtv\\'\"`?".find(letter)?]);
            return Some(1);
        }
    };
    let code =
        text.get(digits.clone())?.chars().try_fold(0u32, |sum, digit| Some(sum * radix + digit.to_digit(radix)?))?;
    if bytes {
        out.push(code as u8);
    } else {
        out.extend(char::from_u32(code)?.encode_utf8(&mut [0; 4]).bytes());
    }
    Some(digits.end)
}
