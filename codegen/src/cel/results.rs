//! Whether what an expression of a conversion gives can stand in its field.

use crdc_core::support::Type;

use super::types::{Object, Ty};
use crate::diagnostics::suggestion;
use crate::functions::Function;
use crate::model::{Constant, Schema, Typed};

pub(super) fn fits(ty: &Ty<'_>, field: &Schema) -> bool {
    match (ty, field.ty) {
        (Ty::Optional(inner), _) => fits(inner, field),
        (Ty::List(items), Type::Array | Type::Any) => field.items.as_ref().is_none_or(|field| fits(items, field)),
        (Ty::Map(keys, values), Type::Object | Type::Any) => {
            keys.join(&Ty::String).is_some() && field.values().is_none_or(|field| fits(values, field))
        }
        (Ty::Object(Object(_)), ty) => matches!(ty, Type::Object | Type::Any),
        (Ty::Dyn | Ty::Free | Ty::Null, _)
        | (Ty::Bool, Type::Boolean | Type::Any)
        | (Ty::Int | Ty::Uint, Type::Integer | Type::Number | Type::IntOrString | Type::Any)
        | (Ty::Double, Type::Number | Type::Any)
        | (Ty::String | Ty::Timestamp, Type::String | Type::IntOrString | Type::Any) => true,
        _ => false,
    }
}

/// What is wrong with the first key of a map literal that is to become a field, but names none.
pub(super) fn unknown_key(result: &Typed, field: &Schema) -> Option<String> {
    match result {
        Typed::Conditional { then, otherwise, .. } => {
            unknown_key(then, field).or_else(|| unknown_key(otherwise, field))
        }
        Typed::IfPresent { body, .. } => unknown_key(body, field),
        Typed::Call(call) if call.function == Function::OptionalOf => unknown_key(call.args.first()?, field),
        Typed::Comprehension(each) => unknown_key(&each.body, field.items.as_deref()?),
        Typed::List(items) => items.iter().find_map(|item| unknown_key(&item.value, field.items.as_deref()?)),
        Typed::Map(entries) => entries.iter().find_map(|(key, entry)| {
            let Typed::Constant(Constant::String(name)) = key else { return None };
            match field.visible_property(name).or(field.values()) {
                Some(below) => unknown_key(&entry.value, below),
                None if field.preserve => None,
                None => Some(format!("the result has no field `{name}`{}", suggestion(name, field.visible_names()))),
            }
        }),
        _ => None,
    }
}
