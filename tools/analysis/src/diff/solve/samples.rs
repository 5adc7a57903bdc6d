//! Values to try where nothing says which would do.

use crdc_codegen::model::{Constant, Typed};
use crdc_codegen::tree::{Tree, Value};

use crate::diff::logic::values::{text, tree};
use crate::diff::logic::{Constraint, Ground, Key, Path, parts};
use crate::diff::side::Side;

/// Something for each of CEL's libraries to accept, and to refuse.
const TEXTS: [&str; 28] = [
    "",
    "example",
    "Example",
    "a b",
    "a/b",
    "a@b",
    "a:b",
    "a,b",
    "example.com",
    "0",
    "1",
    "-1",
    "100000",
    "0s",
    "1s",
    "1000h",
    "1Gi",
    "50%",
    "1.2.3",
    "192.0.2.1",
    "192.0.2.0/24",
    "2001:db8::1",
    "2001:db8::/32",
    "http://example.com",
    "https://example.com",
    "ftp://example.com:21/a",
    "1990-01-01T00:00:00Z",
    "2090-01-01T00:00:00Z",
];
const LONGEST_BY_HINT: i64 = 5_000;

pub(super) fn common() -> impl Iterator<Item = Tree> {
    let numbers = [-1, 0, 1, 2, 3, 10, 1000].map(Value::Int).into_iter().chain([Value::Float(0.5)]);
    TEXTS.map(text).into_iter().chain(numbers.chain([true, false].map(Value::Bool)).map(tree))
}

/// Values that may matter to a constraint that `side` has at `path`.
pub(super) fn hints_for(side: &Side<'_>, path: &Path, constraint: &Constraint) -> Vec<Tree> {
    match (&constraint.source, side.root().at(path)) {
        (Ground::Rule(position), Some(site)) => hints(&site.rule(*position).test.typed),
        _ => Vec::new(),
    }
}

/// The constants and names in a rule, and values near them.
fn hints(expression: &Typed) -> Vec<Tree> {
    let mut all = Vec::new();
    let mut open = vec![expression];
    while let Some(expression) = open.pop() {
        match expression {
            Typed::Constant(constant) => add_near(constant, &mut all),
            Typed::Select(selection) | Typed::Has(selection) => all.push(text(&selection.name)),
            _ => {}
        }
        open.extend(parts(expression));
    }
    all
}

fn add_near(constant: &Constant, all: &mut Vec<Tree>) {
    match constant {
        Constant::Int(int) => {
            for near in [int.saturating_sub(1), *int, int.saturating_add(1)] {
                all.extend([tree(Value::Int(near)), text(near.to_string())]);
                if (0..LONGEST_BY_HINT).contains(&near) {
                    all.push(text("a".repeat(near as usize)));
                }
            }
        }
        Constant::Double(double) => {
            let near = [double.0 - 0.5, double.0, double.0 + 0.5].into_iter().filter(|near| near.is_finite());
            all.extend(near.map(|near| tree(Value::Float(near))));
        }
        Constant::Duration(nanos) => {
            const SECOND: i64 = 1_000_000_000;
            let (unit, name) = if nanos % SECOND == 0 { (SECOND, "s") } else { (SECOND / 1000, "ms") };
            all.extend([-1, 0, 1].map(|offset| text(format!("{}{name}", nanos / unit + offset))));
        }
        Constant::String(part) => {
            let around =
                [part.clone(), format!("{part}a"), format!("a{part}"), format!("a{part}a"), part.to_uppercase()];
            all.extend(around.map(text));
        }
        Constant::List(items) => items.iter().for_each(|item| add_near(item, all)),
        _ => {}
    }
}

/// A key for the entry of a map at this position.
pub(super) fn key(position: usize) -> String {
    if position == 0 { "key".to_owned() } else { format!("key{}", position + 1) }
}

/// Variants of a value in the later items of a list, which often must differ from the first.
pub(super) fn for_position(value: &Tree, path: &Path) -> impl Iterator<Item = Tree> + use<> {
    let position =
        path.keys.iter().rev().find_map(|key| if let Key::At(position) = key { Some(*position) } else { None });
    let variants = match (&value.value, position) {
        (_, None | Some(0)) => Vec::new(),
        (Value::Int(int), Some(position)) => vec![tree(Value::Int(int.saturating_add(position as i64)))],
        (Value::String(first), Some(position)) => {
            let number = (position + 1).to_string();
            let letters: String = number.bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
            [format!("{first}{number}"), format!("{first}{letters}"), format!("{letters}{first}")].map(text).into()
        }
        _ => Vec::new(),
    };
    variants.into_iter()
}
