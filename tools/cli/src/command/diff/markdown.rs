//! For a pull request or release notes: the findings by level and CRD, with their examples folded away.

use crdc::diff::{Changes, Level};
use crdc_document::escape::printable;

use super::groups::{Group, groups};
use super::{example, text};

const SECTIONS: [(Level, &str); 3] =
    [(Level::Certain, "Breaking changes"), (Level::Possible, "Possibly breaking changes"), (Level::Note, "Notes")];

pub(super) fn report(changes: &Changes) -> String {
    let mut out = format!("## Changes to CRDs\n\n{}", text::summary(changes));
    let groups = groups(&changes.findings);
    for (level, title) in SECTIONS {
        let groups: Vec<_> = groups.iter().filter(|group| group.first.level == level).collect();
        if !groups.is_empty() {
            out.push_str(&format!("\n### {title}\n"));
        }
        for of_crd in groups.chunk_by(|a, b| a.first.crd == b.first.crd) {
            out.push_str(&format!("\n#### {}\n\n", code(&of_crd[0].first.crd)));
            of_crd.iter().for_each(|group| write(&mut out, group));
        }
    }
    out
}

fn write(out: &mut String, group: &Group<'_>) {
    let finding = group.first;
    let parts = finding.object.iter().chain([&finding.version, &finding.field]);
    let subject: String =
        parts.filter(|part| !matches!(part.as_str(), "" | ".")).map(|part| format!(" {}", code(part))).collect();
    out.push_str(&format!("- **{}**{subject}: {}.", finding.harm.as_str(), prose(&finding.message)));
    if !group.others.is_empty() {
        let places: Vec<_> = group.also_in().iter().map(|place| code(place)).collect();
        out.push_str(&format!(" Also in {}.", places.join(", ")));
    }
    if let Some(reason) = &finding.waived {
        out.push_str(&format!(" Waived: {}.", prose(reason.trim_end_matches('.'))));
    } else if finding.level > Level::Note {
        out.push_str(&format!(" Hurts: {}.", text::victims(finding)));
    }
    out.push_str(&format!(" ({})\n", code(&format!("{}:{}", finding.location.file.display(), finding.location.line))));
    let Some(example) = finding.example.as_ref().filter(|_| finding.level > Level::Note) else { return };
    let mut lines = Vec::new();
    if let Some(before) = &finding.example_before {
        lines.push("# Stored:".to_owned());
        lines.extend(example::lines(before));
        lines.extend(["---", "# The update:"].map(str::to_owned));
    }
    lines.extend(example::lines(example));
    let fence = "`".repeat(longest_run(&lines.concat()).max(2) + 1);
    out.push_str(&format!("  <details><summary>Example</summary>\n\n  {fence}yaml\n"));
    lines.iter().for_each(|line| out.extend(["  ", line, "\n"]));
    out.push_str(&format!("  {fence}\n\n  </details>\n"));
}

fn longest_run(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

fn code(text: &str) -> String {
    let ticks = "`".repeat(longest_run(text) + 1);
    let padding = if text.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{}{padding}{ticks}", printable(text))
}

/// What stands between backticks stays code, and the rest can be nothing but text.
fn prose(message: &str) -> String {
    let mut out = String::new();
    let pieces: Vec<_> = message.split('`').collect();
    for (position, piece) in pieces.iter().enumerate() {
        if position % 2 == 1 && position + 1 < pieces.len() && !piece.is_empty() {
            // Two spans that touch would be read as one with longer ticks.
            out.extend([if out.ends_with('`') { " " } else { "" }, &code(piece)]);
            continue;
        }
        for character in printable(piece).chars() {
            if "\\*_[]<>&|~#!@$".contains(character) {
                out.push('\\');
            }
            out.push(character);
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text() {
        assert_eq!(prose("the rule `a < b` is <b>*new*</b>"), r"the rule `a < b` is \<b\>\*new\*\</b\>");
        assert_eq!(prose("`x` [a](b) ``y`\n#`"), r"`x` \[a\](b) y`\n#`");
        assert_eq!(code("a`b"), "`` a`b ``");
    }
}
