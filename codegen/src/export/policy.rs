//! The ValidatingAdmissionPolicies and bindings of one served version.

use crdc_runtime::support::Forbid;

use super::cel::{self, Change, NO_FAULT, Path, SEPARATOR};
use super::program::{Program, Scope};
use super::walk::{Rules, Walk};
use crate::diagnostics::{Place, Report};
use crate::model::{Crd, Version};
use crate::tree::{Tree, Value};

const LONGEST_NAME: usize = 253;
/// etcd stores 1.5 MiB unless told otherwise.
const LARGEST_POLICY: usize = 1_400_000;
/// The server discards a message past 5 KiB, and cuts warnings to 256 characters once they pass 4,096 in all.
const LONGEST_DENIAL: usize = 4900;
const LONGEST_WARNING: usize = 3400;
/// The server also discards a message with a line break, and a warning with any control character.
const PRINTABLE: &str = r"[^\p{Cc}\x{2028}-\x{202e}\x{2066}-\x{2069}]+";

/// A policy reports only its first failed validation, so each has one. A binding has one action, so there are two.
pub(super) fn documents(crd: &Crd, version: &Version, report: &mut Report) -> Vec<Tree> {
    let mut documents = Vec::new();
    for warn in [false, true] {
        let mut policy = Policy { crd, version, warn, program: Program::default() };
        let Some(spec) = policy.spec(report) else { continue };
        let name = policy.name();
        if spec.to_json().len() > LARGEST_POLICY {
            let size = "is larger than etcd stores by default, so a cluster may refuse it";
            report.warning(crd.at, format!("the policy `{name}` {size}; use the webhook"));
        }
        let actions = strings([if warn { "Warn" } else { "Deny" }]);
        let binding = map([("policyName", text(&name)), ("validationActions", actions)]);
        documents.push(document("ValidatingAdmissionPolicy", &name, spec));
        documents.push(document("ValidatingAdmissionPolicyBinding", &name, binding));
    }
    documents
}

struct Policy<'a> {
    crd: &'a Crd,
    version: &'a Version,
    warn: bool,
    program: Program,
}

