//! `crdc convert` on files as people write them.

use std::fs;

use super::{crd, with_queue};
use crate::repository::checkout::Repository;

const OLD: &str = "\
# The shop's queue.
apiVersion: messaging.example.com/v1alpha1  # for now
kind: Queue
metadata: {name: orders}
spec:
  # Enough for a weekend.
  size: 10Gi  # since May

  consumers:
    # The first.
    - id: billing # pays
      batch: 0x10
    - batch: 3
      id: 'audit'
  order: fifo
  # The end.
---
apiVersion: v1
kind: ConfigMap # stays
metadata: {name: a}
";

const NEW: &str = "\
# The shop's queue.
apiVersion: messaging.example.com/v1  # for now
kind: Queue
metadata: {name: orders}
spec:
  storage:
    # Enough for a weekend.
    size: \"10Gi\"  # since May

  consumers:
    # The first.
    - name: billing # pays
      batch: 0x10
    - batch: 3
      name: audit
  ordering: Strict
  # The end.
---
apiVersion: v1
kind: ConfigMap # stays
metadata: {name: a}
";

fn converted(text: &str) -> String {
    with_queue(&[("a.yaml", text)]).crdc("convert --crds crds a.yaml").expect(0, &[]).never("warning").stdout.clone()
}

#[test]
fn comments_order_and_spelling_stay() {
    assert_eq!(converted(OLD), NEW);
    assert_eq!(converted(NEW), NEW);
    let with_lone_dash = |text: &str| text.replace("- batch: 3", "-\n      batch: 3");
    assert_eq!(converted(&with_lone_dash(OLD)), with_lone_dash(NEW));
    assert_eq!(converted(&OLD.replace('\n', "\r\n")), NEW.replace('\n', "\r\n"));
    assert_eq!(converted(&format!("\u{feff}---\n{OLD}")), format!("---\n{NEW}"));
}

#[test]
fn the_items_of_a_list_are_converted_and_json_stays_json() {
    let list = |version, spec| {
        format!(
            "apiVersion: v1\nkind: List\nitems:\n- apiVersion: messaging.example.com/{version}\n  kind: Queue # one\n  spec:\n    {spec}\n"
        )
    };
    assert_eq!(converted(&list("v1alpha1", "paused: true")), list("v1", "delivering: false"));
    let json = |version, spec| {
        format!(
            "{{\n\t\"apiVersion\": \"messaging.example.com/{version}\",\n\t\"kind\": \"Queue\",\n\t\"metadata\": {{}},\n\t\"spec\": {{\n\t\t{spec}\n\t}}\n}}\n"
        )
    };
    assert_eq!(converted(&json("v1alpha1", "\"paused\": true")), json("v1", "\"delivering\": false"));
}

#[test]
fn a_document_whose_anchor_would_go_is_written_afresh_and_says_so() {
    let text = OLD.replace("id: billing", "id: &first billing").replace("metadata: {name: orders}\n", "");
    let text = text.replace("  # The end.", "metadata: {name: *first}");
    with_queue(&[("a.yaml", &text)])
        .crdc("convert --crds crds a.yaml")
        .expect(0, &["written afresh", "metadata:\n  name: billing"]);
}

#[test]
fn what_is_kept_is_named_and_may_be_dropped() {
    let repository = with_queue(&[("a.yaml", &OLD.replace("order: fifo", "protocol: amqp\n  sise: 1"))]);
    let said = [
        "a.yaml:2:1: warning: v1 cannot hold spec.protocol, spec.sise",
        "a.yaml:16:3: warning: spec.sise: unknown field",
    ];
    repository.crdc("convert --crds crds a.yaml").expect(0, &said).expect(0, &["amqp"]);
    repository.crdc("convert --crds crds a.yaml --no-annotation").expect(0, &["dropped"]).never("amqp");
}

#[test]
fn files_are_written_all_or_none() {
    let repository =
        with_queue(&[("in/a.yaml", OLD), ("in/values.yaml", "{{ foreign"), ("in/z.yaml", "apiVersion: [")]);
    let first = || fs::read_to_string(repository.path().join("in/a.yaml")).unwrap();
    repository.crdc("convert --crds crds --write in").expect(1, &["z.yaml:1:"]);
    assert_eq!(first(), OLD);
    repository.write("in/z.yaml", "");
    assert_eq!(repository.crdc("convert --crds crds --write in").expect(0, &[]).stdout, "");
    assert_eq!(first(), NEW);
    repository.crdc("convert --crds crds --to v7 in").expect(2, &["no kind is served in \"v7\""]);
}

#[test]
fn without_a_conversion_nothing_is_dropped_unseen() {
    let plain = crd(&["a: {type: string}, b: {type: string}", "a: {type: string}"]);
    let object = |spec| format!("apiVersion: example.com/v1\nkind: Box\nspec: {{{spec}: x}}\n");
    let repository = Repository::new(&[("crds/box.yaml", &plain), ("a.yaml", &object("a")), ("b.yaml", &object("b"))]);
    repository.crdc("convert --crds crds a.yaml").expect(0, &["apiVersion: example.com/v2\nkind: Box\nspec: {a: x}"]);
    repository.crdc("convert --crds crds b.yaml").expect(1, &["b.yaml:3:8: error: spec.b: v2 has no such field"]);
}
