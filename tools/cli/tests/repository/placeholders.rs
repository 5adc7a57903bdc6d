use super::checkout::{CRD, Repository, shed};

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

#[test]
fn what_a_rule_reads_is_known_from_its_meaning_and_not_from_its_words() {
    let spec = ["size: 1", "plot: note", "note: ${N}", "door: {path: '${P}'}", "tools: [{name: a}, {name: '${T}'}]"];
    let repository = Repository::new(&[("a.yaml", &shed("a", &spec))]);
    for (rule, is_skipped) in [
        ("self.plot != 'note'", false),
        ("self.plot == 'x' // self.note", false),
        ("[1].all(note, note == 2)", false),
        ("!has(self.note) || !has(self.door.path)", false),
        ("!self.?note.hasValue()", false),
        ("size(self.tools) == 1", false),
        ("self.tools[0].name == 'b'", false),
        ("self.tools.all(tool, has(tool.weight))", false),
        ("self.tools.filter(tool, has(tool.name)).size() == 1", false),
        ("self.tools[1].name == 'b'", true),
        ("self.tools.filter(tool, has(tool.name))[0].name == 'b'", true),
        ("self.tools.exists(i, tool, tool.name == 'b')", true),
        ("'b' in self.tools.map(tool, tool.name)", true),
        ("size(self.note) == 1", true),
        ("self.?door.?path.orValue('') == 'b'", true),
        ("self.?door.optMap(door, door.path == 'b').value()", true),
        ("(self.size == 2 ? self.plot : self.note) == 'b'", true),
        ("self.door != self.door", true),
    ] {
        let start = CRD.find("            - {rule").unwrap();
        let end = CRD.find("            properties:\n              size").unwrap();
        let rules = format!("            - {{rule: \"{rule}\"}}\n");
        repository.write("crds/shed.yaml", &[&CRD[..start], &rules, &CRD[end..]].concat());
        let run = repository.validate("a.yaml --skip-placeholders");
        run.expect(i32::from(!is_skipped), &[if is_skipped { "1 valid" } else { rule }]);
    }
}

#[test]
fn a_real_miss_of_a_large_enum_is_reported_after_many_placeholders() {
    let members: Vec<_> = (0..2000).map(|number| format!("tool-{number}")).collect();
    let listed = format!("name: {{type: string, enum: [{}]}}", members.join(", "));
    let tools = format!("tools: [{}{{name: tool-x}}]", "{name: '${T}'}, ".repeat(3000));
    let repository = Repository::new(&[("a.yaml", &shed("a", &["size: 1", &tools]))]);
    repository.write("crds/shed.yaml", &CRD.replace("name: {type: string}", &listed));
    let parts = [r#"spec.tools[3000].name: Unsupported value: "tool-x": supported values: "tool-0""#, "did you mean"];
    repository.validate("a.yaml --skip-placeholders").expect(1, &parts).never("tools[2999]");
}
