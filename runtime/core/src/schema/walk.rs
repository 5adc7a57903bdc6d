//! The one pass over an object: prune, default and check each value, children first.

use crdc_document::{Document, Id, Tag};

use super::prepared::Prepared;
use super::uniqueness;
use crate::keywords::Check;
use crate::metadata::embedded;
use crate::shape::{Field, ListType, Presence, Shape, UNDECLARED};
use crate::tally::{Tally, Unknown};

/// Up to so many required or defaulted fields, searching the object for each is fastest.
const FEW_EXPECTED: usize = 64;
/// What is noted of them lies on the stack, so that a valid object allocates nothing.
const POSITIONS_IN_A_PASS: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// Only prune, as converting to another version does.
    Prune,
    /// Only default. Unknown fields and nulls stay.
    Default,
    /// Only prune and default.
    Normalize,
    Judge,
    /// Judge, with `status` left out at the root: a create, when there is a status subresource.
    JudgeWithoutStatus,
    /// Judge a default, whose nulls stay.
    AsWritten,
}

pub(crate) struct Walk<'a> {
    pub doc: &'a mut Document,
    pub tally: &'a mut Tally,
    pub mode: Mode,
    pub root: (Id, &'static Shape),
    /// Paths in messages start here, in a status update.
    pub base: Option<Id>,
    /// Only for judging a create: in an update a default may meet a transition rule.
    pub prepared: Option<&'a mut Prepared>,
}

/// A field's bit in a set of those seen. Past the first 64 there is none, and the object is searched instead.
#[inline]
fn bit(position: usize) -> u64 {
    1u64.unbounded_shl(position as u32)
}

