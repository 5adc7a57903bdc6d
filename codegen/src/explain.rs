//! The rules in force for each field, and where each came from.

use std::collections::BTreeSet;

use crate::Error;
use crate::compiler::Checked;
use crate::diagnostics::{Origin, Place, Sources, printable, suggestion};
use crate::model::{Candidate, Crd, Exclusive, Immutable, Reference, Schema, Version, spell};

/// The whole report, or the part about `kind`.
pub(crate) fn explain(checked: &Checked, kind: Option<&str>) -> Result<String, Error> {
    let crds = select(&checked.crds, kind)?;
    let mut page =
        Page { sources: &checked.sources, text: String::new(), targets: BTreeSet::new(), totals: Totals::default() };
    for crd in &crds {
        crd.versions.iter().for_each(|version| page.version(crd, version));
    }
    // A dialect's own messages start with the kind; the checker's stand at a target.
    let concerns_kind = |at: &Place, message: &str| {
        page.targets.contains(at) || crds.iter().any(|crd| message.split(' ').next() == Some(&crd.kind))
    };
    let gaps: Vec<_> =
        checked.gaps.iter().filter(|(at, message)| kind.is_none() || concerns_kind(at, message)).collect();
    if !gaps.is_empty() {
        page.line(0, "Not worked out");
        for (at, message) in gaps {
            page.line(1, &format!("{message}  ({})", checked.sources.describe(*at)));
        }
        page.line(0, "");
    }
    let Totals { immutable, references, without_target } = page.totals;
    page.line(0, "Totals");
    page.line(1, &format!("immutable fields: {immutable}"));
    page.line(1, &format!("references: {references}"));
    page.line(1, &format!("references with no known target: {without_target}"));
    Ok(page.text)
}

fn select<'a>(crds: &'a [Crd], kind: Option<&str>) -> Result<Vec<&'a Crd>, Error> {
    let Some(kind) = kind else { return Ok(crds.iter().collect()) };
    let found: Vec<_> = crds.iter().filter(|crd| crd.kind.eq_ignore_ascii_case(kind) || crd.name == kind).collect();
    if found.is_empty() {
        let hint = suggestion(kind, crds.iter().map(|crd| crd.kind.as_str()));
        return Err(Error::Usage(printable(&format!("`{kind}` is neither a path nor a kind among the inputs{hint}"))));
    }
    Ok(found)
}

#[derive(Clone, Copy, Default)]
struct Totals {
    immutable: usize,
    references: usize,
    without_target: usize,
}

struct Page<'a> {
    sources: &'a Sources,
    text: String,
    /// Where the targets shown so far were declared.
    targets: BTreeSet<Place>,
    totals: Totals,
}

impl Page<'_> {
    fn line(&mut self, depth: usize, text: &str) {
        self.text.extend(["  ".repeat(depth).as_str(), &printable(text), "\n"]);
    }

    fn rule(&mut self, depth: usize, text: &str, at: Place) {
        let origin = match at.origin {
            Origin::Crd => "CRD",
            Origin::Overlay => "overlay",
            Origin::Dialect => "dialect",
        };
        self.line(depth, &format!("{text}  ({origin}, {})", self.sources.describe(at)));
    }

    fn version(&mut self, crd: &Crd, version: &Version) {
        self.line(0, &format!("{} {}/{}", crd.kind, crd.group, version.name));
        let heading_end = self.text.len();
        if !version.exempt_users.is_empty() {
            self.rule(1, &format!("exempt users: {}", version.exempt_users.join(", ")), version.exempt_users_at);
        }
        version.schema.walk(&mut |path, schema| {
            let marked = schema.immutable.is_some() || schema.reference.is_some() || !schema.exclusive.is_empty();
            if marked || !schema.rules.is_empty() {
                self.line(1, &spell(path));
                self.field(schema);
            }
        });
        if self.text.len() == heading_end {
            self.line(1, "no rules beyond the schema");
        }
        self.line(0, "");
    }

    fn field(&mut self, schema: &Schema) {
        if let Some(rule) = &schema.immutable {
            self.totals.immutable += 1;
            self.rule(2, &immutable(rule), rule.at);
        }
        for group in &schema.exclusive {
            self.rule(2, &exclusive(group), group.at);
        }
        if let Some(declared) = &schema.reference {
            self.totals.references += 1;
            self.totals.without_target += usize::from(declared.to.is_empty());
            self.rule(2, &reference(declared), declared.at);
            for to in &declared.to {
                self.targets.insert(to.at);
                self.target(to);
            }
        }
        for rule in &schema.rules {
            self.rule(2, &format!("rule: {}", one_line(&rule.test.source)), rule.at);
        }
    }

    fn target(&mut self, to: &Candidate) {
        let group = if to.group.is_empty() { "core" } else { &to.group };
        let version = to.version.as_ref().map(|version| format!("/{version}")).unwrap_or_default();
        self.rule(3, &format!("to {} {group}{version}", to.kind), to.at);
        if let Some(when) = &to.when {
            self.line(4, &format!("when: {}", one_line(&when.source)));
        }
        self.line(4, &format!("value: {}", to.fields.join(", else ")));
        if let Some(template) = &to.template {
            self.line(4, &format!("template: {template}"));
        }
        for (name, paths) in &to.variables {
            self.line(4, &format!("{{{{{name}}}}}: {}", paths.join(", else ")));
        }
        let conditions: Vec<_> =
            to.ready.iter().map(|(name, wanted)| if *wanted { name.clone() } else { format!("not {name}") }).collect();
        if !conditions.is_empty() {
            self.line(4, &format!("ready: {}", conditions.join(" and ")));
        }
    }
}

fn immutable(rule: &Immutable) -> String {
    let modes: Vec<_> = rule.forbid.iter().map(|mode| mode.name()).collect();
    let message = rule.message.as_ref().map(|message| format!("; says \"{message}\"")).unwrap_or_default();
    format!("immutable: {} {}{message}", if rule.warn { "warns of" } else { "forbids" }, modes.join(", "))
}

fn exclusive(group: &Exclusive) -> String {
    let count = if group.required { "exactly" } else { "at most" };
    let fixed = if group.fixed { "; the choice is fixed" } else { "" };
    format!("exclusive: {count} one of {}{fixed}", group.fields.join(", "))
}

fn reference(reference: &Reference) -> String {
    let facts = [
        reference.to.is_empty().then(|| "no known target".to_owned()),
        reference.literal.as_ref().map(|literal| format!("literal {literal}")),
        (!reference.aliases.is_empty()).then(|| format!("aliases {}", reference.aliases.join(", "))),
        reference.required.then(|| "required".to_owned()),
        reference.allow_empty.then(|| "may be empty".to_owned()),
        (!reference.cross_namespace).then(|| "own namespace only".to_owned()),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    if facts.is_empty() { "reference".to_owned() } else { format!("reference: {}", facts.join("; ")) }
}

fn one_line(source: &str) -> String {
    source.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
