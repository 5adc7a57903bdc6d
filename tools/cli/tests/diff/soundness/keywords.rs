//! Every keyword and extension, with a few values for each. The values lie close together, so that one often implies
//! another, and they read only the fields in [`FIELDS`].

use serde_json::{Value, json};

pub const RULES: &str = "x-kubernetes-validations";

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    String,
    Integer,
    Number,
    Boolean,
    IntOrString,
    Any,
    List,
    Map,
    Object,
    Reference,
    Selector,
}

pub const SORTS: [Sort; 10] = [
    Sort::String,
    Sort::Integer,
    Sort::Number,
    Sort::Boolean,
    Sort::IntOrString,
    Sort::Any,
    Sort::List,
    Sort::Map,
    Sort::Object,
    Sort::Reference,
];

/// A name says what its field usually holds, so that most rules compile. `None` is any sort.
pub const FIELDS: [(&str, Option<Sort>); 10] = [
    ("a", Some(Sort::String)),
    ("b", Some(Sort::String)),
    ("m", Some(Sort::Integer)),
    ("n", Some(Sort::Integer)),
    ("list", Some(Sort::List)),
    ("map", Some(Sort::Map)),
    ("object", Some(Sort::Object)),
    ("ref", Some(Sort::Reference)),
    ("selector", Some(Sort::Selector)),
    ("x", None),
];

/// An object of the keywords that a schema of this sort may have, each with the values to choose from.
pub fn keywords(sort: Sort) -> Value {
    let mut all = own_keywords(sort);
    all["nullable"] = json!([true]);
    all["x-crdc-immutable"] = json!([
        true,
        {"forbid": ["set"]},
        {"forbid": ["unset", "change"]},
        {"forbid": ["change"]},
        {"action": "warn"},
    ]);
    if matches!(sort, Sort::List | Sort::Map) {
        let of_items = [json!({"forbid": ["add-item"]}), json!({"forbid": ["add-item", "remove-item"]})];
        all["x-crdc-immutable"].as_array_mut().unwrap().extend(of_items);
    }
    if sort != Sort::Any {
        all[RULES] = rules(sort).iter().chain(&["self == oldSelf"]).map(|rule| rule_list(rule)).collect();
    }
    all
}

fn rule_list(rule: &str) -> Value {
    if rule.contains("oldSelf.hasValue") {
        return json!([{"rule": rule, "optionalOldSelf": true}]);
    }
    json!([{"rule": rule}])
}

fn own_keywords(sort: Sort) -> Value {
    match sort {
        Sort::String => json!({
            "minLength": [0, 1, 2],
            "maxLength": [1, 2, 3, 30],
            "pattern": ["^a", "^[ab]*$", "^[a-z]+$", "^.?$"],
            "format": ["byte", "date-time", "duration", "ipv4", "uuid", "password", "k8s-short-name", "unknown"],
            "enum": [["a"], ["a", "b"], ["", "a", "ab"], ["1s", "1000ms"]],
            "default": ["a", "ab"],
            "anyOf": [[{"maxLength": 1}, {"pattern": "^a"}], [{"format": "ipv4"}, {"enum": ["a"]}]],
            "allOf": [[{"minLength": 1}, {"maxLength": 2}]],
            "oneOf": [[{"maxLength": 1}, {"pattern": "^a"}]],
            "not": [{"enum": [""]}, {"minLength": 3}],
            "x-crdc-reference": [{"to": []}, {"to": [], "allowEmpty": true}, {"to": [], "literal": "b"}],
        }),
        Sort::Integer => json!({
            "minimum": [-1, 0, 1, 0.5],
            "maximum": [1, 2, 3, 2.5, 3_000_000_000u32],
            "exclusiveMinimum": [true],
            "exclusiveMaximum": [true],
            "multipleOf": [1, 2, 4],
            "format": ["int32", "int64"],
            "enum": [[1], [1, 2], [0, 2, 4]],
            "default": [1, 2],
            "oneOf": [[{"minimum": 2}, {"maximum": 0}], [{"minimum": 3}, {"oneOf": [{"minimum": 2}, {"maximum": 2}]}]],
            "not": [{"enum": [0]}, {"multipleOf": 3}],
        }),
        Sort::Number => json!({
            "minimum": [0, 0.5, 1],
            "maximum": [1, 1.5, 2, 1e39],
            "exclusiveMinimum": [true],
            "exclusiveMaximum": [true],
            "multipleOf": [0.01, 0.1, 0.5, 1],
            "format": ["float", "double"],
            "enum": [[1], [1, 2], [0.5, 1.5]],
            "default": [1, 1.5],
        }),
        Sort::Boolean => json!({"enum": [[true], [true, false]], "default": [true, false]}),
        Sort::IntOrString => json!({
            "maximum": [2, 100],
            "maxLength": [1, 2],
            "pattern": ["^a"],
            "enum": [["a"], ["a", 1]],
            "default": [1, "a"],
            "not": [{"format": "ipv4"}],
        }),
        Sort::Any => json!({"minLength": [1], "maxItems": [1], "enum": [["a", [], {}]], "default": ["a"]}),
        Sort::List => json!({
            "minItems": [0, 1],
            "maxItems": [1, 2, 3],
            "default": [[], [{}]],
            "x-kubernetes-list-type": ["atomic", "set", "map"],
            "x-kubernetes-preserve-unknown-fields": [true],
            "anyOf": [[{"maxItems": 1}, {"items": {"maxLength": 1}}]],
        }),
        Sort::Map => json!({
            "minProperties": [1],
            "maxProperties": [1, 2],
            "required": [["a"]],
            "default": [{}],
            "additionalProperties": [true, false],
            "x-kubernetes-map-type": ["atomic", "granular"],
        }),
        Sort::Object => json!({
            "minProperties": [1],
            "maxProperties": [1, 2, 9],
            "required": [["a"], ["a", "b"], ["m"], ["list"], ["ref"]],
            "default": [{}, {"a": "a"}],
            "enum": [[{}, {"a": "a"}]],
            "anyOf": [[{"required": ["a"]}, {"required": ["b"]}], [{"properties": {"m": {"minimum": 1}}}]],
            "oneOf": [[{"required": ["a"]}, {"required": ["b"]}]],
            "not": [{"required": ["a", "b"]}, {"required": ["a", "ref"]}, {"required": ["x"]}],
            "x-kubernetes-map-type": ["atomic", "granular"],
            "x-kubernetes-preserve-unknown-fields": [true],
            "x-kubernetes-embedded-resource": [true],
            "x-crdc-exclusive": [
                [{"fields": ["a", "b"]}],
                [{"fields": ["a", "b"], "required": true}],
                [{"fields": ["a", "b"], "fixed": true}],
                [{"fields": ["a", "x"]}],
                [{"fields": ["a", "ref"]}],
                [{"fields": ["list", "map"], "required": true}],
            ],
        }),
        Sort::Selector => json!({"default": [{}]}),
        Sort::Reference => json!({
            "required": [["name"]],
            "default": [{}, {"name": "a"}],
            "x-kubernetes-preserve-unknown-fields": [true],
            "x-crdc-reference": [
                {"to": []},
                {"to": [{"kind": "a"}]},
                {"to": [{"kind": "a"}, {"kind": "b"}]},
                {"to": [{"kind": "*"}], "allowEmpty": true},
                {"to": [], "crossNamespace": false},
                {"to": [], "name": "kind", "key": "name"},
                {"to": [], "required": true},
                {"to": [], "literal": "a"},
                {"to": [], "literal": "a", "aliases": ["b"], "required": true},
                {"to": [], "literal": "a", "besideLiteral": true},
                {"to": [], "literal": "a", "besideLiteral": true, "required": true},
                {"to": [], "literal": "a", "selector": "selector"},
                {"to": [], "selector": "selector", "required": true, "optionalIf": {"name": "a"}},
            ],
        }),
    }
}