impl Walk<'_> {
    #[inline]
    fn judges(&self) -> bool {
        matches!(self.mode, Mode::Judge | Mode::JudgeWithoutStatus | Mode::AsWritten)
    }

    pub fn run(&mut self) {
        self.value(self.root.0, self.root.1);
    }

    #[inline(always)]
    pub fn value(&mut self, id: Id, shape: &'static Shape) {
        let tag = self.doc.node(id).tag();
        let is_judged = self.judges();
        if !shape.rules.is_empty() && is_judged && tag != Tag::Null {
            self.tally.ruled.push((id, shape));
        }
        match tag {
            Tag::Object if shape.resource && id != self.root.0 && self.mode != Mode::Default => {
                self.embedded(id, shape);
            }
            Tag::Object => self.object(id, shape),
            Tag::List => self.list(id, shape),
            _ => {}
        }
        let is_constrained = shape.check.is_some() || shape.linked_check.is_some();
        if (is_constrained || !shape.ty.includes(tag)) && is_judged {
            self.check(id, shape);
        }
    }

    #[inline(always)]
    fn check(&mut self, id: Id, shape: &'static Shape) {
        let node = self.doc.node(id);
        let check = &mut Check::new(&mut self.tally.faults, self.base);
        if !(shape.ty.includes(node.tag()) || node.is_null() && shape.nullable) {
            check.of_type(node, shape.ty, shape.format);
        }
        if let Some(keywords) = shape.check {
            keywords(check, node);
        } else if let Some(keywords) = shape.linked_check {
            keywords(check, node);
        }
    }

    #[inline(never)]
    fn embedded(&mut self, id: Id, shape: &'static Shape) {
        if self.tally.faults.is_settled() {
            return;
        }
        if self.mode != Mode::AsWritten && !self.tally.keeps_nulls {
            embedded::drop_nulls(self.doc, id, shape);
        }
        let unknown_before = self.tally.unknown.len();
        let is_decoded = embedded::decode(self.doc, self.tally, id, self.root.1);
        if self.mode == Mode::AsWritten {
            // The server lets a default's metadata hold unknown fields.
            self.tally.unknown.truncate(unknown_before);
        }
        self.object(id, shape);
        if is_decoded && self.judges() {
            embedded::judge(self.doc.node(id), self.tally, self.root.1);
        }
    }

    #[inline(never)]
    fn object(&mut self, id: Id, shape: &'static Shape) {
        if self.tally.faults.is_settled() {
            return;
        }
        if shape.preserve && shape.fields.is_empty() && shape.values.is_none() {
            return;
        }
        let mut previous = None;
        let mut cursor = self.doc.first_child(id);
        let mut seen = 0;
        while let Some(member) = cursor {
            cursor = self.doc.next_sibling(member);
            let node = self.doc.node(member);
            let (child, bit) = match shape.position(node.key_bytes(), node.key_hash()) {
                Some(found) => (Some(shape.fields[found].1), bit(found)),
                None => (shape.values, 0),
            };
            let is_null = node.is_null();
            let kept = match child {
                Some(child) if is_null && !child.nullable && !self.replace_null(member, child) => false,
                Some(child) => {
                    self.value(member, child);
                    seen |= bit;
                    true
                }
                None if shape.preserve || self.mode == Mode::Default => true,
                None if shape.resource
                    && matches!(self.doc.node(member).key_bytes(), b"apiVersion" | b"kind" | b"metadata") =>
                {
                    true
                }
                None => {
                    self.tally.unknown.push(Unknown { node: member, owner: shape });
                    false
                }
            };
            if kept {
                previous = Some(member);
            } else {
                self.doc.unlink(previous, member);
            }
        }
        if shape.expected.len() > FEW_EXPECTED {
            return self.supply_many(id, shape, previous);
        }
        for &position in shape.expected {
            let bit = bit(position as usize);
            if seen & bit == 0 && self.mode != Mode::Prune {
                let field = &shape.fields[position as usize];
                if bit != 0 || self.doc.node(id).get(field.0).is_none() {
                    previous = self.supply(id, field, previous).or(previous);
                }
            }
        }
    }

    /// Notes which fields there are in one pass, since searching the object for each would take their square.
    #[cold]
    fn supply_many(&mut self, object: Id, shape: &'static Shape, mut last: Option<Id>) {
        if self.mode == Mode::Prune {
            return;
        }
        for positions in shape.expected.chunks(POSITIONS_IN_A_PASS) {
            let mut is_there = [false; POSITIONS_IN_A_PASS];
            for member in self.doc.node(object).children() {
                if let Some(position) = shape.position(member.key_bytes(), member.key_hash())
                    && let Ok(found) = positions.binary_search(&(position as u32))
                {
                    is_there[found] = true;
                }
            }
            for (&position, is_there) in positions.iter().zip(is_there) {
                if !is_there {
                    last = self.supply(object, &shape.fields[position as usize], last).or(last);
                }
            }
        }
    }

    /// Defaults, or reports, a field that `object` lacks. `last` is its last member; returns the one added.
    #[inline(never)]
    fn supply(&mut self, object: Id, field: &'static Field, last: Option<Id>) -> Option<Id> {
        let &(name, shape, presence) = field;
        if presence == Presence::Required && self.judges() {
            Check::new(&mut self.tally.faults, self.base).required(self.doc.node(object), name);
        }
        if object == self.root.0 && self.mode == Mode::JudgeWithoutStatus && name == "status" {
            return None;
        }
        if let Some(prepared) = self.prepared.as_mut().and_then(|all| all.get(field, self.tally.release())) {
            if !self.tally.may_default(self.doc.node(self.root.0), prepared.member.text_len()) {
                return None;
            }
            self.tally.work_of_defaults += prepared.cost;
            return Some(self.doc.append_fragment(object, last, &prepared.member));
        }
        let value = self.default_of(name, shape)?;
        let key = self.doc.store(name);
        self.doc.append(object, last, key, value);
        // The compiler has checked the default against the schema, which for a scalar leaves only rules.
        if !shape.rules.is_empty() || matches!(self.doc.node(value).tag(), Tag::List | Tag::Object) {
            self.value(value, shape);
        }
        Some(value)
    }

    #[inline(never)]
    fn list(&mut self, id: Id, shape: &'static Shape) {
        let Some(items) = shape.items else {
            if !shape.preserve {
                self.empty_objects_in(id);
            }
            return;
        };
        let mut cursor = self.doc.first_child(id);
        while let Some(item) = cursor {
            cursor = self.doc.next_sibling(item);
            if self.doc.node(item).is_null() && !items.nullable {
                self.replace_null(item, items);
            }
            self.value(item, items);
        }
        if self.judges() && !matches!(shape.list, ListType::Atomic) {
            uniqueness::check(self.doc.node(id), shape, self.root.1, self.tally);
        }
    }

    /// Prunes a list that has no schema for its items.
    #[cold]
    fn empty_objects_in(&mut self, list: Id) {
        let mut open = vec![list];
        while let Some(id) = open.pop() {
            match self.doc.node(id).tag() {
                Tag::List => open.extend(self.doc.node(id).children().map(|item| item.id())),
                Tag::Object => self.object(id, &UNDECLARED),
                _ => {}
            }
        }
    }

    /// Returns whether a value stands there afterwards.
    #[cold]
    fn replace_null(&mut self, id: Id, shape: &'static Shape) -> bool {
        if self.mode == Mode::AsWritten {
            return true;
        }
        self.default_of("", shape).map(|value| self.doc.replace(id, value)).is_some()
            || self.mode == Mode::Default
            || self.tally.keeps_nulls
    }

    /// `name` is that of the member which it is to become, if that is new.
    fn default_of(&mut self, name: &str, shape: &'static Shape) -> Option<Id> {
        let json = shape.default?;
        if !self.tally.may_default(self.doc.node(self.root.0), name.len() + json.len()) {
            return None;
        }
        match json
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|text| !text.bytes().any(|byte| byte == b'\\'))
        {
            Some(text) => Some(self.doc.push_string(text)),
            None => self.doc.parse_json_str(json).ok(),
        }
    }
}
