//! Limits, broken files and mutated ones.

use std::collections::HashSet;

use crdc_testkit::Random;

use crate::cli::sandbox::{Sandbox, bad_topic, topic, validate};

#[test]
fn one_bad_file_or_document_hides_no_other() {
    let both = format!("a: [\n---\n{}", bad_topic("a"));
    let sandbox = Sandbox::new(&[("a.yaml", &both), ("b.yaml", "\0\0\0"), ("z.yaml", &bad_topic("z"))]);
    std::fs::File::create(sandbox.path().join("huge.yaml")).unwrap().set_len(257 << 20).unwrap();
    let parts = ["Topic a:", "b.yaml: error: the file holds binary", "limit of 256 MiB", "Topic z:", "3 errors"];
    sandbox.validate(".").expect(1, &parts);
    sandbox.validate("gone.yaml .").expect(2, &["gone.yaml: error: cannot be read", "Topic z:"]);
}

#[test]
fn nesting_has_a_limit_above_the_servers() {
    for (open, close) in [("[", "]"), ("{a: ", "}"), ("- ", "")] {
        let nested = |depth| topic("a", &format!("extra:\n  {}1{}\n", open.repeat(depth), close.repeat(depth)));
        validate(&nested(10_000), "--old a.yaml --skip-field extra").expect(0, &["1 valid", "not merged"]);
        validate(&nested(100_000), "").expect(1, &["a.yaml:9:", "nested", "1 error"]);
    }
}

#[test]
fn an_alias_bomb_is_refused() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    validate(&format!("a0: &a0 x\n{}", (1..30).map(level).collect::<String>()), "").expect(1, &["aliases expand"]);
}

#[test]
fn a_long_name_or_line_is_not_repeated_with_each_error() {
    let fields: String = (0..2000).map(|number| format!("f{number}: 1, ")).collect();
    let text = topic(&"n".repeat(100_000), &format!("  compaction: {{{fields}keyField: k}}\n"));
    let run = validate(&text, "");
    run.expect(1, &["f999: unknown field", "1000 more unknown fields are not listed", "no more than 253"]);
    assert!(run.stdout.len() < 1000 * 1000);
}

#[test]
fn a_huge_key_is_cut_in_a_path() {
    let run = validate(&topic("a", &format!("  ? {}\n  : 1\n", "k".repeat(3000))), "-o json");
    assert_eq!(run.json()["resources"][0]["validationErrors"][0]["field"], format!("spec.{}…", "k".repeat(1024)));
}

const SPLICES: &[&str] = &[
    "\n---\n",
    "\n...\n",
    "\n",
    "  ",
    "- ",
    ": ",
    "&a ",
    "*a",
    "<<: ",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "null",
    "é",
    "\u{202e}",
    "\x1b",
    "\r",
    "\t",
    "${X}",
    "\nkind: List\nitems:\n- ",
    "\nmetadata: 1\n",
    "\nstatus: []\n",
    "1e999",
    "|\n",
];

fn mutated(random: &mut Random, seed: &str) -> Vec<u8> {
    let mut bytes = seed.as_bytes().to_vec();
    for _ in 0..=random.below(3) {
        let start = random.below(bytes.len());
        let end = bytes.len().min(start + random.below(12));
        let replacement = match random.below(4) {
            0 => vec![random.below(256) as u8],
            1 => bytes[start..end].repeat(2),
            _ => random.pick(SPLICES).as_bytes().to_vec(),
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

#[test]
fn every_mutated_file_gets_an_answer_at_a_real_place() {
    let seeds = [include_str!("../../examples/orders.yaml"), include_str!("../../examples/billing.yaml")];
    let (sandbox, mut random) = (Sandbox::new(&[("old.yaml", &seeds.join("---\n"))]), Random(5));
    let files: Vec<_> = (0..Random::rounds(2000)).map(|round| mutated(&mut random, seeds[round % 2])).collect();
    files.iter().enumerate().for_each(|(number, bytes)| sandbox.write(&format!("new/{number}.yaml"), bytes));
    for flags in ["", "--old old.yaml --skip-placeholders --skip-field spec.*.name", "--old new"] {
        let report = sandbox.validate(&format!("new -o json --verbose {flags}")).expect(1, &[]).json();
        let mut answered = HashSet::new();
        for resource in report["resources"].as_array().unwrap() {
            let number: usize = resource["filename"].as_str().unwrap()[4..].trim_end_matches(".yaml").parse().unwrap();
            answered.insert(number);
            let errors = resource["validationErrors"].as_array().unwrap();
            let passed = resource["status"] == "statusValid" || resource["status"] == "statusSkipped";
            assert_eq!(errors.is_empty(), passed, "{resource}");
            for error in errors.iter().filter(|error| error["line"] != 0) {
                let line = files[number].split(|&byte| byte == b'\n').nth(error["line"].as_u64().unwrap() as usize - 1);
                assert!(line.is_some_and(|line| error["column"].as_u64() <= Some(line.len() as u64 + 1)), "{resource}");
            }
        }
        assert_eq!(answered.len(), files.len());
    }
    let text = sandbox.validate("new").expect(1, &[]).stdout.clone();
    assert!(!text.contains(|character: char| character.is_control() && character != '\n' || character == '\u{202e}'));
}
