//! The rules in force for each field, and where each came from.

use std::collections::BTreeSet;

use crdc_codegen::compiler::Checked;
use crdc_codegen::diagnostics::{Error, Origin, Place, Sources, suggestion};
use crdc_codegen::model::{Candidate, Crd, Exclusive, Immutable, Reference, Schema, Version, spell};
use crdc_core::support::Permission;
use crdc_document::escape::printable;

/// The whole report, or the part about `kind`.
pub fn explain(checked: &Checked, kind: Option<&str>) -> Result<String, Error> {
    let crds = select(&checked.crds, kind)?;
    let mut page =
        Page { sources: &checked.sources, text: String::new(), targets: BTreeSet::new(), totals: Totals::default() };
    for crd in &crds {
        for version in &crd.versions {
            page.version(crd, version);
        }
    }
    let mut gaps = Vec::new();
    for (at, message) in &checked.gaps {
        // A dialect's own messages start with the kind; the checker's stand at a target.
        let first_word = message.split(' ').next().unwrap_or_default();
        if kind.is_none() || page.targets.contains(at) || crds.iter().any(|crd| crd.kind == first_word) {
            gaps.push(format!("{message}  ({})", checked.sources.describe(*at)));
        }
    }
    page.gaps(&gaps);
    page.totals();
    Ok(page.text)
}

/// `kind` may also be a CRD's name.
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
        self.text.push_str(&"  ".repeat(depth));
        self.text.push_str(&printable(text));
        self.text.push('\n');
    }

    /// A line that ends with who wrote the rule, and where.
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
            if declared.to.is_empty() {
                self.totals.without_target += 1;
            }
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
        let heading = match &to.version {
            _ if to.kind == crdc_core::support::ANY_KIND => "to any kind".to_owned(),
            Some(version) => format!("to {} {group}/{version}", to.kind),
            None => format!("to {} {group}", to.kind),
        };
        self.rule(3, &heading, to.at);
        if let Some(when) = &to.when {
            self.line(4, &format!("when: {}", one_line(&when.source)));
        }
        let value = if to.traits.is_opaque { "not known".to_owned() } else { to.fields.join(", else ") };
        self.line(4, &format!("value: {value}"));
        if let Some(fallback) = &to.fallback {
            self.line(4, &format!("fallback: {fallback}"));
        }
        if let Some(template) = &to.template {
            self.line(4, &format!("template: {template}"));
        }
        for (name, paths) in &to.variables {
            self.line(4, &format!("{{{{{name}}}}}: {}", paths.join(", else ")));
        }
        let mut conditions = Vec::new();
        for (name, must_be_true) in &to.ready {
            conditions.push(if *must_be_true { name.clone() } else { format!("not {name}") });
        }
        if !conditions.is_empty() {
            self.line(4, &format!("ready: {}", conditions.join(" and ")));
        }
        for (path, text) in &to.ready_if {
            self.line(4, &format!("ready too if {path} is {text}"));
        }
    }

    fn gaps(&mut self, gaps: &[String]) {
        if gaps.is_empty() {
            return;
        }
        self.line(0, "Not worked out");
        for gap in gaps {
            self.line(1, gap);
        }
        self.line(0, "");
    }

    fn totals(&mut self) {
        let Totals { immutable, references, without_target } = self.totals;
        self.line(0, "Totals");
        self.line(1, &format!("immutable fields: {immutable}"));
        self.line(1, &format!("references: {references}"));
        self.line(1, &format!("references with no known target: {without_target}"));
    }
}

fn immutable(rule: &Immutable) -> String {
    let verb = if rule.warn { "warns of" } else { "forbids" };
    let modes: Vec<&str> = rule.forbid.iter().map(|mode| mode.name()).collect();
    let mut text = format!("immutable: {verb} {}", modes.join(", "));
    if let Some(message) = &rule.message {
        text.push_str(&format!("; says \"{message}\""));
    }
    text
}

fn exclusive(group: &Exclusive) -> String {
    let count = if group.required { "exactly" } else { "at most" };
    let fixed = if group.fixed { "; the choice is fixed" } else { "" };
    format!("exclusive: {count} one of {}{fixed}", group.fields.join(", "))
}

fn reference(reference: &Reference) -> String {
    let mut facts = Vec::new();
    if reference.to.is_empty() {
        facts.push("no known target".to_owned());
    }
    if let Some(key) = &reference.key {
        facts.push(format!("key {key}"));
    }
    if let Some(literal) = &reference.literal {
        let beside = if reference.beside_literal { ", which may be set too" } else { "" };
        facts.push(format!("literal {literal}{beside}"));
    }
    if let Some(selector) = &reference.selector {
        facts.push(format!("selector {selector}"));
    }
    for (path, text) in &reference.optional_if {
        facts.push(format!("optional if {path} is {text}"));
    }
    for (path, text) in &reference.always_if {
        facts.push(format!("outranks the literal if {path} is {text}"));
    }
    match reference.permission {
        Permission::None => {}
        Permission::Grant => facts.push("needs a ReferenceGrant across namespaces".to_owned()),
        Permission::Listener => facts.push("needs a listener that allows it".to_owned()),
    }
    if !reference.aliases.is_empty() {
        facts.push(format!("aliases {}", reference.aliases.join(", ")));
    }
    if reference.required {
        facts.push("required".to_owned());
    }
    if reference.allow_empty {
        facts.push("may be empty".to_owned());
    }
    if !reference.cross_namespace {
        facts.push("own namespace only".to_owned());
    }
    if facts.is_empty() { "reference".to_owned() } else { format!("reference: {}", facts.join("; ")) }
}

fn one_line(source: &str) -> String {
    source.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
