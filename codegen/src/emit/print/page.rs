//! An outline into lines. Each part stays on its line if it fits there, and otherwise breaks where it binds least.
//!
//! `tail` is the width of what must follow a part on its last line.

use super::outline::{Content, Entry, Form, Group, Note, Piece, WIDTH, width_of};

const INDENT: &str = "    ";

#[derive(Clone, Copy)]
pub(super) enum Comments {
    Doc,
    Plain,
}

pub(super) struct Page {
    text: String,
    comments: Comments,
    /// Where the last line starts in `text`.
    line_start: usize,
    /// How often that line is indented.
    depth: usize,
}

impl Page {
    pub fn new(heading: String, comments: Comments) -> Self {
        Self { text: heading, comments, line_start: 0, depth: 0 }
    }

    pub fn with_items(mut self, items: &[Entry]) -> String {
        self.statements(items, Form::Items, 0);
        self.text + "\n"
    }

    fn new_line(&mut self, depth: usize) {
        self.text.push('\n');
        self.line_start = self.text.len();
        self.depth = depth;
        self.text.extend(std::iter::repeat_n(INDENT, depth));
    }

    fn fits(&self, width: usize) -> bool {
        self.text.len() - self.line_start + width <= WIDTH
    }

    fn space_before(&mut self, piece: &Piece) {
        if piece.follows_space && !self.text.ends_with([' ', '\n']) {
            self.text.push(' ');
        }
    }

    fn statements(&mut self, entries: &[Entry], form: Form, depth: usize) {
        let mut previous: Option<&Entry> = None;
        for entry in entries {
            if form == Form::Items && previous.is_some_and(|previous| !(previous.is_import() && entry.is_import())) {
                self.text.push('\n');
            }
            self.entry(entry, depth, 0);
            previous = Some(entry);
        }
    }

    fn entry(&mut self, entry: &Entry, depth: usize, tail: usize) {
        for note in &entry.notes {
            self.new_line(depth);
            match (note, self.comments) {
                (Note::OuterDoc(line), Comments::Doc) => self.text.extend(["///", line.trim_end()]),
                (Note::OuterDoc(line), Comments::Plain) => self.text.extend(["//", line.trim_end()]),
                (Note::InnerDoc(line), _) => self.text.extend(["//!", line.trim_end()]),
                (Note::Attribute(pieces), _) => self.pieces(pieces, 0),
            }
        }
        if !entry.pieces.is_empty() {
            self.new_line(depth);
            self.pieces(&entry.pieces, tail);
        }
    }

