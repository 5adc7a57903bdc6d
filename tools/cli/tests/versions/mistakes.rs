//! What is wrong with a `Conversion`, and where.

use super::{conversion, crd};
use crate::repository::checkout::Repository;

const OLD: &str = "a: {type: string}, num: {type: integer}, all: {type: array, items: {type: object, properties: {x: {type: string}}}}";
const NEW: &str = "b: {type: string, enum: [p]}, num: {type: integer}, all: {type: array, items: {type: object, properties: {x: {type: string}}}}, \
                   o: {type: object, properties: {key: {type: string}}}";

fn check(specs: &[&str], conversion: &str, said: &[&str]) {
    Repository::new(&[("in/crd.yaml", &crd(specs)), ("in/c.yaml", conversion)]).crdc("check in").expect(1, said);
}

#[test]
fn each_mistake_in_an_entry_is_shown_at_its_place() {
    for (entry, place, said) in [
        ("{from: spec.aa, to: spec.b}", "7:10", "v1 has no `spec.aa`"),
        ("{from: spec.all.x, to: spec.b}", "7:10", "write `[*]`"),
        ("{from: metadata.name, to: spec.b}", "7:10", "`metadata` is the same in every version"),
        ("{from: spec.num, to: spec.b}", "7:3", "`spec.num` is an integer in v1, and `spec.b` is a string in v2"),
        ("{from: 'spec.all[*].x', to: spec.b}", "7:3", "a field cannot leave its item"),
        ("{from: spec.a, to: spec.b, as: seconds}", "7:3", "needs a string and an integer"),
        ("{from: spec.a, to: spec.b, as: lists}", "7:34", "must be one of list, seconds, entries"),
        ("{from: spec.a, to: spec.b, values: {x: q}}", "7:42", "`spec.b` cannot be \"q\""),
        ("{from: spec.a, to: spec.b, up: self.size()}", "7:34", "the result must be a string, not int"),
        ("{from: spec.a, to: spec.b, up: self + slef}", "7:41", "did you mean `self`"),
        ("{from: spec.a, to: spec.o, up: \"{'kye': self}\"}", "7:35", "the result has no field `kye`"),
        ("{from: spec.a, to: spec.b, up: self, as: list}", "7:3", "only one of"),
        ("{from: spec.a, up: self}", "7:3", "with `from` alone only `down`"),
        ("{from: spec.a, to: spec.b, hook: 'a(); b'}", "7:36", "path of a Rust module"),
        ("{from: '**.a', to: spec.b}", "7:3", "`**` must start both"),
        ("{form: spec.a}", "7:4", "did you mean `from`"),
    ] {
        check(&[OLD, NEW], &conversion(&[entry]), &[&format!("c.yaml:{place}: error"), said]);
    }
    let whole = ["{from: spec.a, to: spec.b}", "{to: spec.o}", "{from: '**.nowhere'}"];
    check(&[OLD, NEW], &conversion(&whole), &["c.yaml:9:3: error", "matches no field"]);
}

#[test]
fn a_field_that_nothing_accounts_for_is_an_error() {
    let said =
        ["crd.yaml:9:", "`spec.a` of v1", "{from: \"spec.a\"}", "crd.yaml:10:", "`spec.b` of v2", "`spec.o` of v2"];
    check(&[OLD, NEW], &conversion(&[]), &said);
    check(&["a: {type: string}", "a: {type: boolean}"], &conversion(&[]), &["a string in v1", "a boolean in v2"]);
}

#[test]
fn the_documents_join_all_versions_in_one_way() {
    let first = conversion(&[]);
    check(&[OLD; 3], &first, &["nothing converts between v1 and v3"]);
    check(&[OLD; 2], &first.replace("to: v2", "to: v3"), &["c.yaml:5:5", "has no version `v3`"]);
    check(&[OLD; 2], &first.replace("boxes", "boxs"), &["c.yaml:3:6", "did you mean `boxes.example.com`"]);
    let back = first.replace("from: v1\nto: v2", "from: v2\nto: v1");
    check(&[OLD; 2], &format!("{first}---\n{back}"), &["v2 and v1 of `boxes.example.com` are joined already"]);
    let without = crd(&[OLD; 2]).replace("  versions:", "  conversion: {strategy: None}\n  versions:");
    Repository::new(&[("in/crd.yaml", &without), ("in/c.yaml", &first)])
        .crdc("check in")
        .expect(1, &["must be `Webhook`"]);
}
