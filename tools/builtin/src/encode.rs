//! What writing Go's structs does to a decoded object: zero values come back or go, and scalars get their one spelling.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use crdc_core::Release;
use crdc_core::go::quantity::Quantity;
use crdc_core::go::time::{Time, parse_rfc3339};
use crdc_core::support::{Change, ListType};
use crdc_document::{Content, Document, Id, Node, Tag};

use super::defaults::{Defaulter, supply, supply_from};
use super::form::Form;
use super::spot::Spot;
use super::types::{Field, Struct, Types};

pub(super) const TEMPLATE_GENERATION: &str = "metadata.annotations[deprecated.daemonset.template.generation]";

/// What the way through the server's own form of a struct changes in it.
pub(super) const CONVERSIONS: &[(&str, Defaulter)] = &[
    ("apps.v1.DaemonSet", |doc, set| _ = supply(doc, set, TEMPLATE_GENERATION, r#""0""#)),
    ("apps.v1.StatefulSetSpec", name_claim_types),
    ("core.v1.PodSpec", |doc, spec| supply_from(doc, spec, "serviceAccount", "serviceAccountName")),
    ("core.v1.Secret", merge_string_data),
];

/// The finest amounts, as powers of ten: in a list of resources, and elsewhere.
const MILLI: i64 = -3;
const NANO: i64 = -9;

/// How far an object has come.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    /// It is a zero value that nobody has sent.
    Blank,
    Received,
    /// It is received, and lies in a list that is owned whole. The server compares those as Go values, in which the
    /// spelling of an amount and an empty list count.
    InAtomicList,
    /// It has been through protobuf, which has no empty lists.
    Stored,
}

pub(super) struct Encoder<'a> {
    pub types: &'a Types,
    pub conversions: &'a [Option<Defaulter>],
    pub release: Release,
    pub stage: Stage,
    pub doc: &'a mut Document,
}

impl<'a> Encoder<'a> {
    /// A loop, because the schema in a CRD can be as deep as any data.
    pub fn run(mut self, object: Id, root: &'a Form) {
        let mut waiting = vec![(object, root, self.stage)];
        while let Some((id, form, stage)) = waiting.pop() {
            self.stage = stage;
            match (form, self.doc.node(id).tag()) {
                (Form::Struct(own), Tag::Object) => {
                    if let Some(convert) = self.conversions[*own].filter(|_| stage != Stage::Blank) {
                        convert(self.doc, id);
                    }
                    self.fields(id, &self.types.structs[*own], &mut waiting);
                }
                (Form::Map(values), Tag::Object) if matches!(**values, Form::Quantity) => {
                    for value in self.doc.children_at(id, "") {
                        self.respell(value, self.amount(value, MILLI));
                    }
                }
                (Form::List(_, element), Tag::List) | (Form::Map(element), Tag::Object) => {
                    let is_atomic = matches!(form, Form::List(ListType::Atomic, _));
                    let stage = if is_atomic && stage == Stage::Received { Stage::InAtomicList } else { stage };
                    waiting.extend(self.doc.node(id).children().map(|child| (child.id(), &**element, stage)));
                }
                (Form::Quantity, _) => self.respell(id, self.amount(id, NANO)),
                _ => self.respell(id, spelling(self.doc.node(id), form)),
            }
        }
    }

