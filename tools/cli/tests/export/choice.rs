//! Which CRDs are printed: never another owner's unasked.

use serde_json::json;

use crate::export::{crd, documents, immutable_string, object, run};

/// One CRD for each `plural.group`, with an immutable field.
fn crds(names: &[&str]) -> String {
    let mut text = String::new();
    for name in names {
        let (plural, group) = name.split_once('.').unwrap();
        let crd = crd(plural, object(json!({"id": immutable_string()}))).to_string();
        let approval = r#""annotations":{"api-approved.kubernetes.io":"unapproved"},"name""#;
        text += &format!("---\n{}\n", crd.replace("pottery.example.com", group).replacen(r#""name""#, approval, 1));
    }
    text
}

/// The names of the printed CRDs and policies, or else the error.
fn printed(input: &str, flags: &[&str]) -> Result<Vec<String>, String> {
    let output = run(input, |command| _ = command.args(flags));
    if !output.status.success() {
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    let mut documents = documents(&String::from_utf8(output.stdout).unwrap());
    documents.retain(|document| document["kind"] != "ValidatingAdmissionPolicyBinding");
    Ok(documents.iter().map(|document| document["metadata"]["name"].as_str().unwrap().to_owned()).collect())
}

#[test]
fn owners_are_told_apart_by_their_registered_domains() {
    let is_one_owner =
        |first: &str, second: &str| printed(&crds(&[&format!("jars.{first}"), &format!("lids.{second}")]), &[]).is_ok();
    assert!(is_one_owner("pottery.example.com", "example.com"));
    assert!(is_one_owner("a.example.co.uk", "b.example.co.uk"));
    assert!(is_one_owner("gateway.networking.k8s.io", "gateway.networking.x-k8s.io"));
    assert!(!is_one_owner("example.com", "example.org"));
    assert!(!is_one_owner("one.co.uk", "other.co.uk"));
    assert!(!is_one_owner("one.github.io", "other.github.io"));
    assert!(!is_one_owner("cluster.x-k8s.io", "kueue.x-k8s.io"));
}

#[test]
fn several_owners_need_a_choice() {
    let input = crds(&["jars.pottery.example.com", "jars.glass.example.org", "lids.glass.example.org"]);
    let error = printed(&input, &[]).unwrap_err();
    assert!(error.contains("example.com (JARSKind), example.org (JARSKind, LIDSKind)"), "{error}");
    assert!(printed(&input, &["--kind=JARSKind"]).unwrap_err().contains("`JARSKind.glass.example.org` or"));
    assert!(printed(&input, &["--kind=LIDKind"]).unwrap_err().contains("did you mean `LIDSKind`?"));
    assert!(printed(&input, &["--group=ample.com"]).unwrap_err().contains("no group `ample.com`"));

    let ours = ["jars.pottery.example.com", "crdc-deny.v1.jars.pottery.example.com"];
    assert_eq!(printed(&input, &["--kind=JARSKind.pottery.example.com"]).unwrap(), ours);
    assert_eq!(printed(&input, &["--group=example.com"]).unwrap(), ours);
}

#[test]
fn the_target_of_a_reference_is_not_printed_with_it() {
    let to = json!({"to": [{"group": "glass.example.org", "kind": "LIDSKind"}]});
    let jars = crd("jars", object(json!({"lid": {"type": "string", "x-crdc-reference": to}})));
    let input = format!("{}---\n{jars}", crds(&["lids.glass.example.org"]));
    let names = printed(&input, &["--kind=JARSKind"]).unwrap();
    assert!(names.iter().all(|name| name.ends_with("jars.pottery.example.com")), "{names:?}");
}

#[test]
fn the_policies_alone_replace_nothing_and_say_what_they_leave_out() {
    let overlay = "---
apiVersion: crdc/v1
kind: Overlay
crd: lids.glass.example.org
fields:
  spec.id: {maxLength: 5, description: Short.}
  metadata.labels[size]: {x-crdc-immutable: true}
";
    let input = crds(&["jars.pottery.example.com", "lids.glass.example.org"]) + overlay;
    let names = printed(&input, &["--policies-only"]).unwrap();
    assert_eq!(names, ["crdc-deny.v1.lids.glass.example.org", "crdc-deny.v1.jars.pottery.example.com"]);
    let stderr = String::from_utf8(run(&input, |command| _ = command.arg("--policies-only")).stderr).unwrap();
    assert!(stderr.contains("warning: `maxLength` is not enforced by the policies alone"), "{stderr}");
    assert_eq!(stderr.matches("warning: ").count(), 1, "{stderr}");
}
