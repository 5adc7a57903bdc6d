//! Where the CRDs come from, and which copy wins.

use crdc_testkit::Cluster;

use super::checkout::{CRD, Repository, run, shed};

const TOO_BIG: &str = "less than or equal to 5";

fn roomy_crd() -> String {
    CRD.replace("maximum: 5", "maximum: 50")
}

fn with_big_shed() -> Repository {
    Repository::new(&[("m/a.yaml", &shed("a", &["size: 9"]))])
}

#[test]
fn crds_come_from_standard_input() {
    let repository = with_big_shed();
    run(&mut repository.command("validate --crds - m"), CRD).expect(1, &[TOO_BIG]);
    run(&mut repository.command("validate --crds - m"), "a: [").expect(1, &["stdin:1:"]);
    for line in ["validate --crds -", "validate --crds - m -", "review --crds -"] {
        run(&mut repository.command(line), CRD).expect(2, &["cannot be both"]);
    }
}

#[test]
fn a_stream_of_manifests_may_bring_its_own_crds() {
    let stream = format!("{}---\n{CRD}", shed("a", &["size: 9"]));
    run(&mut with_big_shed().command("validate -"), &stream).expect(1, &["stdin:6:9: error: Shed a", TOO_BIG]);
}

#[test]
fn equal_copies_are_one_and_the_user_chooses_between_others() {
    let repository = with_big_shed();
    let validate = |flags: &str| run(&mut repository.command(&format!("validate {flags}")), "");
    repository.write("vendor/shed.yaml", &CRD.replace("plural: sheds", "plural: sheds, singular: shed"));
    validate(".").expect(1, &[TOO_BIG]);

    repository.write("vendor/shed.yaml", &roomy_crd());
    validate(".").expect(1, &["vendor/shed.yaml:1:1", "already defined at ./crds/shed.yaml", "--prefer"]);
    validate(". --prefer vendor").expect(0, &[]);
    validate(". --prefer crds/shed.yaml --prefer vendor").expect(1, &[TOO_BIG]);
    validate(". --ignore-filename-pattern vendor/").expect(1, &[TOO_BIG]);
    validate("m --crds crds --crds vendor --prefer vendor").expect(0, &[]);
    validate(". --prefer vendr").expect(2, &["no CRD comes from vendr"]);
    run(&mut repository.command("validate m --crds crds --crds - --prefer stdin"), &roomy_crd()).expect(0, &[]);
}

#[test]
fn a_faulty_crd_is_one_finding_and_the_rest_is_checked() {
    let repository = with_big_shed();
    repository.write("m/hut.yaml", &shed("h", &["size: 9"]).replace("Shed", "Hut"));
    let hut = CRD.replace("Shed", "Hut").replace("sheds", "huts");
    for faulty in [hut.replace("type: integer, maximum: 5", "type: int"), format!("{hut}  ]")] {
        repository.write("crds/hut.yaml", &faulty);
        for line in ["validate --crds crds m -o json", "validate . -o json"] {
            let done = repository.crdc(line);
            serde_json::from_str::<serde_json::Value>(&done.expect(1, &[TOO_BIG]).stdout).unwrap();
            assert!(done.stdout.contains("crds/hut.yaml"), "{}", done.stdout);
        }
    }
    repository.write("crds/hut.yaml", &hut.replace("type: integer, maximum: 5", "type: int"));
    repository.crdc("validate .").expect(1, &["1 valid, 2 invalid, 0 errors, 1 skipped"]);
}

#[test]
fn of_many_crds_only_those_that_the_manifests_need_are_checked() {
    let repository = with_big_shed();
    let named = |kind: &str| CRD.replace("Shed", kind).replace("sheds", &kind.to_lowercase());
    let many: Vec<_> = (0..200).map(|number| named(&format!("Hut{number}"))).collect();
    repository.write("crds/huts.yaml", &many.join("---\n"));
    repository.write("crds/barn.yaml", &named("Barn").replace("garden", "farm").replace("string, enum", "text, enum"));
    repository.validate("m").expect(1, &[TOO_BIG, "1 invalid, 0 errors", "are not checked (201)"]);
    repository.crdc("check crds").expect(1, &["crds/barn.yaml"]);
    for (from, to, expected) in [
        ("garden.example.com/v1\nkind: Shed", "farm.example.com/v1\nkind: Barn", "crds/barn.yaml"),
        ("Shed", "Shedd", "did you mean \"Shed\""),
        ("garden", "gardn", "did you mean \"garden.example.com\""),
        ("/v1", "/v2", "is not served"),
    ] {
        repository.write("m/a.yaml", &shed("a", &["size: 1"]).replace(from, to));
        repository.validate("m").expect(1, &[expected]);
    }
}

#[test]
fn a_cluster_s_crd_from_before_structural_schemas_is_left_out() {
    let repository = Repository::new(&[("m/a.yaml", &shed("a", &["size: 1"]))]);
    let hut = CRD.replace("Shed", "Hut").replace("sheds", "huts") + "  preserveUnknownFields: true\n";
    repository.write("crds/hut.yaml", &hut);
    repository.validate("m").expect(1, &["x-kubernetes-preserve-unknown-fields", "1 valid"]);
    repository.write("crds/hut.yaml", &format!("{hut}status: {{storedVersions: [v1]}}\n"));
    repository.write("m/hut.yaml", &shed("h", &["size: 9"]).replace("Shed", "Hut"));
    repository.validate("m").expect(0, &["`huts.garden.example.com` is left out", "1 valid", "1 skipped"]);
}

#[test]
fn the_release_changes_the_words_of_a_linked_validator() {
    let repository = Repository::new(&[("m/a.yaml", &shed("a", &["size: 3", "note: x"]))]);
    repository.validate("m").expect(1, &["Invalid value: \"object\": three has no note"]);
    repository.validate("m -kubernetes-version 1.35.0").expect(1, &["Invalid value: three has no note"]);
}

#[test]
fn asking_for_the_cluster_without_kubectl_says_so() {
    run(with_big_shed().command("validate --cluster m").env("PATH", ""), "").expect(2, &["cannot run `kubectl`"]);
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn crds_come_from_the_current_cluster() {
    let cluster = Cluster::start();
    cluster.apply(&CRD.replace(", x-crdc-immutable: true", ""));
    let repository = with_big_shed();
    let validate = |flags: &str| {
        let mut command = repository.command(&format!("validate --cluster {flags}"));
        command.env("KUBECONFIG", cluster.kubeconfig()).env("HOME", repository.path());
        run(command.env("PATH", std::env::var_os("KUBEBUILDER_ASSETS").unwrap()), "")
    };
    validate("m --save-crds saved").expect(1, &[TOO_BIG, "saved 1 CRD in saved"]);
    repository.crdc("validate --crds saved m").expect(1, &[TOO_BIG]);
    repository.crdc("validate saved").expect(0, &["1 valid"]);
    repository.write("crds/shed.yaml", &roomy_crd());
    validate("m crds").expect(1, &["the two differ"]);
    validate("m crds --prefer crds").expect(0, &[]);
    validate("m crds --prefer cluster").expect(1, &[TOO_BIG]);
}
