//! For a terminal: each finding with both source lines, and its example.

use super::example;
use crate::diagnostics::printable;
use crate::diff::{Changes, Finding, Level, Location};

pub(super) fn report(changes: &Changes) -> String {
    let mut out = String::new();
    for finding in &changes.findings {
        for line in lines(finding) {
            out.extend([line.trim_end(), "\n"]);
        }
        out.push('\n');
    }
    out + &summary(changes)
}

fn lines(finding: &Finding) -> Vec<String> {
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
    let at = |level| changes.findings.iter().filter(|finding| finding.level == level).count();
    let mut compared = counted(changes.crds, "CRD");
    if changes.objects > 0 {
        compared.extend([" and ", &counted(changes.objects, "object")]);
    }
    format!(
        "{compared}: {} certain, {} possible, {}\n",
        at(Level::Certain),
        at(Level::Possible),
        counted(at(Level::Note), "note")
    )
}
