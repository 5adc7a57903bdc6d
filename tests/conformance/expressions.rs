//! Random well-typed CEL expressions, as the rules of a CRD. Each rule fails, and its message shows its value.

use serde_json::{Value, json};

use crate::random::Random;

const RULES: usize = 240;
const DEPTH: usize = 3;

/// For each type, by its letter: the forms that need no operands, and those that do.
/// In a form `$x` is an operand of type x, and `#x` one in which the variable `v`, an int, may be used.
const GRAMMAR: [(char, &[&str], &[&str]); 8] = [
    (
        'b',
        &["self.flag", "has(self.small)", "true", "false", "'a' in self.map"],
        &[
            "!$b",
            "($b || $b)",
            "($b && $b)",
            "($b ? $b : $b)",
            "($b == $b)",
            "($i < $i)",
            "($i != $i)",
            "($i >= $d)",
            "($u > $i)",
            "($s == $s)",
            "($s < $s)",
            "($l == $l)",
            "($i in $l)",
            "($i in [0, 7])",
            "($t <= $t)",
            "$s.startsWith($s)",
            "$s.contains($s)",
            "$s.matches('^[a-z]*$')",
            "$l.all(v, #b)",
            "$l.exists(v, #b)",
            "$l.exists_one(v, #b)",
            "$l.all(at, v, at > 1 || #b)",
            "$l.all(w, $l.exists(v, v > w || #b))",
            "$l.isSorted()",
            "sets.contains($l, $l)",
            "$o.hasValue()",
            "($o == $o)",
            "(self.either == $i)",
            "(self.either > $i)",
            "(self.set == $l)",
        ],
    ),
    (
        'i',
        &["self.small", "self.big", "self.map.a", "0", "1", "-3", "9223372036854775807"],
        &[
            "($i + $i)",
            "($i - $i)",
            "($i * $i)",
            "($i / $i)",
            "($i % $i)",
            "(-($i))",
            "($b ? $i : $i)",
            "size($s)",
            "$l.size()",
            "$l[$i]",
            "$l.sum()",
            "$l.min()",
            "$l.indexOf($i)",
            "$s.indexOf($s)",
            "$s.lastIndexOf($s, $i)",
            "int(self.real * $d)",
            "int(self.text + $s)",
            "$o.orValue($i)",
            "$o.value()",
            "self.map[$s]",
            "{'a': $i, ?'b': $o}[$s]",
            "$l.transformMap(at, v, #b, #i)[$i]",
            "size($l.transformMapEntry(at, v, {v: #i}))",
            "$t.getMinutes()",
        ],
    ),
    ('u', &["uint(self.small)", "2u", "18446744073709551615u"], &["($u + $u)", "($u - $u)", "($u * $u)", "($u % $u)"]),
    ('d', &["self.real", "0.0", "2.5", "1e300"], &["($d + $d)", "($d * $d)", "($d / $d)", "double($i)", "(-($d))"]),
    (
        's',
        &["self.text", "self.word", "''", "'a'", "'é1'"],
        &[
            "($s + $s)",
            "($b ? $s : $s)",
            "$s.upperAscii()",
            "$s.trim()",
            "$s.substring($i)",
            "$s.charAt($i)",
            "$s.replace('a', $s)",
            "$s.split($s).join('|')",
            "string($i)",
            "string($d)",
            "$s.find('[0-9]+')",
        ],
    ),
    (
        'l',
        &["self.list", "self.set", "[1, 2]"],
        &[
            "[$i, $i]",
            // As a bare argument of `format`, the server takes such a literal for a list of optionals.
            "([?$o, $i] + [0])",
            "($l + $l)",
            "($b ? $l : $l)",
            "$l.map(v, #i)",
            "$l.filter(v, #b)",
            "$l.map(v, #b, #i)",
            "$l.transformList(at, v, at + #i)",
        ],
    ),
    (
        'o',
        &["self.?small", "self.?map.?a"],
        &[
            "optional.of($i)",
            "optional.ofNonZeroValue($i)",
            "$l[?$i]",
            "$l.last()",
            "$o.or($o)",
            "$o.optMap(v, #i)",
            "$o.optFlatMap(v, #o)",
        ],
    ),
    ('t', &["self.wait", "duration('90s')"], &["($t + $t)", "($t - $t)", "($b ? $t : $t)"]),
];

fn expression(random: &mut Random, ty: char, depth: usize, has_variable: bool) -> String {
    let (_, leaves, forms) = GRAMMAR.iter().find(|(letter, ..)| *letter == ty).expect("a known type");
    if depth == 0 || depth < DEPTH && random.below(4) == 0 {
        return if ty == 'i' && has_variable && random.below(2) == 0 { "v" } else { random.pick(leaves) }.to_owned();
    }
    let (mut text, mut form) = (String::new(), random.pick(forms).chars().peekable());
    while let Some(character) = form.next() {
        match form.next_if(|next| matches!(character, '$' | '#') && next.is_ascii_lowercase()) {
            Some(operand) => {
                text += &format!("({})", expression(random, operand, depth - 1, has_variable || character == '#'));
            }
            None => text.push(character),
        }
    }
    text
}

pub fn crd(random: &mut Random) -> Value {
    let rule = |number| {
        let ty = *random.pick(&['b', 'b', 'b', 'i', 'i', 's', 's', 'l', 'u', 'd', 't']);
        let text = expression(random, ty, DEPTH, false);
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
