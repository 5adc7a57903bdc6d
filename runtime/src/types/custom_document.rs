//! A type that has only serde's traits, such as one of k8s-openapi's, into a document with no `Value` between.
//!
//! It takes what those types write: plain values, and members in the order of their keys. Anything else is left to
//! `serde_json`, so that its conventions are not restated here.

use std::cell::Cell;
use std::fmt;

use crdc_core::support::{Content, Document, Filling, Id, Node};
use serde::ser::{self, Impossible, Serialize, Serializer};

use super::wire::Custom;

/// A thread's document is dropped, not kept, once a large value has grown it past this.
const KEPT_BYTES: usize = 1 << 20;

/// Calls `read` with the value, or with `None` if it is unusual.
pub(super) fn with_node<T>(value: &dyn Custom, read: impl FnOnce(Option<Node<'_>>) -> T) -> T {
    thread_local!(static SCRATCH: Cell<Option<Box<Document>>> = const { Cell::new(None) });
    let mut doc = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
    doc.clear();
    let holder = doc.add(Content::List, 0);
    let mut items = Filling::new(holder).of_list();
    let is_added = value.add_to(Spot { doc: &mut doc, parent: &mut items, key: "" }).is_ok();
    doc.finish(items);
    let result = read(doc.node(holder).children().next().filter(|_| is_added));
    if doc.held_bytes() <= KEPT_BYTES {
        let _ = SCRATCH.try_with(|scratch| scratch.set(Some(doc)));
    }
    result
}

/// Where the next value goes.
pub struct Spot<'a> {
    pub(super) doc: &'a mut Document,
    pub(super) parent: &'a mut Filling,
    pub(super) key: &'a str,
}

#[derive(Debug)]
pub struct Unusual;

impl fmt::Display for Unusual {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an unusual value")
    }
}

impl std::error::Error for Unusual {}

impl ser::Error for Unusual {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

impl<'a> Spot<'a> {
    fn add(self, content: Content) -> Result<(), Unusual> {
        self.doc.add_child(self.parent, self.key, content);
        Ok(())
    }

    fn open(self, content: Content) -> Container<'a> {
        let filling = Filling::new(self.doc.add_child(self.parent, self.key, content));
        Container { doc: self.doc, filling, last_key: "", last: None }
    }
}

macro_rules! integers {
    ($($method:ident: $int:ty),+) => {$(
        fn $method(self, int: $int) -> Result<(), Unusual> {
            self.add(Content::Int(int.into()))
        }
    )+};
}

macro_rules! unusual {
    ($($method:ident($($argument:ty),*) -> $result:ty;)+) => {$(
        fn $method(self $(, _: $argument)*) -> Result<$result, Unusual> {
            Err(Unusual)
        }
    )+};
}

type Name = &'static str;
type Never = Impossible<(), Unusual>;

impl<'a> Serializer for Spot<'a> {
    type Ok = ();
    type Error = Unusual;
    type SerializeSeq = Container<'a>;
    type SerializeMap = Container<'a>;
    type SerializeStruct = Container<'a>;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32);

    unusual! {
        serialize_f32(f32) -> ();
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit_struct(Name) -> ();
        serialize_unit_variant(Name, u32, Name) -> ();
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, _: Name, _: &T) -> Result<(), Unusual> {
        Err(Unusual)
    }

    fn serialize_bool(self, truth: bool) -> Result<(), Unusual> {
        self.add(Content::Bool(truth))
    }

    fn serialize_u64(self, int: u64) -> Result<(), Unusual> {
        self.add(Content::Int(int.try_into().map_err(|_| Unusual)?))
    }

    fn serialize_f64(self, float: f64) -> Result<(), Unusual> {
        if float.is_finite() { self.add(Content::Float(float)) } else { Err(Unusual) }
    }

    fn serialize_str(self, text: &str) -> Result<(), Unusual> {
        let text = self.doc.store(text);
        self.add(Content::String(text))
    }

    fn serialize_unit(self) -> Result<(), Unusual> {
        self.add(Content::Null)
    }

