//! What an expression of a conversion gives, as JSON.

use crdc_document::write_string;

use super::Val;
use super::value::{List, Map};

/// `None` for an empty optional, and for a value that JSON cannot hold.
pub(crate) fn to_json(value: Val<'_>) -> Option<String> {
    let mut json = String::new();
    write(&mut json, value)?;
    Some(json)
}

/// It recurses only into what the expression has built, whose depth its type limits.
fn write(out: &mut String, value: Val<'_>) -> Option<()> {
    match value {
        Val::Null => out.push_str("null"),
        Val::Bool(_) | Val::Int(_) | Val::Uint(_) => out.push_str(&value.to_string()),
        Val::Double(number) if number.is_finite() => out.push_str(&format!("{number:?}")),
        Val::String(text) => write_string(out, text),
        Val::Timestamp(time) => write_string(out, &time.to_string()),
        Val::Optional(inner) => write(out, *inner?)?,
        Val::Untyped(node) | Val::List(List::Stored(node, _)) | Val::Map(Map::Stored(node, _)) => {
            out.push_str(&node.to_json());
        }
        Val::List(list) => {
            out.push('[');
            for (position, item) in list.iter().enumerate() {
                out.push_str(if position == 0 { "" } else { "," });
                write(out, item.ok()?)?;
            }
            out.push(']');
        }
        Val::Map(map) => {
            out.push('{');
            for (position, (key, member)) in map.iter().enumerate() {
                out.push_str(if position == 0 { "" } else { "," });
                write_string(out, key.string().ok()?);
                out.push(':');
                write(out, member.ok()?)?;
            }
            out.push('}');
        }
        _ => return None,
    }
    crdc_document::allowance::admits_document(out.len()).then_some(())
}
