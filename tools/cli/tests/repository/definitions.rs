//! CRDs as manifests.

use crdc_testkit::{Cluster, eventually};

use super::checkout::{CRD, Repository, run, shed};

/// Names beside those of a shed, whose short name is `sh`, and the one that is in use.
const NAMES: [(&str, Option<&str>); 9] = [
    ("kind: Hut, plural: huts, shortNames: [sh]", Some("short name `sh`")),
    ("kind: Hut, plural: huts, shortNames: [shed]", Some("short name `shed`")),
    ("kind: Hut, plural: sh", Some("plural `sh`")),
    ("kind: Hut, plural: huts, singular: sheds", Some("singular `sheds`")),
    ("kind: SHED, plural: huts", Some("singular `shed`")),
    ("kind: ShedList, plural: huts", Some("kind `ShedList`")),
    ("kind: Hut, plural: huts, listKind: Shed", Some("list kind `Shed`")),
    ("kind: SHED, plural: huts, singular: hut", None),
    ("kind: Hut, plural: huts, shortNames: [hut, h, h], categories: [sh]", None),
];

fn named(names: &str, group: &str) -> String {
    let plural = names.split("plural: ").nth(1).unwrap().split(',').next().unwrap();
    let crd = CRD.replace(", x-crdc-immutable: true", "").replace("kind: Shed, plural: sheds", names);
    crd.replace("sheds.garden", &format!("{plural}.garden")).replace("garden.example.com", group)
}

fn first(group: &str) -> String {
    named("kind: Shed, plural: sheds, shortNames: [sh]", group)
}

fn costly() -> String {
    CRD.replace("self.tools.size() < 4", "self.tools.all(a, self.tools.all(b, a == b))")
}

#[test]
fn the_later_of_two_crds_that_share_a_name_is_refused() {
    for (names, taken) in NAMES {
        let repository = Repository::new(&[
            ("crds/shed.yaml", &first("a.example.com")),
            ("m/hut.yaml", &named(names, "a.example.com")),
            ("m/other.yaml", &named(names, "b.example.com")),
        ]);
        for line in ["check crds m", "validate crds m", "validate --crds crds m"] {
            match taken {
                Some(name) => repository.crdc(line).expect(1, &["m/hut.yaml:7:", name, "1 invalid"]),
                None => repository.crdc(line).expect(0, &[]),
            };
        }
    }
}

#[test]
#[ignore = "needs kube-apiserver and etcd"]
fn the_server_finds_the_same_clashes() {
    let cluster = Cluster::start();
    let groups: Vec<_> = (0..NAMES.len()).map(|number| format!("g{number}.example.com")).collect();
    cluster.apply(&groups.iter().map(|group| first(group)).collect::<Vec<_>>().join("---\n"));
    for (group, (names, taken)) in groups.iter().zip(NAMES) {
        let created = cluster.kubectl(&["create", "-f", "-", "-o", "jsonpath={.metadata.name}"], &named(names, group));
        let name = String::from_utf8(created.stdout).unwrap();
        let path = format!("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{name}");
        let is_accepted = eventually("the names are judged", || {
            let crd = cluster.request("GET", &path, "").body;
            let verdict = crd["status"]["conditions"].as_array()?.iter().find(|it| it["type"] == "NamesAccepted")?;
            Some(verdict["status"] == "True")
        });
        assert_eq!(is_accepted, taken.is_none(), "{names}");
    }
}

#[test]
fn a_crd_that_check_refuses_is_invalid() {
    let repository = Repository::new(&[("m/crd.yaml", &costly()), ("m/a.yaml", &shed("a", &["size: 1"]))]);
    let parts = ["m/crd.yaml:23:", "estimated cost", "1 valid, 1 invalid"];
    repository.crdc("validate m").expect(1, &parts);
    repository.validate("m").expect(1, &parts);
    run(&mut repository.command("validate --crds crds -"), &costly()).expect(1, &["stdin:23:", "estimated cost"]);
    repository.crdc("validate m --skip CustomResourceDefinition").expect(0, &[]);
    repository.crdc("validate m --skip-field CustomResourceDefinition:spec.versions").expect(0, &[]);
    repository.write("live.yaml", &costly().replace("metadata: {", "metadata: {uid: '1', "));
    repository.crdc("validate m --old live.yaml").expect(0, &["warning", "estimated cost"]);
}

#[test]
fn a_crd_is_judged_with_its_variables_filled_in() {
    let repository = Repository::new(&[("a.yaml", &CRD.replace("scope: Namespaced", "scope: ${SCOPE}"))]);
    repository.validate("a.yaml --set SCOPE=Cluster").expect(0, &[]);
    repository.validate("a.yaml --skip-placeholders").expect(0, &[]);
    repository.validate("a.yaml --set SCOPE=Garden").expect(1, &["a.yaml:6:10"]);
}

#[test]
fn a_generated_copy_yields_to_the_crd_that_it_came_from() {
    let repository = Repository::new(&[("a.yaml", &shed("a", &["size: 5"]))]);
    repository.crdc("generate crds --out api --name api --runtime version:1").expect(0, &[]);
    repository.commit();
    for line in ["validate .", "check .", "diff --against HEAD ."] {
        repository.crdc(line).expect(0, &[]);
    }
    repository.write("crds/shed.yaml", &CRD.replace("maximum: 5", "maximum: 4"));
    repository.crdc("validate .").expect(1, &["less than or equal to 4"]);
    repository.crdc("validate api a.yaml").expect(0, &["2 valid"]);
}

#[test]
fn built_in_kinds_are_checked_unless_they_are_switched_off() {
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: A}\n";
    let repository = Repository::new(&[("m/map.yaml", map), ("m/a.yaml", &shed("a", &["size: 1"]))]);
    for (flags, status) in [("", 1), ("--builtin", 1), ("-builtin=true", 1), ("--builtin=false", 0), ("-builtin=0", 0)]
    {
        repository.validate(&format!("{flags} m")).expect(status, &[]);
        repository.crdc(&format!("validate {flags} .")).expect(status, &[]);
    }
    repository.write("crdc.toml", "validate.builtin = false");
    repository.validate("m").expect(0, &[]);
    repository.validate("m --builtin").expect(1, &[]);
}
