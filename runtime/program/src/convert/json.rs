//! JSON, indented as a file had it.

use crdc_document::Node;

/// What is nested deeper is indented no further, so that the text stays in proportion to the object.
const DEEPEST: usize = 64;

/// `written` is the JSON that `value` replaces.
pub(super) fn laid_out_like(written: &str, value: Node<'_>) -> String {
    let start = written.len() - written.trim_start().len();
    let end = written.trim_end().len();
    let mut json = value.to_json();
    if let Some((first, rest)) = written[start..end].split_once('\n') {
        let unit = &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()];
        json = indented(&json, unit, if first.ends_with('\r') { "\r\n" } else { "\n" });
    }
    [&written[..start], &json, &written[end..]].concat()
}

fn indented(compact: &str, unit: &str, line_end: &str) -> String {
    let mut out = String::new();
    let mut depth = 0;
    let break_line = |out: &mut String, depth: usize| out.extend([line_end, &unit.repeat(depth.min(DEEPEST))]);
    let mut in_string = false;
    let mut characters = compact.chars().peekable();
    while let Some(character) = characters.next() {
        if matches!(character, '}' | ']') && !in_string {
            depth -= 1;
            break_line(&mut out, depth);
        }
        out.push(character);
        match character {
            '"' => in_string = !in_string,
            '\\' => out.extend(characters.next()),
            _ if in_string => {}
            '{' | '[' if matches!(characters.peek(), Some('}' | ']')) => out.extend(characters.next()),
            '{' | '[' | ',' => {
                depth += usize::from(character != ',');
                break_line(&mut out, depth);
            }
            ':' => out.push(' '),
            _ => {}
        }
    }
    out
}
