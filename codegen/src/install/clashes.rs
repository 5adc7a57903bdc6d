//! Names that two CRDs of one group both want. The server stores the later CRD, but never serves its kind.

use std::collections::HashMap;

use crate::diagnostics::{Place, Report};
use crate::tree::Tree;

/// The server keeps two lists of the names that are taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Register {
    /// Plurals, singulars and short names.
    Resources,
    /// Kinds, and the kinds of their lists.
    Kinds,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Name {
    group: String,
    register: Register,
    text: String,
}

struct WantedName {
    name: Name,
    role: &'static str,
    at: Place,
}

/// For each name, the CRD that was the first to want it.
#[derive(Clone, Default)]
pub struct Owners(HashMap<Name, String>);

impl Owners {
    /// Gives a CRD those of its names that are free.
    pub fn add(&mut self, crd: &Tree) {
        for claim in claims(crd) {
            self.0.entry(claim.name).or_insert_with(|| crd.text("metadata.name").to_owned());
        }
    }

    pub fn check(&self, crd: &Tree, report: &mut Report) {
        for WantedName { name, role, at } in claims(crd) {
            if let Some(owner) = self.0.get(&name).filter(|owner| *owner != crd.text("metadata.name")) {
                let outcome = "so the server would never serve this kind";
                report.refusal(at, format!("the {role} `{}` is already in use by `{owner}`, {outcome}", name.text));
            }
        }
    }
}

fn claims(crd: &Tree) -> Vec<WantedName> {
    let Some(names) = crd.path("spec.names") else { return Vec::new() };
    let kind = names.text("kind");
    let written = |field| names.get(field).filter(|name| name.as_str().is_some_and(|text| !text.is_empty()));
    let implied = |text: String| Tree::string(text, written("kind").unwrap_or(names).at);
    let singular = implied(kind.to_ascii_lowercase());
    let list_kind = implied(format!("{kind}List"));
    let mut wanted = vec![
        (Register::Resources, "plural", written("plural")),
        (Register::Resources, "singular", written("singular").or(Some(&singular))),
        (Register::Kinds, "kind", written("kind")),
        (Register::Kinds, "list kind", written("listKind").or(Some(&list_kind))),
    ];
    wanted.extend(names.items_at("shortNames").iter().map(|name| (Register::Resources, "short name", Some(name))));
    let mut claims = Vec::new();
    for (register, role, name) in wanted {
        if let Some(name) = name.filter(|_| !kind.is_empty())
            && let Some(text) = name.as_str()
        {
            let group = crd.text("spec.group").to_owned();
            claims.push(WantedName { name: Name { group, register, text: text.to_owned() }, role, at: name.at });
        }
    }
    claims
}
