//! What each kind of entry does, and that nothing is lost on the way.

use crdc_core::tooling::{Audience, KEPT_ANNOTATION, Versions};
use crdc_document::Document;
use crdc_testkit::Random;
use serde_json::{Value, json};

use super::{QUEUE, conversion, crd};

const TEXT: &str = "{type: string}";

struct Converter(&'static Versions);

impl Converter {
    fn of(yaml: &str) -> Self {
        let empty = tempfile::tempdir().unwrap();
        let linked = crdc::Config::new(empty.path()).input_text("a.yaml", yaml).link();
        let validator = linked.unwrap_or_else(|error| panic!("{error}")).validator;
        Self(validator.kinds().next().unwrap().versions().unwrap())
    }

    /// `$` stands for the schema of a string.
    fn new(old: &str, new: &str, entries: &[&str]) -> Self {
        Self::of(&format!("{}---\n{}", crd(&[old, new]).replace('$', TEXT), conversion(entries)))
    }

    fn object(&self, version: usize, spec: Value) -> Value {
        json!({"apiVersion": self.0.all[version].api_version, "kind": "Box", "metadata": {"name": "a"}, "spec": spec})
    }

    fn convert(&self, object: &Value, version: usize, audience: Audience) -> Value {
        let mut doc = Document::new();
        let object = doc.parse_json_str(&object.to_string()).unwrap();
        let converted = self.0.convert(&mut doc, object, self.0.all[version].api_version, audience).unwrap();
        serde_json::from_str(&doc.node(converted).to_json()).unwrap()
    }

    /// The object in the other version, from which it must come back whole.
    fn across(&self, from: usize, spec: Value) -> Value {
        let object = self.object(from, spec);
        let converted = self.convert(&object, 1 - from, Audience::Server);
        assert_eq!(self.convert(&converted, from, Audience::Server), object);
        converted
    }

    /// Each spec becomes the other, and neither needs the annotation.
    fn pairs(&self, old: Value, new: Value) {
        assert_eq!(self.across(0, old.clone()), self.object(1, new.clone()));
        assert_eq!(self.across(1, new), self.object(0, old));
    }

    /// The spec that comes back, if the one in the other version is replaced by `edit`.
    fn after_edit(&self, from: usize, spec: Value, edit: Value) -> Value {
        let mut converted = self.across(from, spec);
        converted["spec"] = edit;
        self.convert(&converted, from, Audience::Server)["spec"].take()
    }
}

fn object(properties: &str) -> String {
    format!("{{type: object, properties: {{{properties}}}}}")
}

fn list(properties: &str, keys: &str) -> String {
    let list_type = format!("x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [{keys}],");
    let items = format!("{{type: object, required: [{keys}], properties: {{{properties}}}}}");
    format!("{{type: array, {} items: {items}}}", if keys.is_empty() { "" } else { &list_type })
}

#[test]
fn fields_move_swap_and_take_what_is_below_them() {
    let old = format!("a: $, b: $, db: {}", object("host: $, login: $, zone: $"));
    let new = format!("a: $, b: $, zone: $, store: {}", object(&format!("sql: {}", object("host: $, user: $"))));
    let converter = Converter::new(
        &old,
        &new,
        &[
            "{from: spec.a, to: spec.b}",
            "{from: spec.b, to: spec.a}",
            "{from: spec.db, to: spec.store.sql}",
            "{from: spec.db.login, to: spec.store.sql.user}",
            "{from: spec.db.zone, to: spec.zone}",
        ],
    );
    converter.pairs(json!({"a": "1", "b": "2"}), json!({"a": "2", "b": "1"}));
    converter.pairs(json!({"db": {"host": "h", "login": "l"}}), json!({"store": {"sql": {"host": "h", "user": "l"}}}));
    assert_eq!(converter.across(0, json!({"db": {"zone": "z"}}))["spec"], json!({"zone": "z"}));
    converter.pairs(json!({"db": {}}), json!({"store": {"sql": {}}}));
}

#[test]
fn each_codec_works_with_its_types_on_either_side() {
    let map = format!("{{type: object, additionalProperties: {}}}", object("size: $"));
    let old = format!(
        "wait: {{type: integer}}, hosts: {{type: array, items: $}}, disks: {}, level: {{type: integer}}",
        list("name: $, size: $", "name")
    );
    let converter = Converter::new(
        &old,
        &format!("wait: $, host: $, disks: {map}, level: $"),
        &[
            "{from: spec.wait, to: spec.wait, as: seconds}",
            "{from: spec.hosts, to: spec.host, as: list}",
            "{from: spec.disks, to: spec.disks, as: entries, key: name}",
            "{from: spec.level, to: spec.level, values: {1: low, 2: high}}",
        ],
    );
    for (seconds, text) in [(0, "0s"), (-61, "-1m1s"), (3600, "1h0m0s"), (90_061, "25h1m1s")] {
        converter.pairs(json!({"wait": seconds}), json!({"wait": text}));
    }
    let disks = json!([{"name": "a", "size": "1"}, {"name": "b"}]);
    converter.pairs(
        json!({"hosts": ["a"], "disks": disks, "level": 2}),
        json!({"host": "a", "disks": {"a": {"size": "1"}, "b": {}}, "level": "high"}),
    );
    assert_eq!(converter.across(0, json!({"wait": i64::MAX, "hosts": [], "level": 3}))["spec"], json!({}));
    assert_eq!(converter.across(1, json!({"wait": "-1900ms"}))["spec"], json!({"wait": -1}));
}

#[test]
fn one_entry_serves_every_place_where_its_shape_recurs() {
    let [old, new] = ["ttl: $, gone: $", "ttlSeconds: {type: integer}"];
    let converter = Converter::new(
        &format!("{old}, all: {}, kept: {}", list(old, ""), object("gone: $")),
        &format!("{new}, each: {}, kept: {}", list(new, ""), object("gone: $")),
        &["{from: '**.ttl', to: '**.ttlSeconds', as: seconds}", "{from: '**.gone'}", "{from: spec.all, to: spec.each}"],
    );
    let kept = json!({"gone": "here"});
    converter.pairs(
        json!({"ttl": "1s", "all": [{"ttl": "2s"}], "kept": kept}),
        json!({"ttlSeconds": 1, "each": [{"ttlSeconds": 2}], "kept": kept}),
    );
}

#[test]
fn an_expression_may_read_the_object_around_its_field_and_an_earlier_entry_wins() {
    let converter = Converter::new(
        "host: $, port: {type: integer}, url: $",
        "url: $",
        &[
            "{from: spec.url, to: spec.url}",
            "{to: spec.url, up: \"self.host + ':' + string(self.port)\"}",
            "{from: spec.host}",
            "{from: spec.port}",
        ],
    );
    assert_eq!(converter.across(0, json!({"host": "a", "port": 1}))["spec"], json!({"url": "a:1"}));
    assert_eq!(converter.across(0, json!({"host": "a", "port": 1, "url": "b"}))["spec"], json!({"url": "b"}));
    assert_eq!(converter.across(0, json!({"host": "a"}))["spec"], json!({}));
}

#[test]
fn a_kept_value_stays_with_its_item() {
    let users = json!({"users": [{"name": "x", "role": "admin"}, {"name": "y", "role": "reader", "note": "n"}]});
    let back = |keys: [&str; 2], edit: Value| {
        let old = format!("users: {}", list("name: $, note: $, role: $", keys[0]));
        let new = format!("users: {}", list("name: $, note: $", keys[1]));
        Converter::new(&old, &new, &["{from: 'spec.users[*].role'}"]).after_edit(
            0,
            users.clone(),
            json!({"users": edit}),
        )["users"]
            .take()
    };
    let edit = json!([{"name": "z"}, {"name": "y"}, {"name": "x"}]);
    for keys in [["name", "name"], ["name", ""], ["", "name"], ["", ""]] {
        assert_eq!(
            back(keys, edit.clone()),
            json!([{"name": "z"}, {"name": "y", "role": "reader"}, {"name": "x", "role": "admin"}])
        );
    }
}

#[test]
fn without_keys_an_item_is_known_by_what_only_it_has() {
    let old = format!("hosts: {}", list("host: $, port: $, path: $, token: $", ""));
    let new = format!("hosts: {}", list("host: $, port: $, path: $", ""));
    let converter = Converter::new(&old, &new, &["{from: 'spec.hosts[*].token'}"]);
    let hosts = json!({"hosts": [{"host": "a", "port": "1", "token": "t"}, {"host": "b", "port": "1"}]});
    let tokens = |edit: Value| {
        let back = converter.after_edit(0, hosts.clone(), json!({"hosts": edit}));
        Value::from_iter(back["hosts"].as_array().unwrap().iter().map(|host| host["token"].clone()))
    };
    assert_eq!(
        tokens(json!([{"host": "b", "port": "1"}, {"host": "a", "port": "2", "path": "/"}])),
        json!([null, "t"])
    );
    assert_eq!(tokens(json!([{"host": "b", "port": "1"}])), json!([null]));
    assert_eq!(tokens(json!([{"host": "c", "port": "1"}, {"host": "b", "port": "1"}])), json!([null, null]));
    assert_eq!(tokens(json!([{"host": "a", "port": "2"}, {"host": "a", "port": "1"}])), json!([null, "t"]));
}

#[test]
fn the_fields_of_a_newer_crd_come_back_to_a_server_but_a_typo_does_not() {
    let converter = Converter::of(QUEUE);
    let newer = converter.object(1, json!({"quota": 1, "storage": {"class": "a", "zone": "b"}}));
    converter.across(1, newer["spec"].clone());
    let manifest = converter.convert(&newer, 0, Audience::Author);
    assert_eq!(converter.convert(&manifest, 1, Audience::Server)["spec"], json!({"storage": {"class": "a"}}));
}

#[test]
fn a_kept_value_outlives_an_edit_beside_it_but_not_its_parent() {
    let converter = Converter::new(
        &format!("size: $, backup: {}", object("hour: $")),
        &format!("disk: {}, backup: {}", object("size: $, class: $"), object("hour: $, copies: $")),
        &["{from: spec.size, to: spec.disk.size}", "{to: spec.disk.class}", "{to: spec.backup.copies}"],
    );
    let new = json!({"disk": {"class": "fast"}, "backup": {"copies": "2"}});
    assert_eq!(converter.after_edit(1, new, json!({"size": "1"})), json!({"disk": {"size": "1", "class": "fast"}}));
}

#[test]
fn a_default_is_no_edit() {
    let converter = Converter::new(
        &format!("wait: $, steps: {}", list("run: $, old: $, tries: {type: integer}", "")),
        &format!(
            "wait: {{type: integer, default: 5}}, steps: {}",
            list("run: $, tries: {type: integer, default: 1}", "")
        ),
        &["{from: spec.wait, to: spec.wait, as: seconds}", "{from: 'spec.steps[*].old'}"],
    );
    let old = json!({"wait": "soon", "steps": [{"run": "a", "old": "x"}]});
    let back = converter.after_edit(0, old, json!({"wait": 5, "steps": [{"run": "a", "tries": 1}]}));
    assert_eq!(back, json!({"wait": "soon", "steps": [{"run": "a", "old": "x", "tries": 1}]}));
}

#[test]
fn free_form_values_pass_or_are_kept() {
    let open = "{type: object, x-kubernetes-preserve-unknown-fields: true}";
    let converter = Converter::new(&format!("extra: {open}"), &format!("extra: {}", object("size: $")), &[]);
    assert_eq!(
        converter.across(0, json!({"extra": {"size": "1", "more": [{}]}}))["spec"],
        json!({"extra": {"size": "1"}})
    );
    assert_eq!(converter.across(0, json!({"extra": {"size": 1}}))["spec"], json!({"extra": {}}));
}

/// Clusters hold this text, so it must open for good.
const FORMAT_1: &str = concat!(
    r#"{"format":1,"sum":"d89e7bf74b031207","kept":{"v1":[{"spec":{"topics":["2b288c997252f102",["a","b"]],"encr"#,
    r#"yption":[null,"AES256"],"settings":{"order":["d4311617d7cfbba5","d4272417d7c77eea"],"by":["name"]},"consu"#,
    r#"mers":{"d47c1617d80fa71f":{"weight":[null,2]},"by":["name"]}}}]}}"#,
);

fn queue_keeping(text: &str) -> Value {
    let spec = json!({"topic": "a", "settings": {"a": "1", "b": "2"}, "consumers": [{"id": "x"}]});
    let metadata = json!({"annotations": {KEPT_ANNOTATION: text}});
    json!({"apiVersion": "messaging.example.com/v1alpha1", "kind": "Queue", "metadata": metadata, "spec": spec})
}

#[test]
fn the_first_format_of_the_annotation_opens() {
    let settings = json!([{"name": "b", "value": "2"}, {"name": "a", "value": "1"}]);
    let spec = json!({"topics": ["a", "b"], "encryption": "AES256", "settings": settings, "consumers": [{"name": "x", "weight": 2}]});
    assert_eq!(Converter::of(QUEUE).convert(&queue_keeping(FORMAT_1), 1, Audience::Server)["spec"], spec);
}

#[test]
fn a_damaged_annotation_gives_nothing_and_stays() {
    let converter = Converter::of(QUEUE);
    let edited = FORMAT_1.replace("AES256", "AES128");
    for text in ["", "{}", &edited, &FORMAT_1[..60], &FORMAT_1.replace(r#""format":1"#, r#""format":2"#)] {
        let converted = converter.convert(&queue_keeping(text), 1, Audience::Server);
        assert_eq!(
            [&converted["spec"]["encryption"], &converted["metadata"]["annotations"][KEPT_ANNOTATION]],
            [&Value::Null, &text.into()]
        );
    }
}

/// Any JSON, with names that the schemas have somewhere.
fn any_value(random: &mut Random, depth: usize) -> Value {
    const NAMES: [&str; 18] = [
        "topic",
        "topics",
        "size",
        "storage",
        "class",
        "retention",
        "retentionSeconds",
        "order",
        "ordering",
        "paused",
        "delivering",
        "settings",
        "consumers",
        "id",
        "name",
        "value",
        "weight",
        "stray",
    ];
    match random.below(if depth == 0 { 1 } else { 4 }) {
        0 => random
            .pick(&[json!("90s"), json!("fifo"), json!("None"), json!(""), json!(7), json!(1.5), json!(true)])
            .clone(),
        1 => (0..random.below(4)).map(|_| any_value(random, depth - 1)).collect(),
        _ => (0..random.below(9)).map(|_| (*random.pick(&NAMES), any_value(random, depth - 1))).collect(),
    }
}

#[test]
fn any_object_comes_back_to_its_author() {
    let converter = Converter::of(QUEUE);
    let random = &mut Random(1);
    for round in 0..Random::rounds(3000) {
        let object = converter.object(round % 2, any_value(random, 4));
        let converted = converter.convert(&object, 1 - round % 2, Audience::Author);
        assert_eq!(converter.convert(&converted, round % 2, Audience::Author), object);
    }
}
