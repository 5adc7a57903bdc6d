//! An example, for people.

use crdc::diff::parse_json;
use crdc_codegen::policies::yaml;
use crdc_document::escape::printable;

const MOST_LINES: usize = 60;
const LONGEST_LINE: usize = 300;

/// As lines of YAML. One that breaks a limit on size is long by nature, so it is cut short.
pub(super) fn lines(json: &str) -> Vec<String> {
    let yaml = yaml::stream(parse_json(json).iter());
    let whole: Vec<_> = yaml.lines().skip(1).collect();
    let mut lines = Vec::new();
    let mut is_cut = whole.len() > MOST_LINES;
    for line in whole.into_iter().take(MOST_LINES) {
        let (shown, rest) = line.split_at(line.floor_char_boundary(LONGEST_LINE));
        is_cut |= !rest.is_empty();
        lines.push(printable(shown) + if rest.is_empty() { "" } else { "…" });
    }
    if is_cut {
        lines.push("# This is cut short; `--output json` has all of it.".to_owned());
    }
    lines
}
