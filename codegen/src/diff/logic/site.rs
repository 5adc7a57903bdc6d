//! A schema, with what those above it say about pruning.

use std::sync::LazyLock;

use crdc_runtime::support::Type;

use super::path::{Key, Path};
use super::values;
use crate::model::{Additional, Schema};
use crate::tree::Tree;

/// Of a value that is preserved.
static OPEN: LazyLock<Schema> = LazyLock::new(|| Schema { preserve: true, nullable: true, ..Schema::default() });
/// Of a value under `additionalProperties: true`, whose own fields are pruned.
static UNDECLARED: LazyLock<Schema> = LazyLock::new(|| Schema { nullable: true, ..Schema::default() });
static TEXT: LazyLock<Schema> = LazyLock::new(text);
static METADATA: LazyLock<Schema> = LazyLock::new(|| {
    let map = || Schema { ty: Type::Object, additional: Additional::Values(Box::new(text())), ..Schema::default() };
    let finalizers = Schema { ty: Type::Array, items: Some(Box::new(text())), ..Schema::default() };
    let properties = [
        ("name", text()),
        ("generateName", text()),
        ("namespace", text()),
        ("labels", map()),
        ("annotations", map()),
        ("finalizers", finalizers),
    ];
    let properties = properties.map(|(name, schema)| (name.to_owned(), schema)).into();
    Schema { ty: Type::Object, properties, ..Schema::default() }
});

fn text() -> Schema {
    Schema { ty: Type::String, ..Schema::default() }
}

#[derive(Clone, Copy, PartialEq)]
enum Pruning {
    Normal,
    /// In the items of a list that preserves unknown fields.
    KeepOwn,
    Metadata,
    BelowMetadata,
}

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub schema: &'a Schema,
    pruning: Pruning,
    /// No CRD says this: it is what the server takes where nothing is written.
    pub is_implied: bool,
}

impl<'a> Site<'a> {
    pub fn root(schema: &'a Schema) -> Self {
        Self { schema, pruning: Pruning::Normal, is_implied: false }
    }

    fn implied(schema: &'a Schema, pruning: Pruning) -> Self {
        Self { schema, pruning, is_implied: true }
    }

    pub fn preserves(self) -> bool {
        self.schema.preserve || self.pruning != Pruning::Normal
    }

    fn pruning_of_members(self) -> Pruning {
        match self.pruning {
            Pruning::Normal | Pruning::KeepOwn => Pruning::Normal,
            Pruning::Metadata | Pruning::BelowMetadata => Pruning::BelowMetadata,
        }
    }

    /// `None` if a member of that name is pruned.
    pub fn member(self, name: &str) -> Option<Self> {
        let is_metadata = self.schema.resource && name == "metadata";
        let pruning = if is_metadata { Pruning::Metadata } else { self.pruning_of_members() };
        if let Some(schema) = self.schema.property(name) {
            return Some(Self { schema, pruning, ..self });
        }
        let implied = match name {
            _ if is_metadata => Some(&*METADATA),
            "apiVersion" | "kind" if self.schema.resource => Some(&*TEXT),
            _ if self.pruning == Pruning::Metadata => METADATA.property(name),
            _ => None,
        };
        implied.map(|schema| Self::implied(schema, pruning)).or_else(|| self.unlisted())
    }

    /// Of the members that have no name in the schema.
    pub fn unlisted(self) -> Option<Self> {
        let pruning = self.pruning_of_members();
        match &self.schema.additional {
            Additional::Values(schema) => Some(Self { schema, pruning, ..self }),
            Additional::Allowed | Additional::Denied => Some(Self { schema: &UNDECLARED, pruning, ..self }),
            Additional::Unset if self.preserves() => Some(Self::implied(&OPEN, pruning)),
            Additional::Unset => None,
        }
    }

    pub fn items(self) -> Self {
        let keeps_own = self.schema.preserve && self.pruning == Pruning::Normal;
        let pruning = if keeps_own { Pruning::KeepOwn } else { self.pruning };
        match &self.schema.items {
            Some(schema) => Self { schema, pruning, ..self },
            None if self.preserves() => Self::implied(&OPEN, pruning),
            None => Self { schema: &UNDECLARED, ..self },
        }
    }

    pub fn child(self, key: &Key) -> Option<Self> {
        match key {
            Key::Name(name) => self.member(name),
            Key::Text => Some(Self::implied(&TEXT, Pruning::Normal)),
            _ if self.schema.ty == Type::Object => self.unlisted(),
            _ => Some(self.items()),
        }
    }

    /// `None` if nothing is stored there.
    pub fn at(self, path: &Path) -> Option<Self> {
        path.keys.iter().try_fold(self, Self::child)
    }

    /// With the defaults below it filled in.
    pub fn default_value(self) -> Option<Tree> {
        Some(self.defaulted(self.schema.default.clone()?))
    }

    /// A value as it is read through this schema.
    pub fn defaulted(self, mut value: Tree) -> Tree {
        self.prune(&mut value);
        self.fill(&mut value);
        value
    }

    pub fn prune(self, value: &mut Tree) {
        value
            .retain(|entry| self.member(&entry.key).is_some_and(|site| site.schema.nullable || !entry.value.is_null()));
        self.for_children(value, Self::prune);
    }

    fn fill(self, value: &mut Tree) {
        for (name, property) in &self.schema.properties {
            if let Some(default) = &property.default
                && values::member(value, name).is_none()
            {
                values::set_member(value, name, default.clone());
            }
        }
        self.for_children(value, Self::fill);
    }

    fn for_children(self, value: &mut Tree, visit: fn(Self, &mut Tree)) {
        for entry in value.entries_mut() {
            if let Some(site) = self.member(&entry.key) {
                visit(site, &mut entry.value);
            }
        }
        for item in value.items_mut() {
            visit(self.items(), item);
        }
    }
}