    fn on_one_line(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            self.space_before(piece);
            match &piece.content {
                Content::Text(text) | Content::Operator(text) => self.text.push_str(text),
                Content::Group(group) => self.group_on_one_line(group),
            }
        }
    }

    fn group_on_one_line(&mut self, group: &Group) {
        self.text.push_str(group.open);
        for (position, entry) in group.entries.iter().enumerate() {
            self.text.push_str(if position == 0 { group.form.padding() } else { ", " });
            self.on_one_line(&entry.pieces);
        }
        if !group.entries.is_empty() {
            self.text.push_str(group.form.padding());
        }
        self.text.push_str(group.close);
    }

    fn pieces(&mut self, pieces: &[Piece], tail: usize) {
        if self.fits(width_of(pieces) + tail) {
            self.on_one_line(pieces);
        } else if pieces.iter().any(|piece| block(piece).is_some()) {
            self.around_blocks(pieces, tail);
        } else if let Some(operator) = weakest_operator(pieces) {
            self.around_operator(pieces, operator, tail);
        } else {
            self.chain(pieces, tail);
        }
    }

    fn around_blocks(&mut self, pieces: &[Piece], tail: usize) {
        let depth = self.depth;
        for part in pieces.split_inclusive(|piece| block(piece).is_some()) {
            match part {
                [head @ .., last] if let Some(block) = block(last) => {
                    self.pieces(head, " {".len());
                    self.space_before(last);
                    self.on_own_lines(block, depth);
                }
                _ => self.pieces(part, tail),
            }
        }
    }

    fn around_operator(&mut self, pieces: &[Piece], operator: &str, tail: usize) {
        let depth = self.depth;
        for (position, operand) in pieces.split(|piece| piece.operator() == Some(operator)).enumerate() {
            if position > 0 {
                self.new_line(depth + 1);
                self.text.push_str(operator);
            }
            self.pieces(operand, tail);
        }
    }

    /// A method's call moves to the next line if it is whole there.
    fn chain(&mut self, pieces: &[Piece], tail: usize) {
        let depth = self.depth;
        let mut links =
            pieces.chunk_by(|last, next| !(next.is(".") && (last.is("?") || last.group().is_some()))).peekable();
        while let Some(link) = links.next() {
            let tail = if links.peek().is_some() { 0 } else { tail };
            let width = width_of(link) + tail;
            if link[0].is(".") && !self.fits(width) && (depth + 1) * INDENT.len() + width <= WIDTH {
                self.new_line(depth + 1);
            }
            self.link(link, tail);
        }
    }

    fn link(&mut self, pieces: &[Piece], tail: usize) {
        for (position, piece) in pieces.iter().enumerate() {
            let rest = &pieces[position + 1..];
            let tail = match rest.iter().position(|later| later.group().is_some()) {
                Some(next_group) => width_of(&rest[..next_group]) + "(".len(),
                None => width_of(rest) + tail,
            };
            match piece.group() {
                Some(group) if !self.fits(piece.width() + tail) => {
                    self.space_before(piece);
                    self.too_wide(group, tail);
                }
                _ => self.on_one_line(&pieces[position..=position]),
            }
        }
    }

    fn too_wide(&mut self, group: &Group, tail: usize) {
        match group.entries.as_slice() {
            [only] if group.form == Form::List && self.stays_in_line(only) => {
                self.text.push_str(group.open);
                self.pieces(&only.pieces, tail + group.close.len());
                self.text.push_str(group.close);
            }
            _ => self.on_own_lines(group, self.depth),
        }
    }

    /// A lone argument does if it is one word, or if its own brackets can take the break.
    fn stays_in_line(&self, entry: &Entry) -> bool {
        let pieces = &entry.pieces;
        let is_plain = !pieces.iter().any(|piece| piece.operator().is_some() || block(piece).is_some());
        let first_group = pieces.iter().position(|piece| piece.group().is_some());
        let opens_here = first_group.is_some_and(|at| self.fits(width_of(&pieces[..at]) + "((".len()));
        entry.notes.is_empty() && is_plain && (pieces.len() == 1 || opens_here)
    }

    fn on_own_lines(&mut self, group: &Group, depth: usize) {
        self.text.push_str(group.open);
        if group.form.has_commas() {
            self.list(group, depth + 1);
        } else {
            self.statements(&group.entries, group.form, depth + 1);
        }
        if !group.entries.is_empty() {
            self.new_line(depth);
        }
        self.text.push_str(group.close);
    }

    fn list(&mut self, group: &Group, depth: usize) {
        let is_table = group.entries.iter().all(is_number);
        for (position, entry) in group.entries.iter().enumerate() {
            if is_table && position > 0 && self.fits(width_of(&entry.pieces) + ", ".len()) {
                self.text.push(' ');
                self.on_one_line(&entry.pieces);
            } else {
                self.entry(entry, depth, ",".len());
            }
            if position + 1 < group.entries.len() || takes_last_comma(group, entry) {
                self.text.push(',');
            }
        }
    }
}

fn block(piece: &Piece) -> Option<&Group> {
    piece.group().filter(|group| group.form == Form::Block || group.form.ends_item())
}

fn weakest_operator(pieces: &[Piece]) -> Option<&str> {
    pieces.iter().filter_map(Piece::operator).max_by_key(|&operator| (operator == "||", operator == "&&"))
}

fn is_number(entry: &Entry) -> bool {
    let is_digit = |first: char| first.is_ascii_digit();
    matches!(entry.pieces.as_slice(), [Piece { content: Content::Text(text), .. }] if text.starts_with(is_digit))
}

/// It would make a tuple of `(x)`, and none may follow `..base`.
fn takes_last_comma(group: &Group, last: &Entry) -> bool {
    let is_alone = group.form == Form::List && group.entries.len() == 1;
    !group.is_verbatim && !is_alone && !last.pieces.first().is_some_and(|first| first.is(".."))
}