impl Policy<'_> {
    fn name(&self) -> String {
        let name = format!("crdc-{}.{}.{}", if self.warn { "warn" } else { "deny" }, self.version.name, self.crd.name);
        if name.len() <= LONGEST_NAME {
            return name;
        }
        // FNV-1a, as the name must be the same in every release.
        let hash =
            name.bytes().fold(0xcbf29ce484222325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3));
        format!("{}-{hash:016x}", name[..name.floor_char_boundary(LONGEST_NAME - 17)].trim_end_matches('.'))
    }

    /// `None` if there is nothing to enforce.
    fn spec(&mut self, report: &mut Report) -> Option<Tree> {
        let inconsistent = if self.warn { None } else { self.faults(Rules::Consistency, report) };
        let changed = self.faults(Rules::Immutability { warn: self.warn }, report).map(|faults| {
            let skipped = self.skips_immutability();
            self.program.variable("changed", &format!("{skipped} ? {NO_FAULT} : {faults}"))
        });
        let all: Vec<_> = inconsistent.iter().chain(&changed).map(String::as_str).collect();
        if all.is_empty() {
            return None;
        }
        let faults = self.program.bind(&mut Scope::default(), "all", &all.join(" + "));
        let (fallback, reason) = match self.warn {
            true => ("the request changes a field that should stay as it is", None),
            false => ("the request breaks a rule on an immutable, exclusive or reference field", Some("Invalid")),
        };
        let validation = [
            ("expression", text(&format!("{faults} == {NO_FAULT}"))),
            ("messageExpression", text(&self.message(&faults, changed.as_deref()))),
            ("message", text(fallback)),
        ];
        let variable = |(name, cel): &(String, String)| map([("name", text(name)), ("expression", text(cel))]);
        Some(map([
            ("failurePolicy", text("Fail")),
            ("matchConstraints", self.constraints(inconsistent.is_some())),
            ("variables", list(self.program.variables.iter().map(variable))),
            ("validations", list([map(validation.into_iter().chain(reason.map(|reason| ("reason", text(reason)))))])),
        ]))
    }

    fn faults(&mut self, rules: Rules, report: &mut Report) -> Option<String> {
        let schema = &self.version.schema;
        if !rules.occur_in(schema) {
            return None;
        }
        // Through `dyn`, the type checker has nothing to say about odd names, null, or fields without a schema.
        let new = self.program.variable("new", "dyn(object)");
        let root = Change { new, old: self.program.variable("old", "dyn(oldObject)") };
        let namespaced = self.crd.namespaced;
        let mut walk = Walk { program: &mut self.program, report, rules, namespaced, steps: Vec::new() };
        walk.terms(schema, &Scope::default(), &root, &Path::default()).pop()
    }

    fn skips_immutability(&mut self) -> String {
        let matches = |pattern| {
            format!("request.userInfo.?username.orValue('').matches({})", cel::string(&format!("^(?:{pattern})$")))
        };
        let exempt = self.version.exempt_users.iter().map(matches);
        let reasons: Vec<_> = ["variables.old == null".to_owned()].into_iter().chain(exempt).collect();
        self.program.combine(&Scope::default(), "exempt", &reasons, |reasons| reasons.join(" ||\n"))
    }

    /// As many whole faults as fit, then the advice if something immutable changed.
    fn message(&mut self, faults: &str, changed: Option<&str>) -> String {
        let limit = if self.warn { LONGEST_WARNING } else { LONGEST_DENIAL };
        let (separator, width) = (cel::string(SEPARATOR), SEPARATOR.len());
        // The limit counts bytes, and a character has up to four.
        let lengths =
            cel::list([limit, limit * 3 / 4, limit / 2, limit / 3, limit / 4].map(|length| length.to_string()));
        let starts =
            format!("{lengths}.map(length, {faults}.size() > length ? {faults}.substring(0, length) : {faults})");
        let start =
            self.program.variable("start", &format!("{starts}\n.filter(start, bytes(start).size() <= {limit})[0]"));
        let listed = format!(
            "{start} == {faults} && {faults} != {NO_FAULT} ? {start}.substring(0, {start}.size() - {width}) :\n\
             ({start}.contains({separator}) ? {start}.substring(0, {start}.lastIndexOf({separator})) : {start}) + {}",
            cel::string(&format!("{SEPARATOR}and more"))
        );
        let listed = self.program.variable("listed", &listed);
        let advice = cel::string(&format!("{SEPARATOR}{}", Forbid::ADVICE));
        let advice = changed.filter(|_| !self.warn).map(|changed| format!(" +\n({changed} == '' ? '' : {advice})"));
        let message = format!("{listed}.findAll({}).join(' '){}", cel::string(PRINTABLE), advice.unwrap_or_default());
        // The server evaluates the message for requests that pass, too.
        format!("{faults} == {NO_FAULT} ? '' :\n{message}")
    }

    fn constraints(&self, on_create: bool) -> Tree {
        let Crd { plural, group, .. } = self.crd;
        let status = format!("{plural}/status");
        let rule = map([
            ("apiGroups", strings([group.as_str()])),
            ("apiVersions", strings([self.version.name.as_str()])),
            ("operations", strings(on_create.then_some("CREATE").into_iter().chain(["UPDATE"]))),
            ("resources", strings([plural.as_str()].into_iter().chain(self.version.status.then_some(status.as_str())))),
        ]);
        // Each version is judged by its own schema, as the validators do.
        map([("matchPolicy", text("Exact")), ("resourceRules", list([rule]))])
    }
}

fn document(kind: &str, name: &str, spec: Tree) -> Tree {
    let metadata = map([("name", text(name)), ("labels", map([("app.kubernetes.io/managed-by", text("crdc"))]))]);
    map([
        ("apiVersion", text("admissionregistration.k8s.io/v1")),
        ("kind", text(kind)),
        ("metadata", metadata),
        ("spec", spec),
    ])
}

fn text(text: &str) -> Tree {
    Tree::string(text, Place::default())
}

fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Tree)>) -> Tree {
    Tree::map(entries, Place::default())
}

fn list(items: impl IntoIterator<Item = Tree>) -> Tree {
    Tree { value: Value::List(items.into_iter().collect()), at: Place::default() }
}

fn strings<'a>(items: impl IntoIterator<Item = &'a str>) -> Tree {
    list(items.into_iter().map(text))
}
