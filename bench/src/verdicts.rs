//! From JSON bytes to a verdict, inside one process.

use std::hint::black_box;

use crdc_runtime::{Request, Validator};
use jsonschema::json::JsonText;
use serde_json::{Map, Value, json};

use crate::measure::{Comparison, Pass, interleave};
use crate::suite::{Case, Suite};

pub const ADMITTED: &str = "admitted creates";
pub const PARSER: &str = "serde_json, parsing only";
pub const ROUNDS: usize = 30;
const LARGE_OBJECTS: usize = 50;

pub fn compare(suite: &Suite) -> Vec<Comparison> {
    let from_text =
        |schema| jsonschema::options_for::<JsonText>().with_draft(jsonschema::Draft::Draft4).build(schema).ok();
    let from_text: Vec<_> = suite.schemas.iter().map(from_text).collect();
    let rules: Vec<_> = suite.schemas.iter().map(kube_cel::compile_schema).collect();
    let creates = |measure, cases: &[Case], expected: bool| {
        fn pass<'a>(cases: &'a [Case], expected: bool, admits: impl Fn(&Case) -> bool + 'a) -> Pass<'a> {
            Box::new(move || Some(cases.iter().filter(|case| admits(black_box(case)) == expected).count()))
        }
        let validator = suite.compiled.validator;
        let macros = suite.compiled.macros;
        let cel = kube_cel::Validator::new();
        let by_text = |case: &Case| {
            from_text[case.schema]
                .as_ref()
                .is_some_and(|schema| JsonText::parse(&case.json).is_ok_and(|text| schema.is_valid(text.root())))
        };
        let mut contenders = vec![
            ("crdc", pass(cases, expected, |case| validator.validate(Request::create(&case.json)).is_ok())),
            ("crdc, is_valid", pass(cases, expected, |case| validator.is_valid(Request::create(&case.json)))),
            ("crdc, linked", pass(cases, expected, |case| suite.linked.validate(Request::create(&case.json)).is_ok())),
            (PARSER, parsing(cases.iter().map(|case| &case.json[..]).collect())),
            ("jsonschema, json-text", pass(cases, expected, by_text)),
            (
                "kube-cel, rules only",
                pass(cases, expected, |case| cel.validate_compiled(&rules[case.schema], &case.value, None).is_ok()),
            ),
        ];
        let by_macro = |case: &Case| serde_json::from_slice(&case.json).is_ok_and(|value| macros[case.schema](&value));
        if !macros.is_empty() {
            contenders.push(("jsonschema, macros", pass(cases, expected, by_macro)));
        }
        interleave(suite, measure, cases.len(), ROUNDS, contenders)
    };
    vec![creates(ADMITTED, &suite.admitted, true), creates("refused creates", &suite.refused, false), updates(suite)]
}

pub fn parsing(texts: Vec<&[u8]>) -> Pass<'_> {
    Box::new(move || {
        texts.iter().for_each(|text| drop(black_box(serde_json::from_slice::<Value>(black_box(text)))));
        None
    })
}

/// The largest objects as a cluster sends them, with a label added.
fn updates(suite: &Suite) -> Comparison {
    let validator = suite.compiled.validator;
    let mut largest: Vec<_> = suite.admitted.iter().filter(|case| case.value["metadata"]["name"].is_string()).collect();
    largest.sort_by_key(|case| std::cmp::Reverse(case.json.len()));
    let pair = |case: &&Case| {
        let stored = validator.review(Request::create(&case.json)).object.ok()?;
        let mut object = as_in_a_cluster(serde_json::from_str(&stored).ok()?, &suite.schemas[case.schema]);
        let old = object.to_string().into_bytes();
        object["metadata"]["labels"]["release"] = json!("next");
        Some([object.to_string().into_bytes(), old])
    };
    let pairs: Vec<_> = largest.iter().take(LARGE_OBJECTS).filter_map(pair).collect();
    let admitted = |validator: &Validator| {
        Some(pairs.iter().filter(|[new, old]| validator.validate(Request::update(black_box(new), old)).is_ok()).count())
    };
    let both = parsing(pairs.iter().flatten().map(Vec::as_slice).collect());
    interleave(
        suite,
        "updates of large objects",
        pairs.len(),
        ROUNDS,
        vec![
            ("crdc", Box::new(|| admitted(validator))),
            ("crdc, linked", Box::new(|| admitted(suite.linked))),
            (PARSER, both),
        ],
    )
}

pub fn as_in_a_cluster(mut object: Value, schema: &Value) -> Value {
    const TIME: &str = "2026-01-05T09:30:00Z";
    if schema["properties"]["status"]["properties"]["conditions"].is_object() {
        let condition = |name| json!({"type": name, "status": "True", "reason": name, "message": "all is well", "lastTransitionTime": TIME});
        object["status"]["conditions"] = ["Accepted", "Reconciled", "Ready"].map(condition).into();
    }
    let manager = |name: &str, part: &str| {
        let fields = json!({format!("f:{part}"): owned_fields(&object[part])});
        json!({"manager": name, "operation": "Update", "apiVersion": object["apiVersion"], "time": TIME, "fieldsType": "FieldsV1", "fieldsV1": fields})
    };
    let managers = json!([manager("kubectl", "spec"), manager("controller", "status")]);
    let filled = json!({"uid": "6f1c1f0e-52b6-4b55-9a0b-3c1d0a7e9d42", "resourceVersion": "4711", "generation": 2, "creationTimestamp": TIME});
    filled.as_object().into_iter().flatten().for_each(|(key, value)| object["metadata"][key] = value.clone());
    object["metadata"]["managedFields"] = managers;
    object
}

fn owned_fields(value: &Value) -> Map<String, Value> {
    let members = value.as_object().into_iter().flatten().map(|(key, value)| (format!("f:{key}"), value));
    let items =
        value.as_array().into_iter().flatten().zip(0..).map(|(item, at)| (format!("k:{{\"name\":\"{at}\"}}"), item));
    members.chain(items).map(|(key, value)| (key, owned_fields(value).into())).collect()
}
