//! How Go holds and writes each field, which OpenAPI does not say.
//!
//! A line of the table has a struct's name, a tab, and its fields, such as `*!selector=2`. A `*` marks a pointer, and a
//! `!` a field that is written even when it is empty. The number is protobuf's; in an embedded struct it has two parts.

use std::collections::HashMap;

use super::form::Form;

const TABLE: &str = include_str!("data/fields.tsv");

#[derive(Clone, Copy)]
pub(super) struct GoField {
    /// Its zero value differs from none.
    pub is_pointer: bool,
    pub is_always_written: bool,
    /// Such as `2`, or `2.1`.
    pub numbers: &'static str,
}

impl GoField {
    /// For a field of another release, or of an API that only some clusters have.
    pub fn usual(form: &Form) -> Self {
        Self { is_pointer: !form.is_text(), is_always_written: false, numbers: "" }
    }
}

/// By the names of the struct and the field.
pub(super) fn read() -> HashMap<(&'static str, &'static str), GoField> {
    let mut all = HashMap::new();
    for (owner, fields) in TABLE.lines().filter_map(|line| line.split_once('\t')) {
        for (marked, numbers) in fields.split(' ').filter_map(|field| field.split_once('=')) {
            let field = GoField { is_pointer: marked.contains('*'), is_always_written: marked.contains('!'), numbers };
            all.insert((owner, marked.trim_start_matches(['*', '!'])), field);
        }
    }
    all
}
