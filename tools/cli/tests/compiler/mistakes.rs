//! Bad input gets every mistake, each with its place.

mod recorded;

use std::fs;

use crdc::{Config, Diagnostic, Error, Runtime};
use crdc_testkit::Random;

use crate::compiler::{SPEC_LINE, crd};

fn compile(text: &str) -> Result<crdc::Generated, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input.yaml"), text).unwrap();
    Config::new(folder.path()).generate("kinds", &Runtime::Version("0.1".into()))
}

fn mistakes(text: &str) -> Vec<Diagnostic> {
    match compile(text) {
        Err(Error::Input(mistakes)) => mistakes,
        other => panic!("{text}\ngave {:?}", other.map(|generated| generated.warnings)),
    }
}

/// `»` marks the place in `text` where the only mistake must be reported.
fn assert_mistake(text: &str, message: &str) {
    let before = text.split_once('»').unwrap().0;
    let place = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
    let found = mistakes(&text.replace('»', ""));
    assert!(found.len() == 1 && found[0].message.contains(message), "wanted {message:?}, got {found:#?}");
    assert_eq!((found[0].line, found[0].column), place, "{}", found[0]);
}

#[test]
fn in_a_rule_of_several_lines() {
    let spec = "
            type: integer
            x-kubernetes-validations:
            - message: m
              rule: >-
                self > 0 &&
                  string(self) != 'it''s' ||
                self »== 'x'";
    assert_mistake(&crd("Thing", &spec.replace("'it''s'", "\"é\"")), "`==` cannot take int and string");
}

#[test]
fn between_documents() {
    let good = crd("Thing", "{type: object, properties: {size: {type: integer}}}");
    let other = good.replace("integer", "string");
    let overlay = |rest: &str| format!("{good}---\napiVersion: crdc/v1\nkind: Overlay\n{rest}\n");
    for (text, message) in [
        (format!("{good}---\n{}", other.replace("{name: ", "{name: »")), "is already defined at"),
        (overlay("crd: »thing.example.com"), "did you mean `things.example.com`?"),
        (overlay("crd: things.example.com\nversions: [»v2]"), "has no version `v2`"),
        (overlay("crd: things.example.com\nfields: {»spec.sise: {minimum: 1}}"), "did you mean `size`?"),
        (overlay("crd: things.example.com\nfields: {spec.size: {»x-crdc-immutible: true}}"), "no extension"),
    ] {
        assert_mistake(&text, message);
    }
}

#[test]
fn all_come_at_once_with_their_source_lines() {
    let text = format!("a: [\n---\n{}", crd("Thing", "{type: string, pattern: '(', default: 1}"));
    let lines: Vec<_> = mistakes(&text).iter().map(|mistake| mistake.line).collect();
    assert_eq!(lines[1..], [SPEC_LINE + 2, SPEC_LINE + 2]);
    let shown = mistakes(&crd("Thing", "{type: \"\\e[2J\"}"))[0].render();
    let expected = "16 |           spec: {type: \"\\e[2J\"}\n   |                        ^";
    assert!(
        shown.contains("not `\\u{1b}[2J`") && shown.contains("input.yaml:16:24: error") && shown.ends_with(expected),
        "{shown}"
    );
}

#[test]
fn nesting_has_a_limit_and_is_safe_below_it() {
    let nested = |depth: usize| {
        crd("Thing", &format!("{}{{type: string}}{}", "{type: array, items: ".repeat(depth), "}".repeat(depth)))
    };
    assert!(compile(&nested(240)).is_ok());
    assert!(mistakes(&nested(5_000))[0].message.contains("limit of 256 levels"));
    let rule =
        |text: String| crd("Thing", &format!("{{type: integer, x-kubernetes-validations: [{{rule: '{text}'}}]}}"));
    assert!(compile(&rule(vec!["self != 1"; 500].join(" && "))).is_ok());
    assert!(compile(&rule(format!("{}self > 0{}", "!(".repeat(240), ")".repeat(240)))).is_ok());
    for hostile in ["(".repeat(50_000), "self".to_owned() + &"+1".repeat(40_000)] {
        assert!(mistakes(&rule(hostile))[0].message.contains("nested deeper than the limit"));
    }
}

/// Whatever is done to a good CRD, it compiles or has mistakes with places; nothing panics.
#[test]
fn a_type_that_keeps_doubling_is_refused() {
    let doubled = |times| {
        let rule = format!("[self]{}.size() == 1", ".map(x, {x: x})".repeat(times));
        crd("Cup", &format!("{{type: string, x-kubernetes-validations: [{{rule: '{rule}'}}]}}"))
    };
    assert!(compile(&doubled(8)).is_ok());
    let error = compile(&doubled(60)).unwrap_err().to_string();
    assert!(error.contains("the type of this value has more than 1,000 parts"), "{error}");
}

#[test]
fn mutated_input_never_panics() {
    let (mut random, mut compiled) = (Random(3), 0);
    let inputs = ["topic", "subscription"].map(|name| fs::read_to_string(format!("../../crds/{name}.yaml")).unwrap());
    let values =
        ["null", "[]", "{}", "true", "-1", "1.5", "''", "object", "array", "[a]", "{a: 1}", "'{{'", "spec", "é"];
    for _ in 0..Random::rounds(300) {
        let mut lines: Vec<_> = random.pick(&inputs).lines().map(str::to_owned).collect();
        let at = random.below(lines.len());
        lines[at] =
            lines[at].split_once(": ").map(|(key, _)| format!("{key}: {}", random.pick(&values))).unwrap_or_default();
        match compile(&lines.join("\n")) {
            Ok(_) => compiled += 1,
            Err(Error::Input(mistakes)) => {
                assert!(mistakes.iter().all(|mistake| (1..=lines.len() + 1).contains(&mistake.line)));
            }
            Err(other) => assert!(matches!(other, Error::NoCrds), "{other}"),
        }
    }
    assert!(compiled > 0);
}
