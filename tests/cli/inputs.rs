//! Files, folders, standard input and lists, on any number of threads.

use crate::cli::sandbox::{Sandbox, bad_topic, topic, validate};

const SPEC: &str = "{tenantRef: {name: shop}, region: eu-west";

#[test]
fn reads_standard_input() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("validate -", &bad_topic("a")).expect(1, &["stdin:8:15: error"]);
    sandbox.run("validate", &topic("a", "")).expect(0, &["1 valid"]);
}

#[test]
fn reads_folders_by_extension_and_each_file_once() {
    let (good, bad) = (topic("a", ""), bad_topic("b"));
    let files = [("d/a.YML", &*good), ("d/.e/b.yaml", &good), ("d/c.txt", &bad), ("d/.git/d.yaml", &bad)];
    let sandbox = Sandbox::new(&files);
    sandbox.write("d/._a.YML", [0, 5, 22, 7]);
    sandbox.validate("d ./d/a.YML").expect(0, &["2 files: 2 valid"]);
    sandbox.validate("d/c.txt").expect(1, &["1 invalid"]);
}

#[test]
#[cfg(unix)]
fn follows_links_to_files_but_not_to_folders() {
    let sandbox = Sandbox::new(&[("d/a.txt", &topic("a", ""))]);
    std::os::unix::fs::symlink("a.txt", sandbox.path().join("d/a.yaml")).unwrap();
    std::os::unix::fs::symlink(".", sandbox.path().join("d/circle")).unwrap();
    sandbox.validate("d --verbose").expect(0, &["d/a.yaml:1: Topic a: valid", "d/circle: skipped: a link to a folder"]);
}

#[test]
fn places_errors_in_windows_files() {
    let text = format!("\u{feff}{}", bad_topic("a").replace('\n', "\r\n"));
    let sandbox = Sandbox::new(&[("8.yaml", &text)]);
    sandbox.write("16.yaml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.validate(".").expect(1, &["8.yaml:8:15: error", "16.yaml:8:15: error", "partitions: 0\n"]);
}

#[test]
fn takes_the_items_of_lists_one_by_one() {
    let text = format!(
        "apiVersion: v1\nkind: List\nitems:\n- apiVersion: messaging.example.com/v1\n  kind: TopicList\n  items:\n  \
         - {{metadata: {{name: a}}, spec: {SPEC}, region: us-east}}}}\n  \
         - {{metadata: {{name: b}}, spec: {SPEC}, partitions: 0}}}}\n"
    );
    let parts =
        ["a.yaml:7:59: warning: Topic a: duplicate", "a.yaml:8:88: error: Topic b: spec.part", "1 valid, 1 invalid"];
    validate(&text, "").expect(1, &parts);
}

#[test]
fn refuses_a_bare_list_of_objects() {
    validate(r#"[{"apiVersion": "messaging.example.com/v1", "kind": "Topic"}]"#, "").expect(1, &["`kind: List`"]);
}

/// Small files around one that is large enough to be shared among threads; every seventh topic is bad.
fn many() -> Sandbox {
    let text = |number: usize| if number % 7 == 6 { bad_topic(&format!("t{number}")) } else { topic("t", "") };
    let sandbox = Sandbox::new(&[("050-all.yaml", &(0..2100).map(text).collect::<Vec<_>>().join("---\n"))]);
    (0..105).for_each(|number| sandbox.write(&format!("{number:03}.yaml"), text(number)));
    sandbox
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let sandbox = many();
    for flags in [".", ". --verbose"] {
        let alone = sandbox.validate(&format!("{flags} -n 1"));
        alone.expect(1, &["106 files: 1890 valid, 315 invalid"]);
        assert_eq!(sandbox.validate(&format!("{flags} -n 7")), alone);
    }
}

#[test]
fn exit_on_error_stops_at_the_first_failure_in_order() {
    let sandbox = many();
    for line in [". -n 1", ". -n 7", "050-all.yaml -n 7"] {
        sandbox.validate(&format!("{line} -exit-on-error")).expect(1, &["Topic t6:", " 6 valid, 1 invalid"]);
    }
}
