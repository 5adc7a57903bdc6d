//! The fields of k8s-openapi's structs, read from the table beside this file.

use std::collections::HashMap;
use std::sync::LazyLock;

pub(super) struct Struct {
    pub module: &'static str,
    pub fields: Vec<Field>,
}

pub(super) struct Field {
    pub key: &'static str,
    /// Written even when it was never set.
    pub required: bool,
    /// A name, `[item]` or `{value}`.
    pub ty: &'static str,
}

pub(super) static STRUCTS: LazyLock<HashMap<&str, Struct>> = LazyLock::new(|| {
    let lines = include_str!("structs.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(read_struct).collect()
});

fn read_struct(line: &'static str) -> Option<(&'static str, Struct)> {
    let mut words = line.split(' ');
    let name = words.next()?;
    let module = words.next()?;
    Some((name, Struct { module, fields: words.filter_map(read_field).collect() }))
}

fn read_field(word: &'static str) -> Option<Field> {
    let (key, ty) = word.split_once(':')?;
    Some(Field { key: key.trim_end_matches('!'), required: key.ends_with('!'), ty })
}
