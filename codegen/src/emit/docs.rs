//! Descriptions as doc comments. They stay text: no doctest, link, tag or hidden character comes of them.

use proc_macro2::TokenStream;
use quote::quote;

use super::print::comment_line;

pub(super) fn docs(description: &str) -> TokenStream {
    let lines = markdown(description).into_iter().map(|line| if line.is_empty() { line } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

fn markdown(description: &str) -> Vec<String> {
    const FENCE: &str = "````";
    let mut lines = Vec::new();
    let mut fenced = false;
    for line in description.trim().lines().map(comment_line) {
        if is_fence(&line) {
            lines.push(if fenced { FENCE.to_owned() } else { format!("{FENCE}text") });
            fenced = !fenced;
        } else if fenced {
            lines.push(line.replace("```", "` ` `"));
        } else {
            lines.push(prose(&line));
        }
    }
    if fenced {
        lines.push(FENCE.to_owned());
    }
    lines
}

fn is_fence(line: &str) -> bool {
    let opens = |fence: &str| line.trim_start().strip_prefix(fence).is_some_and(|rest| !rest.contains(fence));
    opens("```") || opens("~~~")
}

/// Indentation and runs of spaces go, since either can start a code block.
fn prose(line: &str) -> String {
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let balanced = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let mut out = String::with_capacity(line.len());
    if !balanced {
        escape(&line, &mut out);
        return out;
    }
    for (position, piece) in line.split('`').enumerate() {
        if position % 2 == 1 { out.extend(["`", piece, "`"]) } else { escape(piece, &mut out) }
    }
    out
}

fn escape(mut text: &str, out: &mut String) {
    while let Some(character) = text.chars().next() {
        let mut length = character.len_utf8();
        if text.starts_with("http://") || text.starts_with("https://") {
            let url = text
                .split([' ', '<', '>', '`', '"', '\\'])
                .next()
                .unwrap_or(text)
                .trim_end_matches(['.', ',', ')', ']', ';']);
            out.extend(["<", url, ">"]);
            length = url.len();
        } else {
            let special = matches!(character, '[' | ']' | '<' | '\\' | '`' | '~') || character == '#' && out.is_empty();
            if special {
                out.push('\\');
            }
            out.push(character);
        }
        text = &text[length..];
    }
}

#[cfg(test)]
mod tests {
    use super::markdown;

    #[test]
    fn code_blocks_never_become_doctests() {
        assert_eq!(markdown("Run:\n\n    go now"), ["Run:", "", "go now"]);
        assert_eq!(markdown("```rust\n  panic!()\n```"), ["````text", "  panic!()", "````"]);
        assert_eq!(markdown("~~~\nopen"), ["````text", "open", "````"]);
        assert_eq!(markdown("> ```\n-      a"), ["> \\`\\`\\`", "- a"]);
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(
            markdown("<b> [a] `x[0]` https://example.com/a."),
            ["\\<b> \\[a\\] `x[0]` <https://example.com/a>."]
        );
        assert_eq!(markdown("a\u{202e}b\rc"), ["a\\\\u{202e}b\\\\rc"]);
    }
}
