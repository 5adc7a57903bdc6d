//! The runtime's shapes for the structs, which merging a manifest and suggesting a field's name go by.

use crdc_core::leak;
use crdc_core::support::{ANY, BOOLEAN, INT_OR_STRING, INTEGER, NUMBER, Optional, PatchRule, STRING, Shape};
use crdc_document::key_hash;

use super::form::{Form, StructId};
use super::table::MergingRow;
use super::types::{Field, Types};

/// Below this many structs, which only the schema of a CRD reaches, a value is merged as if it had no shape.
const DEEPEST: usize = 64;

/// One for each struct.
pub(super) fn link(types: &Types) -> Vec<&'static Shape> {
    let mut linker = Linker { types, shapes: vec![None; types.structs.len()] };
    (0..types.structs.len()).map(|id| linker.of_struct(id, 0)).collect()
}

struct Linker<'a> {
    types: &'a Types,
    shapes: Vec<Option<&'static Shape>>,
}

impl Linker<'_> {
    fn of_struct(&mut self, id: StructId, depth: usize) -> &'static Shape {
        if let Some(shape) = self.shapes[id] {
            return shape;
        }
        // Shapes cannot refer to themselves, so a struct that holds itself finds this.
        self.shapes[id] = Some(&ANY);
        let own = &self.types.structs[id];
        let fields = leak::slice(own.fields.iter().map(|field| (field.name, self.of_field(field, depth), Optional)));
        let hashes = leak::slice(own.fields.chunks(8).map(hash_word));
        let shape = leak::value(Shape { fields, hashes, atomic: own.is_atomic, ..Shape::OBJECT });
        self.shapes[id] = Some(shape);
        shape
    }

    fn of_field(&mut self, field: &Field, depth: usize) -> &'static Shape {
        let plain = self.of_form(&field.form, depth);
        // The key of a list's item may be left to its default, or to its zero value.
        let is_key_like = matches!(field.form, Form::Text | Form::Enum(_) | Form::Int32);
        let zero = if field.go.is_pointer { None } else { Some(field.form.zero()) };
        let default = field.default.or(zero).filter(|_| is_key_like);
        let Some(MergingRow { ways, merge_key, .. }) = field.merging else {
            return if default.is_some() { leak::value(Shape { default, ..*plain }) } else { plain };
        };
        let has = |way| ways.split(',').any(|listed| listed == way);
        let patch =
            PatchRule { merges: has("merge"), merge_key, retains_keys: has("retainKeys"), replaces: has("replace") };
        let atomic = has("atomic") || plain.atomic && !has("granular");
        leak::value(Shape { default, atomic, patch: Some(leak::value(patch)), ..*plain })
    }

    fn of_form(&mut self, form: &Form, depth: usize) -> &'static Shape {
        match form {
            Form::Struct(id) if depth < DEEPEST => self.of_struct(*id, depth + 1),
            Form::Map(values) => leak::value(Shape { values: Some(self.of_form(values, depth)), ..Shape::OBJECT }),
            Form::List(list, items) => {
                leak::value(Shape { list: *list, items: Some(self.of_form(items, depth)), ..Shape::ARRAY })
            }
            Form::Bool => &BOOLEAN,
            Form::Int32 | Form::Int64 => &INTEGER,
            Form::Number => &NUMBER,
            Form::Text | Form::Enum(_) | Form::Bytes => &STRING,
            Form::Time | Form::MicroTime | Form::Quantity | Form::IntOrString => &INT_OR_STRING,
            Form::Any | Form::Struct(_) => &ANY,
        }
    }
}

fn hash_word(eight: &[Field]) -> u64 {
    eight.iter().rev().fold(0, |word, field| word << 8 | u64::from(key_hash(field.name.as_bytes())))
}
