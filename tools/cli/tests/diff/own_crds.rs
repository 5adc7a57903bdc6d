//! This repository's `crds/`, against a copy with known changes.

use std::fs;
use std::path::Path;

use crdc::Config;
use crdc::diff::Diff;

use crate::diff::summary;

const CRDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crds");

const EDITS: [(&str, &str); 7] = [
    ("[eu-west, us-east, ap-south]", "[eu-west, us-east]"),
    ("default: 1\n", "default: 2\n"),
    ("maximum: 512", "maximum: 1024"),
    ("duration('10m')", "duration('1h')"),
    ("maxLength: 63}", "maxLength: 63, x-crdc-immutable: true}"),
    ("[avro, json, protobuf]", "[avro, json, protobuf, xml]"),
    ("deprecated: {type: boolean}", "retired: {type: boolean}"),
];

#[test]
fn the_known_changes_are_found_and_nothing_else() {
    let copy = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(CRDS).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    let diff = Diff::new(Config::new(CRDS), Config::new(copy.path()));
    assert_eq!(diff.run().unwrap().findings, []);

    let mut topic = fs::read_to_string(Path::new(CRDS).join("topic.yaml")).unwrap();
    for (from, to) in EDITS {
        assert!(topic.contains(from), "{from}");
        topic = topic.replace(from, to);
    }
    fs::write(copy.path().join("topic.yaml"), topic).unwrap();
    let mut found = summary(&diff.run().unwrap());
    found.sort();
    let expected = [
        "certain default spec.partitions",
        "certain pruned spec.schemas[*].deprecated",
        "certain refused spec.region",
        "certain refused spec.retention",
        "certain update spec.compaction.keyField",
        "note reader spec.schemas[*].encoding",
    ];
    assert_eq!(found, expected);
}
