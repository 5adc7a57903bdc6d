//! Finding the references that an object sets.

use crdc_document::path::{follow, steps};
use crdc_document::{Id, Node, Tag};

use crate::extensions::{Marks, Path, Reference};
use crate::kind::Kind;

pub(super) struct Occurrence {
    pub field: String,
    pub place: Vec<&'static str>,
    /// The reference or its selector.
    pub value: Id,
    pub form: Naming,
    /// The object that has the reference, or the list of them, as a field.
    pub holder: Id,
    pub reference: &'static Reference,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    Name,
    /// A selector in place of one reference, which takes the first match.
    SelectsOne,
    /// A selector in place of a list of them.
    SelectsAll,
}

pub(super) enum Literal {
    Text(String),
    /// A list or a number.
    Other,
}

impl Occurrence {
    /// Whether it may stay unresolved. `root` is the object that it was found in.
    pub fn is_optional(&self, root: Node<'_>) -> bool {
        self.standing_literal(root).is_some() || says_any(root.document().node(self.value), self.reference.optional_if)
    }

    pub fn overruled_by(&self, root: Node<'_>) -> Option<Literal> {
        let literal = self.standing_literal(root).filter(|_| !self.reference.always_if.is_empty())?;
        Some(literal.as_str().map_or(Literal::Other, |text| Literal::Text(text.to_owned())))
    }

    /// The literal beside it, unless it is to be resolved even so. Where there is a selector, that decides.
    fn standing_literal<'a>(&self, root: Node<'a>) -> Option<Node<'a>> {
        let doc = root.document();
        let sibling = |name: Option<&str>| doc.node(self.holder).get(name?).filter(|&value| has_content(value));
        let mut deciding = sibling(self.reference.selector).unwrap_or(doc.node(self.value));
        // One item of a list speaks for all.
        if deciding.is_item() {
            deciding =
                deciding.parent()?.children().find(|&it| says_any(it, self.reference.always_if)).unwrap_or(deciding);
        }
        sibling(self.reference.literal)
            .filter(|_| self.reference.beside_literal && !says_any(deciding, self.reference.always_if))
    }
}

/// Whether `value` has its text at one of these paths.
pub(super) fn says_any(value: Node<'_>, conditions: &[(&str, &str)]) -> bool {
    conditions.iter().any(|&(path, wanted)| {
        follow(value, path).is_some_and(|found| match found.as_bool() {
            Some(truth) => wanted.parse() == Ok(truth),
            None => found.as_str() == Some(wanted),
        })
    })
}

/// Whether the selector beside the field picks again, although the field is set.
fn is_outranked(marks: &Marks, holder: Node<'_>) -> bool {
    let Some(reference) = marks.field_reference() else { return false };
    reference.selector.and_then(|name| holder.get(name)).is_some_and(|selector| says_any(selector, reference.always_if))
}

fn has_content(value: Node<'_>) -> bool {
    match value.tag() {
        Tag::Null => false,
        Tag::List => !value.is_empty(),
        _ => value.as_str() != Some(""),
    }
}

pub(super) fn find(kind: &Kind, root: Node<'_>) -> Vec<Occurrence> {
    let mut search = Search { sites: Vec::new(), place: Vec::new() };
    if let Some(marks) = kind.marks {
        search.visit(marks, root, root.id(), &Path::Root);
    }
    search.sites
}

/// The declaration at `path`, if that is a reference.
pub(super) fn declared(kind: &Kind, path: &str) -> Option<&'static Reference> {
    let below = |marks: &'static Marks, step: &str| {
        marks.fields.iter().find(|(name, _)| *name == step).map(|(_, below)| *below).or(marks.items).or(marks.values)
    };
    steps(path).try_fold(kind.marks?, below)?.reference
}

pub(super) fn is_set(reference: &Reference, value: Node<'_>) -> bool {
    reference.parts(value).is_some_and(|parts| parts.name.or(parts.external).is_some())
}

struct Search {
    sites: Vec<Occurrence>,
    place: Vec<&'static str>,
}

impl Search {
    fn visit(&mut self, marks: &'static Marks, node: Node<'_>, holder: Id, path: &Path<'_>) {
        if let Some(reference) = marks.reference.filter(|reference| is_set(reference, node)) {
            self.sites.push(Occurrence {
                field: path.to_string(),
                place: self.place.clone(),
                value: node.id(),
                form: Naming::Name,
                holder,
                reference,
            });
        }
        for &(name, below) in marks.fields {
            let before = self.sites.len();
            if let Some(field) = node.get(name).filter(|_| !is_outranked(below, node)) {
                self.descend(name, below, field, node.id(), &path.field(name));
            }
            if self.sites.len() == before {
                self.add_selector(name, below, node, path);
            }
        }
        match (node.tag(), marks.items, marks.values) {
            (Tag::List, Some(items), _) => {
                for item in node.children() {
                    self.descend("*", items, item, holder, &Path::Item(path, item.index()));
                }
            }
            (Tag::Object, _, Some(values)) => {
                for value in node.children() {
                    self.descend("*", values, value, holder, &Path::Key(path, value.key()));
                }
            }
            _ => {}
        }
    }

    /// The selector that stands in for the field `name` of `holder`, which sets no reference.
    fn add_selector(&mut self, name: &'static str, marks: &'static Marks, holder: Node<'_>, path: &Path<'_>) {
        let Some(reference) = marks.field_reference() else { return };
        let Some(sibling) = reference.selector else { return };
        let Some(selector) = holder.get(sibling).filter(|selector| selector.tag() == Tag::Object) else { return };
        let mut place = self.place.clone();
        place.push(name);
        let form = if marks.reference.is_some() { Naming::SelectsOne } else { Naming::SelectsAll };
        if form == Naming::SelectsAll {
            place.push("*");
        }
        let field = path.field(sibling).to_string();
        self.sites.push(Occurrence { field, place, value: selector.id(), form, holder: holder.id(), reference });
    }

    fn descend(&mut self, step: &'static str, marks: &'static Marks, node: Node<'_>, holder: Id, path: &Path<'_>) {
        if marks.on_create {
            self.place.push(step);
            self.visit(marks, node, holder, path);
            self.place.pop();
        }
    }
}
