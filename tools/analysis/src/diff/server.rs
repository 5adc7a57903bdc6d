//! What a server with one form of a CRD answers, from that version's linked validator.

use crdc_core::support::{Kind, Shape, Type, schema};
use crdc_core::tooling::{Hint, Review, Session, Subject};
use crdc_core::{Cause, Invalid, tooling};
use crdc_document::{Document, Id, Node, Tag};

#[derive(Clone, Copy)]
pub(super) struct Server(pub &'static Kind);

/// How an object's status reaches the server.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StatusRoute {
    WithObject,
    Subresource,
}

#[derive(PartialEq)]
pub(super) struct Stored {
    pub json: String,
    /// Nothing was pruned as unknown.
    pub is_whole: bool,
}

/// One reason for a refusal.
pub(super) struct Objection {
    pub cause: Cause,
    pub hint: Hint,
    /// The keys and positions on the way to the value whose keyword, rule or extension objects.
    pub anchor: Vec<String>,
    /// Server-side apply cannot read a stored object that has this fault.
    pub stops_apply: bool,
}

/// In the order of their causes, and never empty.
pub(super) type Refusal = Vec<Objection>;

#[derive(Clone, Copy)]
enum Write<'j> {
    Create,
    /// With the stored object.
    Update(&'j str),
    Status(&'j str),
}

impl Server {
    pub fn status_route(self) -> StatusRoute {
        if self.0.status { StatusRoute::Subresource } else { StatusRoute::WithObject }
    }

    /// Creates the object, and then writes its status if that takes a request of its own.
    pub fn store(self, json: &str, route: StatusRoute) -> Result<Stored, Refusal> {
        let created = self.write(json, Write::Create)?;
        if !self.has_own_status(json, route) {
            return Ok(created);
        }
        let with_status = self.write(json, Write::Status(&created.json))?;
        Ok(Stored { is_whole: created.is_whole, ..with_status })
    }

    /// Updates the object, and its status if that takes a request of its own.
    pub fn update(self, json: &str, before: &str, route: StatusRoute) -> Result<(), Refusal> {
        self.write(json, Write::Update(before))?;
        if self.has_own_status(json, route) || self.has_own_status(before, route) {
            self.write(json, Write::Status(before))?;
        }
        Ok(())
    }

    /// The object without what this version drops.
    pub fn pruned(self, json: &str) -> Option<String> {
        let mut doc = Document::new();
        let object = doc.parse_json_str(json).ok()?;
        schema::prune(&mut doc, object, self.0.shape);
        Some(doc.node(object).to_json())
    }

    /// The object as it is read from storage, valid or not.
    pub fn read(self, json: &str) -> Option<String> {
        let mut doc = Document::new();
        let object = doc.parse_json_str(json).ok()?;
        schema::normalize(&mut doc, object, self.0.shape).then(|| doc.node(object).to_json())
    }

    fn has_own_status(self, json: &str, route: StatusRoute) -> bool {
        if route == StatusRoute::WithObject || !self.0.status {
            return false;
        }
        let mut doc = Document::new();
        doc.parse_json_str(json).is_ok_and(|object| doc.node(object).get("status").is_some())
    }

    fn write(self, json: &str, write: Write<'_>) -> Result<Stored, Refusal> {
        Session::with(|session| {
            let object = self.parse(session, json)?;
            let old = match write {
                Write::Create => None,
                Write::Update(before) | Write::Status(before) => Some(self.parse(session, before)?),
            };
            let status_only = matches!(write, Write::Status(_));
            let mut review = session.review(self.0, Subject { object, old, status_only, user: None });
            if !review.is_allowed() {
                return Err(self.refusal(&review));
            }
            let is_whole = review.unknown_fields().next().is_none();
            Ok(Stored { json: review.stored_json(), is_whole })
        })
    }

    fn parse(self, session: &mut Session, json: &str) -> Result<Id, Refusal> {
        let object = session.parse(json.as_bytes(), "the object").map_err(unreadable)?;
        // A kind that is renamed is reported once, and must not hide the other changes.
        session.doc.set_string(object, "kind", self.0.kind);
        Ok(object)
    }

    fn refusal(self, review: &Review<'_>) -> Refusal {
        let mut objections = Vec::new();
        for tooling::PlacedCause { cause, node, anchor, hint, .. } in review.errors() {
            let stops_apply = self.shape_at(node).is_some_and(|shape| stops_apply(node, shape));
            let anchor = way_to(anchor).into_iter().map(step).collect();
            objections.push(Objection { cause: cause.clone(), hint, anchor, stops_apply });
        }
        objections.sort_by(|a, b| a.cause.cmp(&b.cause));
        objections.dedup_by(|a, b| a.cause == b.cause);
        objections
    }

    fn shape_at(self, node: Node<'_>) -> Option<&'static Shape> {
        way_to(node).into_iter().try_fold(self.0.shape, shape_of)
    }
}

fn unreadable(invalid: Invalid) -> Refusal {
    let causes = invalid.causes.into_iter();
    causes.map(|cause| Objection { cause, hint: Hint::None, anchor: Vec::new(), stops_apply: false }).collect()
}

/// The values from right below the root down to `node`.
pub(super) fn way_to(node: Node<'_>) -> Vec<Node<'_>> {
    let mut way: Vec<_> = node.ancestors().collect();
    way.pop();
    way.reverse();
    way
}

pub(super) fn is_item(node: Node<'_>) -> bool {
    node.parent().is_some_and(|parent| parent.tag() == Tag::List)
}

fn step(node: Node<'_>) -> String {
    if is_item(node) { node.index().to_string() } else { node.key().to_owned() }
}

/// The shape of `child`, if that of its parent gives it one.
pub(super) fn shape_of(parent: &'static Shape, child: Node<'_>) -> Option<&'static Shape> {
    if is_item(child) { parent.items } else { field_of(parent, child.key()).or(parent.values) }
}

pub(super) fn field_of(object: &'static Shape, name: &str) -> Option<&'static Shape> {
    object.fields.iter().find(|field| field.0 == name).map(|field| field.1)
}

/// Before it merges, the server gives the stored object the types of the new schema, where nothing ratchets. To
/// structured-merge-diff all numbers are of one type, null fits any, and an int-or-string has none.
fn stops_apply(value: Node<'_>, shape: &Shape) -> bool {
    match (shape.ty, value.tag()) {
        (Type::Any | Type::IntOrString, _) | (_, Tag::Null) => false,
        (Type::Integer | Type::Number, tag) => !matches!(tag, Tag::Int | Tag::Float),
        (Type::Boolean, tag) => tag != Tag::Bool,
        (Type::String, tag) => tag != Tag::String,
        (Type::Array, tag) => tag != Tag::List,
        (Type::Object, tag) => tag != Tag::Object,
    }
}
