//! Descriptions as Markdown. They stay text: no doctest, link, tag, heading or hidden character comes of them.

use crdc_document::escape::printable;

/// Code spans, code blocks, lists and web addresses keep their meaning.
pub fn lines(description: &str) -> Vec<String> {
    const FENCE: &str = "````";
    let mut lines = Vec::new();
    let mut fenced = false;
    for line in description.trim().lines().map(|line| printable(&line.trim_end().replace('\t', "    "))) {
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
    // It would make a heading of the line above it.
    if !line.is_empty() && line.chars().all(|character| matches!(character, '-' | '=' | ' ')) {
        out.push('\\');
    }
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
            if is_markup(out, character, &text[length..]) {
                out.push('\\');
            }
            out.push(character);
        }
        text = &text[length..];
    }
}

fn is_markup(before: &str, character: char, after: &str) -> bool {
    let starts_block = || before.chars().all(|marker| marker.is_ascii_digit() || "-+*>.) ".contains(marker));
    match character {
        '[' | ']' | '<' | '\\' | '`' | '~' => true,
        '#' => starts_block(),
        '*' => !(before.is_empty() && after.starts_with(' ')),
        '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
        '&' => after.split(' ').next().is_some_and(|word| word.contains(';')),
        _ => false,
    }
}

/// As a code span, which cannot hold a backtick or a line break.
pub fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "\\x60").replace('\n', "\\n"))
}

#[cfg(test)]
mod tests {
    use super::lines;

    #[test]
    fn code_blocks_never_become_doctests() {
        assert_eq!(lines("Run:\n\n    go now"), ["Run:", "", "go now"]);
        assert_eq!(lines("```rust\n  panic!()\n```"), ["````text", "  panic!()", "````"]);
        assert_eq!(lines("~~~\nopen"), ["````text", "open", "````"]);
        assert_eq!(lines("> ```\n-      a"), ["> \\`\\`\\`", "- a"]);
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(lines("<b> [a] `x[0]` https://example.com/a."), ["\\<b> \\[a\\] `x[0]` <https://example.com/a>."]);
        assert_eq!(lines("* *.a _b_ c_d &lt; &\n---\n- # e"), ["* \\*.a \\_b\\_ c_d \\&lt; &", "\\---", "- \\# e"]);
        assert_eq!(lines("a\u{202e}b\rc"), ["a\\\\u{202e}b\\\\rc"]);
    }
}
