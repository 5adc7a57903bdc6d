//! Random well-typed CEL expressions, as the rules of a CRD. Each rule fails, and its message shows its value.

use serde_json::{Value, json};

use crate::grammar::Grammar;
use crate::random::Random;

const RULES: usize = 240;
const DEPTH: usize = 3;

pub fn crd(random: &mut Random) -> Value {
    let grammar = Grammar::read(include_str!("grammars/values.txt"), crdc::Release::DEFAULT.minor());
    let rule = |number| {
        let ty = *random.pick(&['b', 'b', 'b', 'i', 'i', 's', 's', 'l', 'u', 'd', 't']);
        let text = grammar.expression(random, ty, DEPTH);
        json!({"rule": format!("[{text}].size() == -{number}"), "message": format!("<{number}>"), "messageExpression": format!("'<{number}> %s;'.format([{text}])")})
    };
    let (int, text) = (json!({"type": "integer"}), json!({"type": "string", "maxLength": 8}));
    let spec = json!({"type": "object", "x-kubernetes-validations": (0..RULES).map(rule).collect::<Value>(), "properties": {
        "flag": {"type": "boolean"}, "small": int, "big": int, "real": {"type": "number"}, "text": text, "word": text,
        "either": {"x-kubernetes-int-or-string": true, "maxLength": 8}, "wait": {"type": "string", "format": "duration"},
        "list": {"type": "array", "maxItems": 4, "items": int},
        "set": {"type": "array", "maxItems": 4, "items": int, "x-kubernetes-list-type": "set"},
        "map": {"type": "object", "maxProperties": 4, "additionalProperties": int},
    }});
    json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "randoms.cases.example.com"}, "spec": {
        "group": "cases.example.com", "scope": "Cluster", "names": {"kind": "Random", "plural": "randoms"},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}}],
    }})
}
