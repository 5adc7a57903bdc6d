//! For a terminal: each change with both source lines, and its example.

use crdc::diff::{Changes, Finding, Level, Location};
use crdc_document::escape::printable;
use crdc_report::{Palette, counted};

use super::example;
use super::groups::{Group, groups};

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
    if let Some(old) = &finding.old_location {
        lines.push(source_line(finding, old, Some(format!("before, at {old}"))));
    }
    lines.push(source_line(finding, &finding.location, None));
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
        lines.push(format!("  the server says: {}", printable(&crdc_codegen::cel::abridged(cause))));
    }
    for (title, json) in [("stored", &finding.example_before), ("example", &finding.example)] {
        if let Some(json) = json {
            lines.push(format!("  {title}:"));
            lines.extend(example::lines(json).iter().map(|line| format!("    {line}")));
        }
    }
    lines
}

fn source_line(finding: &Finding, location: &Location, label: Option<String>) -> String {
    location.mark(finding.diagnostic().with_help(label)).snippet(Palette::Plain)
}

pub(super) fn victims(finding: &Finding) -> String {
    finding.hurts.iter().map(|victim| victim.as_str().replace('-', " ")).collect::<Vec<_>>().join(", ")
}

pub(super) fn summary(changes: &Changes) -> String {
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