    fn fields(&mut self, object: Id, own: &'a Struct, waiting: &mut Vec<(Id, &'a Form, Stage)>) {
        let stage = self.stage;
        let is_left_out = |member: Node<'_>, field: &Field| match stage {
            Stage::InAtomicList => false,
            Stage::Stored => is_empty(member, &field.form),
            Stage::Blank | Stage::Received => is_empty(member, &field.form) && !field.go.is_always_written,
        };
        self.doc.retain(object, |member| own.field(member.key()).is_none_or(|field| !is_left_out(member, field)));
        let writes_no_time = own.name == "meta.v1.ObjectMeta" && !self.release.has(Change::ZeroTimeOmitted);
        for field in &own.fields {
            if let Some(member) = self.doc.node(object).get(field.name) {
                waiting.push((member.id(), &field.form, stage));
            } else if field.go.is_always_written || writes_no_time && field.name == "creationTimestamp" {
                let zero = self.zero(field);
                self.doc.set(object, field.name, zero);
                waiting.push((zero, &field.form, stage));
            }
        }
    }

    fn zero(&mut self, field: &Field) -> Id {
        match field.form {
            _ if field.go.is_pointer => self.doc.make(Content::Null),
            Form::Bool => self.doc.make(Content::Bool(false)),
            Form::Int32 | Form::Int64 | Form::Number | Form::IntOrString => self.doc.make(Content::Int(0)),
            Form::Text | Form::Enum(_) => self.doc.push_string(""),
            Form::Quantity => self.doc.push_string("0"),
            Form::Struct(_) => self.doc.make(Content::Object),
            Form::Any | Form::Bytes | Form::Time | Form::MicroTime | Form::List(..) | Form::Map(_) => {
                self.doc.make(Content::Null)
            }
        }
    }

    fn amount(&self, id: Id, unit: i64) -> Option<String> {
        let value = self.doc.node(id);
        let written = value.as_str().map_or_else(|| value.to_go_json(), |text| text.trim_matches(' ').to_owned());
        let canonical = Quantity::respell(&written, unit)?;
        Some(if self.stage == Stage::InAtomicList { written } else { canonical })
    }

    fn respell(&mut self, id: Id, text: Option<String>) {
        if let Some(text) = text.filter(|text| self.doc.node(id).as_str() != Some(text)) {
            let value = self.doc.push_string(&text);
            self.doc.replace(id, value);
        }
    }
}

fn is_empty(value: Node<'_>, form: &Form) -> bool {
    match form {
        Form::List(..) | Form::Map(_) => value.is_empty(),
        Form::Bytes => value.as_str() == Some(""),
        _ => false,
    }
}

/// For the scalars that Go writes otherwise than it may read them.
fn spelling(value: Node<'_>, form: &Form) -> Option<String> {
    match form {
        Form::Bytes if value.tag() == Tag::List => {
            let bytes: Vec<_> = value.children().filter_map(|byte| u8::try_from(byte.as_i64()?).ok()).collect();
            Some(BASE64_STANDARD.encode(bytes))
        }
        Form::Bytes => Spot::from(value).bytes().map(|bytes| BASE64_STANDARD.encode(bytes)),
        Form::Time => parse_rfc3339(value.as_str()?).map(to_the_second),
        Form::MicroTime => parse_rfc3339(value.as_str()?).map(to_the_microsecond),
        _ => None,
    }
}

pub(super) fn to_the_second(time: Time) -> String {
    Time { nanos: 0, offset: 0, ..time }.to_string()
}

pub(super) fn to_the_microsecond(time: Time) -> String {
    format!("{}.{:06}Z", to_the_second(time).trim_end_matches('Z'), time.nanos / 1000)
}

fn name_claim_types(doc: &mut Document, spec: Id) {
    for claim in doc.children_at(spec, "volumeClaimTemplates") {
        doc.put_text(claim, "apiVersion", "v1");
        doc.put_text(claim, "kind", "PersistentVolumeClaim");
    }
}

/// Decoding has taken the keys that both have out of `data`.
fn merge_string_data(doc: &mut Document, secret: Id) {
    let plain = doc.children_at(secret, "stringData");
    doc.delete(secret, "stringData");
    for &value in &plain {
        let encoded = doc.push_string(&BASE64_STANDARD.encode(doc.text_at(value, "")));
        doc.replace(value, encoded);
    }
    let entries = [doc.children_at(secret, "data"), plain].concat();
    let data = doc.make(Content::Object);
    doc.set_children(data, &entries);
    doc.set(secret, "data", data);
}
