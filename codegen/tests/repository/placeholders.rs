use crate::repository::{Repository, shed};

#[test]
fn a_rule_or_junctor_is_skipped_only_if_it_reads_a_placeholder() {
    for (spec, message, is_skipped) in [
        (["size: 1", "door: {path: '${P}'}"], "must be absolute", true),
        (["size: 1", "door: {path: p}\n  note: ${N}"], "must be absolute", false),
        (["size: 3", "note: ${N}"], "three has no note", false),
        (["size: 1", "tools: [{name: '${LONG}'}]"], "a name is long", true),
        (["size: 1", "tools: [{name: '${A}'}, {name: b}, {name: c}, {name: d}]"], "too many tools", false),
        (["size: 1", "address: {type: IP, value: '${IP}', note: a}"], "oneOf", true),
        (["size: 1", "address: {type: IP, value: nowhere, note: '${N}'}"], "oneOf", false),
    ] {
        let repository = Repository::new(&[("a.yaml", &shed("a", &spec))]);
        repository.validate("a.yaml").expect(1, &[message]);
        repository.validate("a.yaml --skip-placeholders").expect(i32::from(!is_skipped), &[]);
    }
}

#[test]
fn a_skipped_field_may_be_limited_to_a_kind() {
    let repository = Repository::new(&[("a.yaml", &shed("a", &["size: 9"]))]);
    for (pattern, status) in
        [("Shed:spec.size", 0), ("garden.example.com/v1/Shed:spec", 0), ("Hut:spec.size", 1), ("v1/Shed:spec", 1)]
    {
        repository.validate(&format!("a.yaml --skip-field {pattern}")).expect(status, &[]);
    }
}
