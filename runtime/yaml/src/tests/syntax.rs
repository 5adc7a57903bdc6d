//! YAML documents, each with what kubectl 1.34 makes of it.

use super::{assert_reads, read};

const BLOCKS: &[(&str, &str)] = &[
    ("a: 1\nb:\n  c: x y\n  d:\n  - 1\n  - e: f\n    g: h\n", r#"{"a":1,"b":{"c":"x y","d":[1,{"e":"f","g":"h"}]}}"#),
    ("a:\n- - 1\n  - 2\n-\n-\n  b:\n", r#"{"a":[[1,2],null,{"b":null}]}"#),
    ("? a\n: - 1\n? |\n  b\n: c: 2\n? d\n", r#"{"a":[1],"b\n":{"c":2},"d":null}"#),
    ("a:\t1\t# note\nb : x#y\n", r#"{"a":1,"b":"x#y"}"#),
    ("a: 1\r\nb: |\r\n  p\r\n  q\r\n", r#"{"a":1,"b":"p\nq\n"}"#),
    ("a: 1\rb: 2\u{85}c: 3\n", r#"{"a":1,"b":2,"c":3}"#),
    ("a:\n|\n text\n", r#"{"a":"text\n"}"#),
    ("a: x\n \t\nb: 2\n", r#"{"a":"x","b":2}"#),
    ("a: 1\na: 2\n", r#"{"a":2}"#),
];

const FLOW: &[(&str, &str)] = &[
    (
        "a: [b, c: d, {e: f, g}, ? h : i, \"j\":k, [],]\n",
        r#"{"a":["b",{"c":"d"},{"e":"f","g":null},{"h":"i"},{"j":"k"},[]]}"#,
    ),
    ("a:\n  b: [1,\n2, # note\n\t3]\n", r#"{"a":{"b":[1,2,3]}}"#),
    ("a: {b:c, d: , e: http://x/y}\n", r#"{"a":{"b:c":null,"d":null,"e":"http://x/y"}}"#),
    ("a: [p\n  q, -, -1]\n", r#"{"a":["p q","-",-1]}"#),
];

const STRINGS: &[(&str, &str)] = &[
    ("a: p\n  q\n\n  - r\nb: -x :y ?z\n", r#"{"a":"p q\n- r","b":"-x :y ?z"}"#),
    ("a: 'it''s\n\n  so '\nb: \"x\"#c\n", r#"{"a":"it's\nso ","b":"x"}"#),
    ("a:\n  b: \"p  \nq\\\n   r\\ \n s\"\n", r#"{"a":{"b":"p qr  s"}}"#),
    ("a: \"\\0\\a\\e\\t\\x41\\u00e9\\U0001F600\\\"\\\\\"\n", r#"{"a":"\u0000\u0007\u001b\tAé😀\"\\"}"#),
    ("a: |\n  p\n   q\n\n  # r\n\nb: |-\n  s\n\nc: |+\n  t\n\n", r#"{"a":"p\n q\n\n# r\n","b":"s","c":"t\n\n"}"#),
    ("a: >\n\n  p\n  q\n\n  r\n   s\n  t\n", r#"{"a":"\np q\nr\n s\nt\n"}"#),
    ("a: |2- # note\n    p\nb: >\nc: |\n  q\n  \tr\n", r#"{"a":"  p","b":"","c":"q\n\tr\n"}"#),
    ("a: |\n  no final break", r#"{"a":"no final break\n"}"#),
];

const TYPES: &[(&str, &str)] = &[
    (
        "a: [y, Yes, ON, n, NO, off, yEs, ~, Null, nULL]\n",
        r#"{"a":[true,true,true,false,false,false,"yEs",null,null,"nULL"]}"#,
    ),
    ("a: [0644, 0o17, 0x1F, -0b11, 1_000, +1, 089, 0x]\n", r#"{"a":[420,15,31,-3,1000,1,89,"0x"]}"#),
    ("a: [1e3, 1000.0, -0.0, .5, 1., 1_0.2_5, ._5, 1e999]\n", r#"{"a":[1000,1000,0,0.5,1,10.25,"._5","1e999"]}"#),
    ("a: [9223372036854775807, 1.2345678901234567e18]\n", r#"{"a":[9223372036854775807,1234567890123456800]}"#),
    ("a: [2001-01-02, 12:30:45, =, 1.2.3, inf, <<]\n", r#"{"a":["2001-01-02","12:30:45","=","1.2.3","inf","<<"]}"#),
    (
        "y: a\n0x10: b\n1.50: c\n1e6: d\n.inf: e\n'n': f\n",
        r#"{".inf":"e","1.5":"c","16":"b","1e+06":"d","n":"f","true":"a"}"#,
    ),
    ("a: !!str 1\nb: !!int '2'\nc: !!float 3\nd: !x 4\ne: ! 5\n", r#"{"a":"1","b":2,"c":3,"d":"4","e":"5"}"#),
    ("a: !!binary aGk=\nb: !!null\nc: !!str\nd: !!set {e}\n", r#"{"a":"hi","b":null,"c":"","d":{"e":null}}"#),
    ("a: !<tag:yaml.org,2002:bool> 'on'\nb: !!timestamp 2024-2-29\n", r#"{"a":true,"b":"2024-2-29"}"#),
];

const ALIASES: &[(&str, &str)] = &[
    ("a: &p 1\nb: *p\nc: &p [2]\nd: *p\n", r#"{"a":1,"b":1,"c":[2],"d":[2]}"#),
    ("a: &p [&p 1, *p]\nb: *p\n", r#"{"a":[1,1],"b":1}"#),
    ("a: &p\n  &q b: c\nd: *p\n*q : e\n", r#"{"a":{"b":"c"},"b":"e","d":{"b":"c"}}"#),
    ("a: &p {b: 1, c: 1}\nd: {b: 2, <<: *p, c: 2}\n", r#"{"a":{"b":1,"c":1},"d":{"b":1,"c":2}}"#),
    ("a: &p {b: 1}\nc:\n  <<: [*p, {b: 2, d: 2}]\n", r#"{"a":{"b":1},"c":{"b":1,"d":2}}"#),
    ("a: {<<: &p {b: 1}, b: 2}\nc: *p\n", r#"{"a":{"b":2},"c":{"b":1}}"#),
    ("a: {'<<': 1}\nb: {!!merge '<<': {c: 2}}\n", r#"{"a":{"<<":1},"b":{"c":2}}"#),
];

pub(super) const ACCEPTED: [&[(&str, &str)]; 5] = [BLOCKS, FLOW, STRINGS, TYPES, ALIASES];

/// With the offset and a part of the message.
const REFUSED: &[(&str, usize, &str)] = &[
    ("a: b: c\n", 4, "quote a value"),
    ("a: 1\n  b: 2\n", 8, "check the indentation"),
    ("a:\n    b: 1\n  c: 2\n", 14, "bad indentation"),
    ("a: 1\nb\n", 5, "expected `: `"),
    ("a: 1\n- b\n", 5, "found a list item"),
    ("a: - b\n", 3, "new line"),
    ("a:\n\tb: 1\n", 3, "tab"),
    ("a: 1\n\tb: 2\n", 5, "tab"),
    ("a:\n-\tb\n", 4, "tab"),
    ("a: {{ .Values.a }}\n", 4, "Helm"),
    ("a: 1\n{{- if .b }}\n", 5, "Helm"),
    ("a: [1, 2\n", 3, "no closing `]`"),
    ("a: {b: 1]\n", 8, "`,` or `}`"),
    ("a: [1,,2]\n", 6, "expected a value"),
    ("a: 'b\n", 3, "no closing `'`"),
    ("a: \"b\" c\n", 7, "end of the line"),
    ("a: \"\\/\"\n", 4, "unknown escape"),
    ("a: \"\\ud83d\"\n", 4, "surrogate"),
    ("a: \"\\x4\"\n", 4, "2 hexadecimal"),
    ("a: | b\n", 5, "next line"),
    ("a: @b\n", 3, "quotes"),
    ("a: *.example\n", 3, "quote the value"),
    ("a: *p\n", 3, "no anchor"),
    ("a: &p [*p]\n", 7, "inside"),
    ("a: &p [{}]\n<<: *p\n", 15, "`<<` takes"),
    ("<<: 1\n", 4, "`<<` takes"),
    ("a: .inf\n", 3, "infinity"),
    ("~: 1\n", 0, "null"),
    ("? [a]\n: 1\n", 0, "list or a mapping"),
    ("a: !!int b\n", 9, "an integer"),
    ("a: !!binary a\n", 12, "base64"),
    ("a: !!timestamp 2023-2-29\n", 15, "timestamp"),
    ("a: !e!b c\n", 3, "handle"),
    ("a: \u{1b}\n", 3, "U+001B"),
    ("a: 1\n%b\n", 5, "directive"),
];

#[test]
fn accepted() {
    for (text, expected) in ACCEPTED.concat() {
        assert_reads(text, &format!("[{expected}]"));
    }
}

#[test]
fn refused() {
    for &(text, offset, message) in REFUSED {
        let error = read(text).expect_err(text);
        assert!(error.offset == offset && error.message.contains(message), "{text:?}: {error}");
    }
}
