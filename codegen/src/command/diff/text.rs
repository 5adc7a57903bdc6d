//! For a terminal: each change with both source lines, and its example.

use super::example;
use super::groups::{Group, groups};
use crate::diagnostics::printable;
use crate::diff::{Changes, Finding, Level, Location};

pub(super) fn report(changes: &Changes) -> String {
    let mut out = String::new();
    for group in groups(&changes.findings) {
        for line in lines(&group) {
            out.extend([line.trim_end(), "\n"]);
        }
        out.push('\n');
    }
    out + &summary(changes)
}

fn lines(group: &Group<'_>) -> Vec<String> {
    let finding = group.first;
    let mut lines = vec![finding.to_string()];
    let place = |location: &Location| printable(&format!("{}:{}", location.file.display(), location.line));
    let sources = match &finding.old_location {
        Some(old) => vec![("old", old), ("new", &finding.location)],
        None if finding.object.is_some() => vec![("at", &finding.location)],
        None => vec![("old", &finding.location)],
    };
    let width = sources.iter().map(|(_, location)| place(location).chars().count()).max().unwrap_or(0);
    for (side, location) in sources {
        lines.push(format!("  {side} {:width$} | {}", place(location), printable(location.excerpt.trim())));
    }
    if !group.others.is_empty() {
        lines.push(format!("  also in: {}", printable(&group.also_in().join("; "))));
    }
    if let Some(reason) = &finding.waived {
        lines.push(format!("  waived: {}", printable(reason)));
    }
    if finding.level == Level::Note {
        return lines;
    }
    lines.push(format!("  hurts: {}", victims(finding)));
    if let Some(cause) = &finding.cause {
        lines.push(format!("  the server says: {}", printable(&crate::cel::abridged(cause))));
    }
    for (title, json) in [("stored", &finding.example_before), ("example", &finding.example)] {
        if let Some(json) = json {
            lines.push(format!("  {title}:"));
            lines.extend(example::lines(json).iter().map(|line| format!("    {line}")));
        }
    }
    lines
}

pub(super) fn victims(finding: &Finding) -> String {
    finding.hurts.iter().map(|victim| victim.as_str().replace('-', " ")).collect::<Vec<_>>().join(", ")
}

pub(super) fn summary(changes: &Changes) -> String {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let groups = groups(&changes.findings);
    let at = |level| groups.iter().filter(|group| group.first.level == level).count();
    let mut compared = counted(changes.crds, "CRD");
    if changes.objects > 0 {
        compared.extend([" and ", &counted(changes.objects, "object")]);
    }
    let places = changes.findings.len();
    let repeats = if places > groups.len() { format!(", in {places} places") } else { String::new() };
    format!(
        "{compared}: {} certain, {} possible, {}{repeats}\n",
        at(Level::Certain),
        at(Level::Possible),
        counted(at(Level::Note), "note")
    )
}
