//! Kubernetes' protobuf as JSON. Go's clients, and so `kubectl create`, send built-in kinds that way.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use crdc_core::go::time::Time;
use serde_json::{Map, Value};

use super::encode::{to_the_microsecond, to_the_second};
use super::form::Form;
use super::types::{Struct, Types};

/// No built-in kind that a client sends as protobuf comes near it.
const DEEPEST: usize = 64;

/// One value on the wire.
#[derive(Clone, Copy)]
enum Wire<'a> {
    Varint(u64),
    Fixed(u64),
    Bytes(&'a [u8]),
}

/// The values of a message, each with its field's number.
pub struct Message<'a>(Vec<(u64, Wire<'a>)>);

impl<'a> Message<'a> {
    /// `None` if it is malformed.
    pub fn parse(mut bytes: &'a [u8]) -> Option<Self> {
        let mut values = Vec::new();
        while !bytes.is_empty() {
            let tag = varint(&mut bytes)?;
            let value = match tag & 7 {
                0 => Wire::Varint(varint(&mut bytes)?),
                1 => Wire::Fixed(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?)),
                2 => {
                    let len = usize::try_from(varint(&mut bytes)?).ok()?;
                    Wire::Bytes(bytes.split_off(..len)?)
                }
                _ => return None,
            };
            values.push((tag >> 3, value));
        }
        Some(Self(values))
    }

    /// Empty if the field is absent.
    pub fn bytes(&self, number: u64) -> &'a [u8] {
        if let Some(Wire::Bytes(bytes)) = self.all(number).last() { bytes } else { &[] }
    }

    fn int(&self, number: u64) -> i64 {
        if let Some(Wire::Varint(int)) = self.all(number).last() { int as i64 } else { 0 }
    }

    fn all(&self, number: u64) -> impl Iterator<Item = Wire<'a>> {
        self.0.iter().filter(move |value| value.0 == number).map(|value| value.1)
    }
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut int = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        int |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(int);
        }
    }
    None
}

pub(super) fn read(types: &Types, form: &Form, message: &[u8]) -> Option<Value> {
    Reader { types }.value(form, Wire::Bytes(message), 0)
}

struct Reader<'a> {
    types: &'a Types,
}

impl Reader<'_> {
    fn object(&self, own: &Struct, bytes: &[u8], depth: usize) -> Option<Value> {
        let outer = Message::parse(bytes).filter(|_| depth < DEEPEST)?;
        let mut object = Map::new();
        for field in &own.fields {
            let wires: Vec<_> = match field.go.numbers.split_once('.') {
                Some((embedded, number)) => {
                    Message::parse(outer.bytes(embedded.parse().ok()?))?.all(number.parse().ok()?).collect()
                }
                None => outer.all(field.go.numbers.parse().unwrap_or_default()).collect(),
            };
            let Some(&last) = wires.last() else { continue };
            let value = match &field.form {
                Form::List(_, items) => {
                    wires.iter().map(|&item| self.value(items, item, depth)).collect::<Option<_>>()?
                }
                Form::Map(values) => {
                    wires.iter().map(|&entry| self.entry(values, entry, depth)).collect::<Option<_>>()?
                }
                form => self.value(form, last, depth)?,
            };
            object.insert(field.name.to_owned(), value);
        }
        Some(object.into())
    }

    fn entry(&self, form: &Form, wire: Wire<'_>, depth: usize) -> Option<(String, Value)> {
        let Wire::Bytes(bytes) = wire else { return None };
        let entry = Message::parse(bytes)?;
        Some((text(entry.bytes(1))?.to_owned(), self.value(form, Wire::Bytes(entry.bytes(2)), depth)?))
    }

    fn value(&self, form: &Form, wire: Wire<'_>, depth: usize) -> Option<Value> {
        Some(match (form, wire) {
            (Form::Bool, Wire::Varint(int)) => (int != 0).into(),
            (Form::Int32 | Form::Int64, Wire::Varint(int)) => (int as i64).into(),
            (Form::Number, Wire::Fixed(bits)) => f64::from_bits(bits).into(),
            (Form::Text | Form::Enum(_), Wire::Bytes(bytes)) => text(bytes)?.into(),
            (Form::Bytes, Wire::Bytes(bytes)) => BASE64_STANDARD.encode(bytes).into(),
            (Form::Struct(id), Wire::Bytes(bytes)) => self.object(&self.types.structs[*id], bytes, depth + 1)?,
            (Form::Time | Form::MicroTime | Form::Any, Wire::Bytes([])) => Value::Null,
            (_, Wire::Bytes(bytes)) => wrapped(form, &Message::parse(bytes)?)?,
            _ => return None,
        })
    }
}

/// What is a scalar in JSON, but a message here.
fn wrapped(form: &Form, message: &Message<'_>) -> Option<Value> {
    let time = || Time { seconds: message.int(1), nanos: message.int(2) as u32, offset: 0 };
    Some(match form {
        Form::Time => to_the_second(time()).into(),
        Form::MicroTime => to_the_microsecond(time()).into(),
        Form::Quantity => text(message.bytes(1))?.into(),
        Form::IntOrString if message.int(1) == 0 => message.int(2).into(),
        Form::IntOrString => text(message.bytes(3))?.into(),
        Form::Any => serde_json::from_slice(message.bytes(1)).ok()?,
        _ => return None,
    })
}

fn text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok()
}
