//! The changes in `schemas.txt`.

use std::fs;

use crdc::Config;
use crdc::diff::{Changes, Diff, Harm, Level, Victim};
use crdc_testkit::{Cluster, eventually};

use crate::diff::{crd, summary};

struct Case {
    old: String,
    new: String,
    findings: Vec<&'static str>,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for block in include_str!("schemas.txt").split("\n\n") {
        let lines: Vec<_> = block.lines().filter(|line| !line.starts_with('#')).collect();
        if let [old, new, findings @ ..] = &lines[..] {
            cases.push(Case { old: crd(&spelt_out(old)), new: crd(&spelt_out(new)), findings: findings.to_vec() });
        }
    }
    cases
}

fn spelt_out(schema: &str) -> String {
    let schema = schema.replace("NAME", "{type: string, maxLength: 9}");
    let schema = schema.replace(
        "SELECTOR",
        "{type: object, properties: {matchLabels: {type: object, additionalProperties: {type: string}}}}",
    );
    match schema.strip_suffix(")}").and_then(|schema| schema.split_once("RULE(")) {
        Some((before, rule)) => format!("{before}x-kubernetes-validations: [{{rule: \"{rule}\"}}]}}"),
        None => schema,
    }
}

impl Case {
    fn run(&self) -> Changes {
        let folder = tempfile::tempdir().unwrap();
        let side = |name: &str, text: &str| {
            fs::write(folder.path().join(name), text).unwrap();
            Config::new(folder.path().join(name))
        };
        let diff = Diff::new(side("old.yaml", &self.old), side("new.yaml", &self.new));
        let changes = diff.run().unwrap();
        assert_eq!(diff.run().unwrap(), changes);
        changes
    }
}

#[test]
fn each_change_has_its_findings_and_each_certain_break_an_example() {
    let mut differences = Vec::new();
    for case in cases() {
        let changes = case.run();
        if summary(&changes) != case.findings {
            differences.push(format!("{}: {:?}", case.new.lines().last().unwrap(), summary(&changes)));
        }
        for finding in changes.findings.iter().filter(|finding| finding.level == Level::Certain) {
            let is_shown = matches!(finding.harm, Harm::Refused | Harm::Pruned | Harm::Update);
            assert_eq!(finding.example.is_some(), is_shown, "{finding}");
            assert_eq!(finding.cause.is_some(), is_shown && finding.harm != Harm::Pruned, "{finding}");
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn a_real_server_confirms_every_example() {
    let cluster = Cluster::start();
    let mut sides = Vec::new();
    for (number, case) in cases().iter().enumerate() {
        let findings = case.run().findings.into_iter().filter(|it| matches!(it.harm, Harm::Refused | Harm::Pruned));
        // No server knows the extensions.
        let findings = findings.filter(|_| !case.old.contains("x-crdc") && !case.new.contains("x-crdc"));
        if let Some(example) = findings.filter_map(|finding| finding.example).next() {
            sides.push((format!("old{number}.example.com"), case.old.clone(), example.clone()));
            sides.push((format!("new{number}.example.com"), case.new.clone(), example));
        }
    }
    assert!(sides.len() > 20);
    let crds: Vec<_> = sides.iter().map(|(group, crd, _)| crd.replace("example.com", group)).collect();
    cluster.apply(&crds.join("---\n"));
    for (group, _, example) in &sides {
        let path = format!("/apis/{group}/v1/namespaces/default/kites?dryRun=All");
        let object = example.replace("example.com/v1", &format!("{group}/v1"));
        let reply = eventually("the CRD is served", || {
            Some(cluster.request("POST", &path, &object)).filter(|it| it.code != 404)
        });
        assert!(matches!(reply.code, 201 | 422), "{reply:?}");
        let written: serde_json::Value = serde_json::from_str(&object).unwrap();
        let is_kept_whole = reply.code == 201 && reply.body["spec"] == written["spec"];
        assert_eq!(is_kept_whole, group.starts_with("old"), "{object}: {reply:?}");
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn a_changed_type_hurts_stored_objects_where_a_real_server_fails_to_apply() {
    let types = [
        "{type: string}",
        "{type: integer}",
        "{type: number}",
        "{type: boolean}",
        "{x-kubernetes-int-or-string: true}",
        "{x-kubernetes-preserve-unknown-fields: true}",
        "{type: array, items: {type: string}}",
        "{type: object}",
    ];
    let mut changes = Vec::new();
    for (old, new) in types.iter().flat_map(|old| types.map(|new| (*old, new))) {
        let [old, new] = [old, new].map(|schema| crd(&format!("{{type: object, properties: {{a: {schema}}}}}")));
        let case = Case { old, new, findings: Vec::new() };
        if let Some(finding) = case.run().findings.into_iter().find(|finding| finding.harm == Harm::Refused) {
            changes.push((format!("c{}.example.com", changes.len()), case, finding));
        }
    }
    let cluster = Cluster::start();
    let install = |side: fn(&Case) -> &String| {
        let crds: Vec<_> = changes.iter().map(|(group, case, _)| side(case).replace("example.com", group)).collect();
        cluster.apply(&crds.join("---\n"));
    };
    let create = |group: &str, object: &str, query: &str| {
        let path = format!("/apis/{group}/v1/namespaces/default/kites{query}");
        cluster.request("POST", &path, &object.replace("example.com", group)).code
    };
    install(|case| &case.old);
    for (group, _, finding) in &changes {
        let example = finding.example.as_ref().unwrap();
        eventually("the example is stored", || Some(()).filter(|()| create(group, example, "") == 201));
    }
    install(|case| &case.new);
    for (group, _, finding) in &changes {
        let example = finding.example.as_ref().unwrap();
        eventually("the new CRD is in force", || Some(()).filter(|()| create(group, example, "?dryRun=All") == 422));
        let label = format!("{{apiVersion: {group}/v1, kind: Kite, metadata: {{name: example, labels: {{a: b}}}}}}");
        let applied = cluster.kubectl(&["apply", "--server-side", "--validate=false", "-f", "-"], &label);
        let said = String::from_utf8_lossy(&applied.stderr);
        assert_eq!(finding.hurts.contains(&Victim::StoredObjects), !applied.status.success(), "{finding}: {said}");
    }
}
