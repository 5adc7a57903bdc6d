//! What a lint looks at.

use crdc_codegen::model::{ListKind, Schema, Step, Version};
use crdc_core::support::Type;
use heck::ToSnakeCase;

/// A property, the items of a list, or the values of a map.
pub struct Field<'a> {
    pub(super) version: &'a Version,
    pub(super) path: &'a [Step<'a>],
    pub(super) parent: &'a Schema,
    pub(super) schema: &'a Schema,
}

impl Field<'_> {
    /// `None` for items and values.
    pub(super) fn name(&self) -> Option<&str> {
        self.path.last()?.property()
    }

    pub(super) fn is(&self, ty: Type) -> bool {
        self.schema.ty == ty
    }

    pub(super) fn is_required(&self) -> bool {
        self.name().is_some_and(|name| self.parent.requires(name))
    }

    pub(super) fn name_has_word(&self, words: &[&str]) -> bool {
        self.name().is_some_and(|name| name.to_snake_case().split('_').any(|word| words.contains(&word)))
    }

    pub(super) fn items_are_structs(&self) -> bool {
        self.schema.items.as_ref().is_some_and(|items| items.ty == Type::Object && !items.properties.is_empty())
    }

    /// A string whose length nothing else limits.
    pub(super) fn is_free_text(&self) -> bool {
        let has_short_format = matches!(self.schema.format.as_str(), "date" | "date-time" | "duration");
        self.is(Type::String) && self.schema.enumeration.is_empty() && !has_short_format
    }

    pub(super) fn has_standard_conditions(&self) -> bool {
        const REQUIRED: [&str; 5] = ["lastTransitionTime", "message", "reason", "status", "type"];
        let is_standard = |item: &Schema| REQUIRED.iter().all(|name| item.requires(name));
        matches!(&self.schema.list, ListKind::Map(keys) if *keys == ["type"])
            && self.schema.items.as_deref().is_some_and(is_standard)
            && !self.is_required()
    }
}
