//! What decoding into Go's structs does: refuse wrong types, prune unknown fields, drop empty ones, and default.

use crdc_core::builtin::{Note, Notes};
use crdc_core::go::time;
use crdc_core::support::Shape;
use crdc_core::tooling::Hint;
use crdc_core::{Reason, Release};
use crdc_document::go::text;
use crdc_document::secret::HIDDEN;
use crdc_document::{Content, Document, Id, Node, Tag};

use super::defaults::{self, Defaulter};
use super::form::{Form, StructId};
use super::spot::{abridged, quantity};
use super::types::{Field, Types};

/// How deep defaults may lie in other defaults. Only a struct whose default holds that struct comes near it.
const DEEPEST_DEFAULT: usize = 64;

pub(super) struct Decoder<'a, 'n> {
    pub types: &'a Types,
    pub defaults: &'a [Option<Defaulter>],
    pub shapes: &'a [&'static Shape],
    pub root: &'a Form,
    /// The release whose structure this is, if that is older than the one asked for.
    pub stand_in: Option<Release>,
    pub doc: &'a mut Document,
    pub notes: &'a mut Notes<'n>,
}

impl<'a> Decoder<'a, '_> {
    /// A loop, because the schema in a CRD can be as deep as any data.
    pub fn run(mut self, object: Id) {
        let mut waiting = vec![(object, self.root)];
        let mut to_default = Vec::new();
        let mut first_default = None;
        while let Some((id, form)) = waiting.pop() {
            match (form, self.doc.node(id).tag()) {
                (Form::Any, _) => {}
                (_, Tag::Null) if form.zero() == "null" => {}
                (_, Tag::Null) => {
                    defaults::replace(self.doc, id, form.zero());
                    waiting.push((id, form));
                }
                (Form::Struct(own), Tag::Object) => {
                    self.fields(id, *own, &mut waiting);
                    for field in &self.types.structs[*own].fields {
                        let Some(json) = field.default else { continue };
                        let Some(added) = defaults::supply(self.doc, id, field.name, json) else { continue };
                        if !self.may_keep_default(object, added, *first_default.get_or_insert(added), json) {
                            return;
                        }
                        waiting.push((added, &field.form));
                    }
                    to_default.extend(self.defaults[*own].map(|defaulter| (id, defaulter)));
                }
                (Form::List(_, element), Tag::List) | (Form::Map(element), Tag::Object) => {
                    waiting.extend(self.doc.node(id).children().map(|child| (child.id(), &**element)));
                }
                _ => self.scalar(id, form),
            }
        }
        for (id, defaulter) in to_default.into_iter().rev() {
            defaulter(self.doc, id);
        }
    }

    fn fields(&mut self, object: Id, id: StructId, waiting: &mut Vec<(Id, &'a Form)>) {
        let own = &self.types.structs[id];
        self.doc.retain(object, |member| match own.field(member.key()) {
            Some(field) if is_absent(member, field) => false,
            Some(field) => {
                waiting.push((member.id(), &field.form));
                true
            }
            // `crdc export` takes the extensions out of a CRD on its way to a cluster.
            None if member.key().starts_with("x-crdc-") && own.field("x-kubernetes-validations").is_some() => false,
            None => {
                match self.stand_in {
                    None => self.notes.unknown_field(member.id(), self.shapes[id]),
                    Some(recorded) => {
                        let message =
                            format!("unknown field in Kubernetes {recorded}, the newest that crdc has recorded");
                        self.notes.warn(member, &self.types.path(self.root, member), message);
                    }
                }
                false
            }
        });
    }

    /// Refuses the `object` if its defaults do not end, or are too many. Every node from `first` on is of a default.
    fn may_keep_default(&mut self, object: Id, added: Id, first: Id, json: &str) -> bool {
        let root = self.doc.node(object);
        let added = self.doc.node(added);
        if added.ancestors().take_while(|above| above.id() >= first).nth(DEEPEST_DEFAULT).is_none() {
            return self.notes.may_default(root, added.key().len() + json.len());
        }
        self.notes.refuse_as_undecodable(Note {
            node: root,
            field: String::new(),
            reason: Reason::Forbidden,
            value: None,
            detail: &format!(
                "in the OpenAPI document the default of `{}` holds itself, or lies over {DEEPEST_DEFAULT} levels deep in others",
                added.key()
            ),
            hint: Hint::None,
        });
        false
    }

    fn scalar(&mut self, id: Id, form: &Form) {
        // kubectl writes 1.0 as 1.
        if let Some(whole) = whole_float(self.doc.node(id)) {
            let int = self.doc.add(Content::Int(whole), 0);
            self.doc.replace(id, int);
        }
        let node = self.doc.node(id);
        if fits(node, form) {
            return;
        }
        let note = Note {
            node,
            field: self.types.path(self.root, node),
            reason: Reason::TypeInvalid,
            // Bytes may be a key, even outside a Secret.
            value: Some(&if matches!(form, Form::Bytes) { HIDDEN.to_owned() } else { abridged(node) }),
            detail: &format!("must be {}", form.description()),
            hint: if form.is_text() { Hint::WantsString } else { Hint::None },
        };
        // A string in a scalar's place may be a placeholder. The rules pass over it, so all else can still be judged.
        if node.tag() == Tag::String && !matches!(form, Form::List(..) | Form::Map(_) | Form::Struct(_)) {
            self.notes.refuse(note);
        } else {
            self.notes.refuse_as_undecodable(note);
        }
    }
}

fn is_absent(value: Node<'_>, field: &Field) -> bool {
    let is_zero = match field.form {
        Form::Text | Form::Enum(_) => value.as_str() == Some(""),
        Form::Int32 | Form::Int64 => value.as_i64() == Some(0),
        Form::IntOrString => value.as_str() == Some("") || value.as_i64() == Some(0),
        Form::Bool => value.as_bool() == Some(false),
        _ => false,
    };
    value.is_null() || is_zero && !field.go.is_pointer
}

fn whole_float(node: Node<'_>) -> Option<i64> {
    let float = node.as_f64().filter(|_| node.tag() == Tag::Float)?;
    (float.fract() == 0.0 && float.abs() < i64::MAX as f64).then_some(float as i64)
}

fn fits(node: Node<'_>, form: &Form) -> bool {
    let is_int32 = node.as_i64().is_some_and(|int| i32::try_from(int).is_ok());
    let is_byte = |item: Node<'_>| item.as_i64().is_some_and(|int| u8::try_from(int).is_ok());
    match (form, node.as_str()) {
        (Form::Text | Form::Enum(_) | Form::IntOrString, Some(_)) => true,
        (Form::Int32 | Form::IntOrString, _) => is_int32,
        (Form::Int64, _) => node.tag() == Tag::Int,
        (Form::Number, _) => node.as_f64().is_some(),
        (Form::Bool, _) => node.tag() == Tag::Bool,
        (Form::Quantity, _) => quantity(node).is_some(),
        (Form::Time, Some(written)) => time::check_rfc3339(written).is_ok(),
        (Form::MicroTime, Some(written)) => time::check_rfc3339(written).is_ok() && has_microseconds(written),
        (Form::Bytes, Some(written)) => text::decode_base64(written, *b"+/", |_| ()).is_ok(),
        (Form::Bytes, None) => node.tag() == Tag::List && node.children().all(is_byte),
        _ => false,
    }
}

fn has_microseconds(time: &str) -> bool {
    time.split_once(['.', ',']).is_some_and(|(_, rest)| text::split_digits(rest).0.len() == 6)
}
