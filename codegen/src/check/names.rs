//! The names of a CRD's group, kind and versions.

use crdc_core::go::names::{dns1035_label, dns1123_subdomain};

use crate::diagnostics::Report;
use crate::fields::Fields;
use crate::tree::Tree;

/// What the model keeps of `spec.names`.
#[derive(Default)]
pub(super) struct Names {
    pub kind: String,
    pub plural: String,
    pub short_names: Vec<String>,
}

/// The letters that a name may have.
#[derive(Clone, Copy)]
pub(super) enum Case {
    Any,
    Lower,
}

pub(super) fn read_group(spec: &mut Fields<'_, '_>) -> String {
    let group = spec.required_string("group");
    let is_domain = group.contains('.') && dns1123_subdomain(&group).is_empty();
    if spec.has("group") && !is_domain {
        spec.reject("group", format!("the group `{group}` must be a lower-case domain name with at least one dot"));
    }
    group
}

pub(super) fn read(tree: &Tree, report: &mut Report) -> Names {
    let mut fields = Fields::new(tree, "`names`", report);
    let names = Names {
        kind: fields.required_string("kind"),
        plural: fields.required_string("plural"),
        short_names: fields.strings("shortNames"),
    };
    for entry in tree.entries() {
        let case = match entry.key.as_str() {
            "kind" | "listKind" => Case::Any,
            "plural" | "singular" | "shortNames" | "categories" => Case::Lower,
            _ => continue,
        };
        let may_be_empty = !matches!(entry.key.as_str(), "kind" | "plural");
        // The value is one name, or a list of them.
        for name in entry.value.items().iter().chain([&entry.value]) {
            if may_be_empty && name.as_str() == Some("") {
                continue;
            }
            check_label(name, case, report);
        }
    }
    if tree.get("listKind").and_then(Tree::as_str) == Some(&names.kind) {
        report.error(tree.at, "`kind` and `listKind` must differ");
    }
    names
}

/// A name must be a DNS label, apart from the capitals that `case` allows.
pub(super) fn check_label(name: &Tree, case: Case, report: &mut Report) {
    let Some(text) = name.as_str() else { return };
    let problems = match case {
        Case::Any => dns1035_label(&text.to_ascii_lowercase()),
        Case::Lower => dns1035_label(text),
    };
    if problems.is_empty() {
        return;
    }
    let letters = match case {
        Case::Any => "letters",
        Case::Lower => "lower-case letters",
    };
    let rule = "digits and `-`, start with a letter, not end in `-`, and have at most 63 characters";
    report.error(name.at, format!("the name `{text}` must consist of {letters}, {rule}"));
}
