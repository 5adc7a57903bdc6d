//! A kind's checked view, as data: the types in which a reconciler reads the kind.

use super::types::Ty;

pub struct CheckedView<'a> {
    /// Beside the types of the kind's fields.
    pub module: String,
    /// Those of the view's own struct.
    pub fields: Vec<Field<'a>>,
    pub status: Option<ViewTy<'a>>,
    /// One for each distinct shape. A type comes after those of its fields.
    pub types: Vec<ViewType<'a>>,
    /// The further places of those shapes.
    pub aliases: Vec<Alias>,
}

/// Where a type stands.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Address {
    /// From the view's module down.
    pub modules: Vec<String>,
    pub name: String,
}

pub struct ViewType<'a> {
    pub address: Address,
    pub description: &'a str,
    pub form: ViewBody<'a>,
}

pub struct Alias {
    pub address: Address,
    /// A position in `CheckedView::types`.
    pub target: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ViewBody<'a> {
    Struct(Vec<Field<'a>>),
    /// Each variant's name, and the string that it stands for.
    Values(Vec<(String, &'a str)>),
    /// An enum whose variant depends on which field is set.
    Choice(Vec<Variant<'a>>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field<'a> {
    pub name: String,
    pub description: &'a str,
    pub ty: ViewTy<'a>,
    pub source: Provenance<'a>,
}

/// Where in the stored object a field's value is. A path starts at the object that the field's type stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Provenance<'a> {
    Member(Vec<&'a str>),
    /// The members other than these.
    Rest(Vec<&'a str>),
    /// In whichever member of a group is set.
    Choice,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Variant<'a> {
    pub name: String,
    pub sign: Sign<'a>,
    pub payload: Payload<'a>,
}

/// What shows that a variant is the one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Sign<'a> {
    Present(Vec<&'a str>),
    /// Present, and not an empty string, list or map.
    Filled(Vec<&'a str>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Payload<'a> {
    Value(Field<'a>),
    Fields(Vec<Field<'a>>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ViewTy<'a> {
    /// As in the kind's own structs. It holds no option, list, map or generated type.
    Plain(Ty<'a>),
    /// Such as `u16`.
    Integer(&'static str),
    Timestamp,
    Date,
    Duration,
    Bytes,
    Quantity,
    Option(Box<ViewTy<'a>>),
    List(Box<ViewTy<'a>>),
    Map(Box<ViewTy<'a>>),
    /// A position in `CheckedView::types`.
    Own(usize),
}

impl ViewTy<'_> {
    /// Whether it holds a type that has only serde's traits.
    pub fn is_custom(&self) -> bool {
        match self {
            Self::Option(inner) | Self::List(inner) | Self::Map(inner) => inner.is_custom(),
            other => matches!(other, Self::Plain(Ty::Kubernetes(_) | Ty::Substitute(_))),
        }
    }
}

impl<'a> Field<'a> {
    /// The same field where it is known to be set.
    pub fn required(self) -> Self {
        match self.ty {
            ViewTy::Option(value) => Self { ty: *value, ..self },
            _ => self,
        }
    }

    /// The key of the member that it is read from.
    pub fn key(&self) -> Option<&'a str> {
        if let Provenance::Member(path) = &self.source { path.first().copied() } else { None }
    }
}

impl ViewBody<'_> {
    /// What two places must have in common to share a type.
    pub fn without_descriptions(&self) -> Self {
        let mut form = self.clone();
        let mut fields = Vec::new();
        match &mut form {
            Self::Struct(own) => fields.extend(own),
            Self::Values(_) => {}
            Self::Choice(variants) => {
                for variant in variants {
                    match &mut variant.payload {
                        Payload::Value(field) => fields.push(field),
                        Payload::Fields(own) => fields.extend(own),
                    }
                }
            }
        }
        for field in fields {
            field.description = "";
        }
        form
    }
}
