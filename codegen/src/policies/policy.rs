//! The ValidatingAdmissionPolicies and bindings of one CRD.

use crdc_core::support::Forbid;

use super::cel::{self, Change, FaultPath, NO_FAULT, SEPARATOR};
use super::nodes::{list, map, strings, text};
use super::scope::Scope;
use super::variables::{Variable, Variables};
use super::walk::{Pass, Walk};
use super::{locks, matching};
use crate::diagnostics::Report;
use crate::keywords::Action;
use crate::model::{Crd, Version};
use crate::tree::Tree;

const LONGEST_NAME: usize = 253;
/// etcd stores 1.5 MiB unless told otherwise.
const LARGEST_POLICY: usize = 1_400_000;
/// The server discards a message past 5 KiB, and cuts warnings to 256 characters once they pass 4,096 in all.
const LONGEST_DENIAL: usize = 4900;
const LONGEST_WARNING: usize = 3400;
/// The server also discards a message with a line break, and a warning with any control character.
const PRINTABLE: &str = r"[^\p{Cc}\x{2028}-\x{202e}\x{2066}-\x{2069}]+";

/// A policy, and the binding that puts it in force.
pub struct Bound {
    pub policy: Tree,
    pub binding: Tree,
}

/// What of a version a policy enforces. The two match different requests.
#[derive(Clone, Copy)]
enum Topic {
    Extensions,
    Locks,
}

/// A policy reports only its first failed validation, so each has one. A binding has one action, so there are two.
pub fn of(crd: &Crd, report: &mut Report) -> Vec<Bound> {
    let mut all = Vec::new();
    for version in crd.served() {
        for topic in [Topic::Extensions, Topic::Locks] {
            for action in [Action::Deny, Action::Warn] {
                all.extend(Policy { crd, version, topic, action, variables: Variables::default() }.bound(report));
            }
        }
    }
    all
}

struct Policy<'a> {
    crd: &'a Crd,
    version: &'a Version,
    topic: Topic,
    action: Action,
    variables: Variables,
}