fn rules(sort: Sort) -> &'static [&'static str] {
    match sort {
        Sort::String => &[
            "self != ''",
            "self.size() <= 2",
            "self.size() * 2 <= 4",
            "self.startsWith('a')",
            "self in ['a', 'b']",
            "self.lowerAscii() == self",
            "self >= oldSelf",
            "oldSelf.hasValue() || self == 'a'",
        ],
        Sort::Integer => &[
            "self > 0",
            "self <= 2",
            "self % 2 == 0",
            "self + 1 <= 3",
            "self * self - 1 < 8",
            "self >= oldSelf",
            "oldSelf.hasValue() || self == 1",
        ],
        Sort::Number => &["self > 0.0", "self <= 1.5", "self == 1.0"],
        Sort::Boolean => &["self", "self || !oldSelf"],
        Sort::IntOrString => &["type(self) == int", "self != 1"],
        Sort::Any | Sort::Selector => &[],
        Sort::List => &[
            "self.size() <= 2",
            "self.all(item, item != '')",
            "self.exists(item, item == 'a')",
            "self.all(item, has(item.a))",
            "self[0] == 'a'",
            "self.size() == 0 || oldSelf.size() == 0 || self[0] == oldSelf[0]",
            "(self.size() > 0 ? self[0].size() : 0) + (self.size() > 1 ? self[1].size() : 0) <= 4",
        ],
        Sort::Map => {
            &["self.size() <= 2", "'a' in self", "self.all(key, key.size() == 1)", "self.all(key, self[key] != '')"]
        }
        Sort::Object => &[
            "has(self.a)",
            "has(self.a) || has(self.b)",
            "!has(self.a) || !has(self.b)",
            "!has(self.a) || !has(self.ref)",
            "has(self.a) || has(self.ref)",
            "!has(self.a) || !has(self.selector)",
            "has(self.a) != has(self.x)",
            "!has(self.a) || !has(self.b) || self.a < self.b",
            "!has(self.m) || !has(self.n) || self.m <= self.n",
            "!has(self.m) || !has(self.n) || self.m + self.n <= 4",
            "(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) <= 1",
            "self.?a.orValue('a') == 'a'",
            "has(self.a) == has(oldSelf.a)",
            "!has(self.a) || !has(oldSelf.a) || self.a == oldSelf.a",
            "oldSelf.hasValue() || !has(self.b)",
        ],
        Sort::Reference => &["has(self.name) || has(self.external)", "!has(self.external) || !has(self.name)"],
    }
}
