//! Source as nested lists, with the width that each part has on one line.

/// The most columns that a line should take.
pub(super) const WIDTH: usize = 100;

/// An item, a statement, or one of a list's elements.
#[derive(Default)]
pub(super) struct Entry {
    pub notes: Vec<Note>,
    pub pieces: Vec<Piece>,
}

/// What has a line of its own above an entry.
pub(super) enum Note {
    OuterDoc(String),
    InnerDoc(String),
    Attribute(Vec<Piece>),
}

pub(super) struct Piece {
    pub follows_space: bool,
    pub content: Content,
}

pub(super) enum Content {
    /// A word, a literal or a symbol.
    Text(String),
    /// One between two operands, before which a line may break.
    Operator(String),
    Group(Group),
}

pub(super) struct Group {
    pub form: Form,
    pub open: &'static str,
    pub close: &'static str,
    pub entries: Vec<Entry>,
    /// It stands in a macro or an attribute, which may refuse a comma at the end.
    pub is_verbatim: bool,
    width: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Those of a file, a module or an `impl`.
    Items,
    /// A function's statements.
    Body,
    /// Any other statements.
    Block,
    /// The fields or variants that a type declares.
    Members,
    /// The fields of a struct's value.
    Fields,
    /// Anything else that has commas.
    List,
}

impl Form {
    pub fn has_commas(self) -> bool {
        matches!(self, Self::Members | Self::Fields | Self::List)
    }

    /// Such a group ends its item, and is never on one line.
    pub fn ends_item(self) -> bool {
        matches!(self, Self::Items | Self::Body | Self::Members)
    }

    /// What stands inside its brackets on one line.
    pub fn padding(self) -> &'static str {
        if self == Self::List { "" } else { " " }
    }
}

impl Group {
    pub fn new(form: Form, [open, close]: [&'static str; 2], entries: Vec<Entry>, is_verbatim: bool) -> Self {
        let mut width = open.len() + close.len();
        for entry in &entries {
            width += width_of(&entry.pieces);
            if form.ends_item() || !entry.notes.is_empty() || form == Form::Block && entries.len() > 1 {
                width += WIDTH;
            }
        }
        if !entries.is_empty() {
            width += ", ".len() * (entries.len() - 1) + 2 * form.padding().len();
        }
        Self { form, open, close, entries, is_verbatim, width }
    }
}

impl Entry {
    pub fn is_import(&self) -> bool {
        self.notes.is_empty() && self.pieces.iter().take(2).any(|piece| piece.is("use"))
    }
}

impl Piece {
    pub fn width(&self) -> usize {
        let own = match &self.content {
            Content::Text(text) | Content::Operator(text) => text.len(),
            Content::Group(group) => group.width,
        };
        usize::from(self.follows_space) + own
    }

    pub fn is(&self, wanted: &str) -> bool {
        matches!(&self.content, Content::Text(text) if text == wanted)
    }

    pub fn operator(&self) -> Option<&str> {
        if let Content::Operator(operator) = &self.content { Some(operator) } else { None }
    }

    pub fn group(&self) -> Option<&Group> {
        if let Content::Group(group) = &self.content { Some(group) } else { None }
    }
}

pub(super) fn width_of(pieces: &[Piece]) -> usize {
    pieces.iter().map(Piece::width).sum()
}