impl Policy<'_> {
    /// `None` if there is nothing to enforce.
    fn bound(mut self, report: &mut Report) -> Option<Bound> {
        let spec = match self.topic {
            Topic::Extensions => self.spec_of_extensions(report)?,
            Topic::Locks => self.spec_of_locks()?,
        };
        let name = self.name();
        if spec.to_json().len() > LARGEST_POLICY {
            let size = "is larger than etcd stores by default, so a cluster may refuse it";
            report.warning(self.crd.at, format!("the policy `{name}` {size}; use the webhook"));
        }
        let action = match self.action {
            Action::Deny => "Deny",
            Action::Warn => "Warn",
        };
        let binding = map([("policyName", text(&name)), ("validationActions", strings([action]))]);
        Some(Bound {
            policy: document("ValidatingAdmissionPolicy", &name, spec),
            binding: document("ValidatingAdmissionPolicyBinding", &name, binding),
        })
    }

    fn name(&self) -> String {
        let purpose = match (self.action, self.topic) {
            (Action::Deny, Topic::Extensions) => "deny",
            (Action::Warn, Topic::Extensions) => "warn",
            (Action::Deny, Topic::Locks) => "deny-unseen",
            (Action::Warn, Topic::Locks) => "warn-unseen",
        };
        let name = format!("crdc-{purpose}.{}.{}", self.version.name, self.crd.name);
        if name.len() <= LONGEST_NAME {
            return name;
        }
        let suffix = format!("-{:016x}", stable_hash(&name));
        let start = &name[..name.floor_char_boundary(LONGEST_NAME - suffix.len())];
        format!("{}{suffix}", start.trim_end_matches('.'))
    }

    fn spec_of_extensions(&mut self, report: &mut Report) -> Option<Tree> {
        let inconsistent = match self.action {
            Action::Deny => self.faults(Pass::Consistency, report),
            Action::Warn => None,
        };
        let changed = self.forbidden_changes(report);
        let all = match (&inconsistent, &changed) {
            (Some(inconsistent), Some(changed)) => format!("{inconsistent} + {changed}"),
            (Some(only), None) | (None, Some(only)) => only.clone(),
            (None, None) => return None,
        };
        // Only an update can change something.
        let operations: &[&str] = if inconsistent.is_some() { &["CREATE", "UPDATE"] } else { &["UPDATE"] };
        Some(self.spec(matching::for_extensions(self.crd, self.version, operations), &all, changed.as_deref()))
    }

    fn spec_of_locks(&mut self) -> Option<Tree> {
        let own: Vec<_> = self.version.locks.iter().filter(|lock| lock.warn == (self.action == Action::Warn)).collect();
        if own.is_empty() {
            return None;
        }
        let all = locks::term(&mut self.variables, &own);
        Some(self.spec(matching::for_locks(self.crd, self.version, &own), &all, None))
    }

    /// `all` is the term of every fault, and `changed` that of those which call for the advice.
    fn spec(&mut self, constraints: Tree, all: &str, changed: Option<&str>) -> Tree {
        let faults = self.variables.bind(&mut Scope::default(), "all", all);
        let validation = self.validation(&faults, changed);
        map([
            ("failurePolicy", text("Fail")),
            ("matchConstraints", constraints),
            ("variables", list(self.variables.declared.iter().map(variable))),
            ("validations", list([validation])),
        ])
    }

    /// The term of all the rules that `pass` gathers, if there are any.
    fn faults(&mut self, pass: Pass, report: &mut Report) -> Option<String> {
        let schema = &self.version.schema;
        if !pass.has_rules_in(schema) {
            return None;
        }
        // Through `dyn`, the type checker has nothing to say about odd names, null, or fields without a schema.
        let new = self.variables.declare("new", "dyn(object)");
        let old = self.variables.declare("old", "dyn(oldObject)");
        let namespaced = self.crd.namespaced;
        let mut walk = Walk { variables: &mut self.variables, report, pass, namespaced, steps: Vec::new() };
        // The root is outside every loop, so it has at most one term.
        walk.terms(schema, &Scope::default(), &Change { new, old }, &FaultPath::default()).pop()
    }

    /// The term of the rules on immutability, which gives nothing on a creation or for an exempt user.
    fn forbidden_changes(&mut self, report: &mut Report) -> Option<String> {
        let faults = self.faults(Pass::Immutability(self.action), report)?;
        let mut reasons = vec!["variables.old == null".to_owned()];
        reasons.extend(self.version.exempt_users.iter().map(|pattern| cel::user_matches(pattern)));
        let skipped = self.variables.combine(&Scope::default(), "exempt", &reasons, cel::disjunction);
        Some(self.variables.declare("changed", &format!("{skipped} ? {NO_FAULT} : {faults}")))
    }

    fn validation(&mut self, faults: &str, changed: Option<&str>) -> Tree {
        let mut entries = vec![
            ("expression", text(&format!("{faults} == {NO_FAULT}"))),
            ("messageExpression", text(&self.message(faults, changed))),
        ];
        // The server falls back on `message` if the expression for it fails.
        match self.action {
            Action::Deny => {
                let fallback = "the request breaks a rule on an immutable, exclusive or reference field";
                entries.push(("message", text(fallback)));
                entries.push(("reason", text("Invalid")));
            }
            Action::Warn => entries.push(("message", text("the request changes a field that should stay as it is"))),
        }
        map(entries)
    }

    /// As many whole faults as fit, then the advice if something immutable changed.
    fn message(&mut self, faults: &str, changed: Option<&str>) -> String {
        let listed = self.faults_that_fit(faults);
        let mut message = format!("{listed}.findAll({}).join(' ')", cel::string(PRINTABLE));
        if self.action == Action::Deny
            && let Some(changed) = changed
        {
            let advice = cel::string(&format!("{SEPARATOR}{}", Forbid::ADVICE));
            message.push_str(&format!(" +\n({changed} == '' ? '' : {advice})"));
        }
        // The server evaluates the message for requests that pass, too.
        format!("{faults} == {NO_FAULT} ? '' :\n{message}")
    }

    /// All of `faults` less the last separator; or, if that is too long, the first of them and "and more".
    fn faults_that_fit(&mut self, faults: &str) -> String {
        let limit = match self.action {
            Action::Deny => LONGEST_DENIAL,
            Action::Warn => LONGEST_WARNING,
        };
        // The limit counts bytes, and a character has up to four, so ever shorter starts are tried.
        let lengths = [limit, limit * 3 / 4, limit / 2, limit / 3, limit / 4];
        let lengths = cel::list(lengths.map(|length| length.to_string()));
        let cut = format!("{faults}.size() > length ? {faults}.substring(0, length) : {faults}");
        let longest = format!("{lengths}.map(length, {cut})\n.filter(start, bytes(start).size() <= {limit})[0]");
        let start = self.variables.declare("start", &longest);

        let separator = cel::string(SEPARATOR);
        let all_fit = format!("{start} == {faults} && {faults} != {NO_FAULT}");
        let all = format!("{start}.substring(0, {start}.size() - {})", SEPARATOR.len());
        let some =
            format!("{start}.contains({separator}) ? {start}.substring(0, {start}.lastIndexOf({separator})) : {start}");
        let and_more = cel::string(&format!("{SEPARATOR}and more"));
        self.variables.declare("listed", &format!("{all_fit} ? {all} :\n({some}) + {and_more}"))
    }
}

/// FNV-1a, as a name must be the same in every release.
fn stable_hash(text: &str) -> u64 {
    let mut hash: u64 = 0xcbf29ce484222325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3);
    }
    hash
}

fn variable(variable: &Variable) -> Tree {
    map([("name", text(&variable.name)), ("expression", text(&variable.expression))])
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