    fn serialize_none(self) -> Result<(), Unusual> {
        self.add(Content::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Unusual> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<(), Unusual> {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Container<'a>, Unusual> {
        let list = self.open(Content::List);
        Ok(Container { filling: list.filling.of_list(), ..list })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Container<'a>, Unusual> {
        Ok(self.open(Content::Object))
    }

    /// `serde_json` passes raw text and long numbers as structs whose names start so.
    fn serialize_struct(self, name: Name, _: usize) -> Result<Container<'a>, Unusual> {
        if name.starts_with('$') { Err(Unusual) } else { Ok(self.open(Content::Object)) }
    }
}

pub struct Container<'a> {
    doc: &'a mut Document,
    filling: Filling,
    /// Of a struct.
    last_key: Name,
    /// The latest entry of a map.
    last: Option<Id>,
}

impl Container<'_> {
    fn spot<'s>(&'s mut self, key: &'s str) -> Spot<'s> {
        Spot { doc: self.doc, parent: &mut self.filling, key }
    }

    fn close(self) -> Result<(), Unusual> {
        self.doc.finish(self.filling);
        Ok(())
    }
}

impl ser::SerializeSeq for Container<'_> {
    type Ok = ();
    type Error = Unusual;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Unusual> {
        item.serialize(self.spot(""))
    }

    fn end(self) -> Result<(), Unusual> {
        self.close()
    }
}

impl ser::SerializeStruct for Container<'_> {
    type Ok = ();
    type Error = Unusual;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: Name, value: &T) -> Result<(), Unusual> {
        if key <= std::mem::replace(&mut self.last_key, key) {
            return Err(Unusual);
        }
        value.serialize(self.spot(key))
    }

    fn end(self) -> Result<(), Unusual> {
        self.close()
    }
}

impl ser::SerializeMap for Container<'_> {
    type Ok = ();
    type Error = Unusual;

    fn serialize_entry<K, V>(&mut self, key: &K, value: &V) -> Result<(), Unusual>
    where
        K: Serialize + ?Sized,
        V: Serialize + ?Sized,
    {
        let Ok(serde_json::Value::String(key)) = serde_json::to_value(key) else { return Err(Unusual) };
        if self.last.is_some_and(|last| self.doc.node(last).key() >= key.as_str()) {
            return Err(Unusual);
        }
        self.last = Some(self.doc.node_count() as Id);
        value.serialize(self.spot(&key))
    }

    fn serialize_key<T: Serialize + ?Sized>(&mut self, _: &T) -> Result<(), Unusual> {
        Err(Unusual)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, _: &T) -> Result<(), Unusual> {
        Err(Unusual)
    }

    fn end(self) -> Result<(), Unusual> {
        self.close()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use k8s_openapi::api::core::v1::Container;
    use serde_json::json;

    use super::*;
    use crate::types::View;
    use crate::types::into_document::add_whole;
    use crate::types::restored::Restored;

    struct Backwards;

    impl Serialize for Backwards {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            to.collect_map([("b", 1), ("a", 2), ("b", 3)])
        }
    }

    impl<'de> serde::Deserialize<'de> for Backwards {
        fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
            Ok(Self)
        }
    }

    #[test]
    fn each_way_gives_what_serde_json_does() {
        let written = json!({"args": ["a"], "name": "c", "ports": [{"containerPort": 80}], "resources": {"limits": {"cpu": "1"}}});
        let container: Container = serde_json::from_value(written).unwrap();
        let usual: [&dyn Custom; 2] = [&container, &json!({"": [null, true, 1.5, {}], "a": -1})];
        let unusual: [&dyn Custom; 4] = [&vec![Some(Backwards)], &(1, 'a'), &vec![f64::NAN], &BTreeMap::from([(1, 2)])];
        for (values, is_usual) in [(&usual[..], true), (&unusual[..], false)] {
            for &value in values {
                assert_eq!(with_node(value, |node| node.is_some()), is_usual);
                assert_eq!(View::Custom(value).to_text(), value.to_json().to_string());
                let mut doc = Document::new();
                let root = add_whole(&mut doc, &Restored::Typed(View::Custom(value)));
                assert_eq!(doc.node(root).to_json(), value.to_json().to_string());
            }
        }
    }
}
