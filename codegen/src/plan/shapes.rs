//! Shapes: what is pruned, what is defaulted and what is required.

use crdc_core::support::{Presence, Type};
use crdc_document::key_hash;

use super::keywords::named_format;
use super::planner::{Defaulting, Planner};
use super::shape_ref::ShapeRef;
use super::validators::{Field, Shape};
use crate::model::{Additional, Schema};
use crate::name;
use crate::tree::Tree;

/// What the schemas above say about pruning.
#[derive(Clone, Copy, PartialEq)]
enum Pruning {
    Normal,
    /// In the items of a list that preserves unknown fields.
    KeepOwn,
    /// At and below a resource's metadata.
    KeepAll,
}

impl Planner {
    /// Plans a schema as if nothing stood above it.
    pub fn root_shape(&mut self, schema: &Schema, place: &str) -> ShapeRef {
        self.shape(schema, place, Pruning::Normal)
    }

    fn shape(&mut self, schema: &Schema, place: &str, pruning: Pruning) -> ShapeRef {
        let preserve = schema.preserve || pruning != Pruning::Normal;
        if !preserve && !schema.resource && matches!(schema.additional, Additional::Unset) {
            self.closed.insert(schema);
        }
        let of_members = if pruning == Pruning::KeepAll { pruning } else { Pruning::Normal };
        let of_items = if schema.preserve && pruning == Pruning::Normal { Pruning::KeepOwn } else { pruning };
        // Rules come last, since they read the shapes below.
        let shape = Shape {
            ty: schema.ty,
            format: named_format(schema),
            nullable: schema.nullable,
            preserve,
            resource: schema.resource,
            default: self.default_of(schema).map(Tree::to_json),
            list: schema.list.clone(),
            atomic: schema.atomic,
            fields: self.fields(schema, place, of_members),
            values: self.values(schema, place, of_members),
            items: schema.items.as_ref().map(|items| self.shape(items, &format!("{place}_item"), of_items)),
            check: self.check(schema, place),
            rules: schema.rules.iter().map(|rule| self.rule(rule, schema, place)).collect(),
        };
        let planned = ready_made(&shape).unwrap_or_else(|| self.add_shape(shape, place));
        self.planned.insert(schema, planned);
        planned
    }

    fn default_of<'s>(&self, schema: &'s Schema) -> Option<&'s Tree> {
        match self.defaulting {
            Defaulting::Applied => schema.default.as_ref(),
            Defaulting::Ignored => None,
        }
    }

    fn fields(&mut self, object: &Schema, place: &str, pruning: Pruning) -> Vec<Field> {
        let mut fields = Vec::new();
        for (name, property) in object.properties.iter().filter(|(_, property)| !property.marks_only) {
            let pruning = if object.resource && name == "metadata" { Pruning::KeepAll } else { pruning };
            let shape = self.shape(property, &format!("{place}_{}", name::words(name)), pruning);
            let presence = if self.default_of(property).is_some() {
                Presence::Defaulted
            } else if object.requires(name) {
                Presence::Required
            } else {
                Presence::Optional
            };
            fields.push(Field { name: name.clone(), hash: key_hash(name.as_bytes()), shape, presence });
        }
        fields
    }

    fn values(&mut self, map: &Schema, place: &str, pruning: Pruning) -> Option<ShapeRef> {
        match &map.additional {
            Additional::Unset => None,
            Additional::Allowed | Additional::Denied => Some(ShapeRef::Undeclared),
            Additional::Values(values) => Some(self.shape(values, &format!("{place}_value"), pruning)),
        }
    }
}

/// The runtime's own shape, if this one says nothing more.
fn ready_made(shape: &Shape) -> Option<ShapeRef> {
    if *shape != (Shape { ty: shape.ty, preserve: shape.preserve, ..Shape::default() }) {
        return None;
    }
    match (shape.ty, shape.preserve) {
        (Type::Any, true) => Some(ShapeRef::Any),
        (Type::Object, true) => Some(ShapeRef::OpaqueObject),
        (Type::Boolean, false) => Some(ShapeRef::Boolean),
        (Type::Integer, false) => Some(ShapeRef::Integer),
        (Type::Number, false) => Some(ShapeRef::Number),
        (Type::String, false) => Some(ShapeRef::String),
        (Type::IntOrString, false) => Some(ShapeRef::IntOrString),
        _ => None,
    }
}
