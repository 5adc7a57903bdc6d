//! For programs, with each finding on a line of its own.

use crdc_runtime::support::{is_unsafe_at, write_string};

use crate::diff::{Changes, Finding, Location};

pub(super) fn report(changes: &Changes) -> String {
    let findings: Vec<_> = changes.findings.iter().map(|it| format!("\n{}", finding(it))).collect();
    let end = if findings.is_empty() { "" } else { "\n" };
    format!(
        "{{\"crds\":{},\"objects\":{},\"findings\":[{}{end}]}}\n",
        changes.crds,
        changes.objects,
        findings.join(",")
    )
}

fn string(text: &str) -> String {
    let mut out = String::new();
    write_string(&mut out, text);
    out
}

fn object(members: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let members: Vec<_> = members.into_iter().map(|(name, json)| format!("\"{name}\":{json}")).collect();
    format!("{{{}}}", members.join(","))
}

fn place(location: &Location) -> [(&'static str, String); 3] {
    let file = string(&location.file.to_string_lossy());
    [("file", file), ("line", location.line.to_string()), ("column", location.column.to_string())]
}

fn finding(finding: &Finding) -> String {
    let hurts: Vec<_> = finding.hurts.iter().map(|victim| string(victim.as_str())).collect();
    let always = [
        ("crd", string(&finding.crd)),
        ("version", string(&finding.version)),
        ("field", string(&finding.field)),
        ("harm", string(finding.harm.as_str())),
        ("level", string(finding.level.as_str())),
        ("message", string(&finding.message)),
        ("hurts", format!("[{}]", hurts.join(","))),
    ];
    let sometimes = [
        ("old", finding.old_location.as_ref().map(|old| object(place(old)))),
        ("object", finding.object.as_deref().map(string)),
        ("waived", finding.waived.as_deref().map(string)),
        ("cause", finding.cause.as_deref().map(string)),
        ("exampleBefore", finding.example_before.clone()),
        ("example", finding.example.clone()),
    ];
    let given = sometimes.into_iter().filter_map(|(name, json)| Some((name, json?)));
    let json = object(always.into_iter().chain(place(&finding.location)).chain(given));
    // Such a character can only be in a string, where an escape stands for it.
    let mut out = String::new();
    for (at, character) in json.char_indices() {
        if is_unsafe_at(&json, at, character) {
            out.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            out.push(character);
        }
    }
    out
}
