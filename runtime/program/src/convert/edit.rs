//! Changing a YAML document's text to hold another value, line by line, so that what stays the same stays as written.

use std::collections::HashMap;
use std::ops::Range;

use crdc_document::yaml::{self, print};
use crdc_document::{Document, Node, Numbers, Tag};

/// What lies deeper is written afresh.
const DEEPEST: usize = 128;
/// Each `#` that may start a comment takes a pass over its line.
const MOST_TRIES: usize = 16;

/// `text` holds `before`. `None` if it cannot be changed in place, as where an anchor would go.
pub(super) fn edited(text: &str, before: Node<'_>, after: Node<'_>) -> Option<String> {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let whole = if text.ends_with('\n') { text.to_owned() } else { format!("{text}{line_end}") };
    let mut editor = Editor { text: whole.clone(), line_end, remarks: HashMap::new(), depth: 0 };
    // The first pass finds the comments of the fields that move, which may move up.
    editor.collection(0..whole.len(), before, after)?;
    editor.text.clone_from(&whole);
    let result = editor.collection(0..whole.len(), before, after)?;

    let mut doc = Document::new();
    let read = yaml::parse(&mut doc, &result, yaml::split(&result).first()?).ok()?.root?;
    (doc.node(read).to_go_json() == after.to_go_json()).then_some(result)
}

struct Editor {
    /// The dash of an item is blanked while the object in it is edited.
    text: String,
    line_end: &'static str,
    /// Those of each member that is gone, by where its value was written.
    remarks: HashMap<usize, Remarks>,
    depth: usize,
}

/// The comments of a member.
#[derive(Default)]
struct Remarks {
    above: Vec<String>,
    beside: String,
}

/// The lines of a member or an item.
#[derive(Clone)]
struct Piece {
    /// With the comments right above it, and all that follows up to the next one.
    lines: Range<usize>,
    /// Where the line of its key, or of its dash, starts.
    head: usize,
    indent: usize,
}

impl Editor {
    /// `lines` hold all the children of `before`, in block style.
    fn collection(&mut self, lines: Range<usize>, before: Node<'_>, after: Node<'_>) -> Option<String> {
        if before.tag() != after.tag() || before.is_empty() || after.is_empty() || self.depth == DEEPEST {
            return None;
        }
        let pieces = self.pieces(lines.clone(), before)?;
        let mut out = self.text[lines.start..pieces[0].lines.start].to_owned();
        self.depth += 1;
        if before.tag() == Tag::Object {
            self.members(&mut out, &pieces, before, after);
        } else {
            self.items(&mut out, &pieces, before, after);
        }
        self.depth -= 1;
        Some(out)
    }

    /// A new member goes where the field that it came from stood, or else last.
    fn members(&mut self, out: &mut String, pieces: &[Piece], before: Node<'_>, after: Node<'_>) {
        let mut added: Vec<_> = after.children().filter(|member| before.find(member.key()).is_none()).collect();
        let lines = pieces[0].lines.start..pieces[pieces.len() - 1].lines.end;
        let origin = |member: &Node<'_>| Some(member.offset()).filter(|at| lines.contains(at)).unwrap_or(lines.end - 1);
        added.sort_by_key(origin);
        let mut added = added.into_iter().peekable();
        for (piece, member) in pieces.iter().zip(before.children()) {
            let (own, rest) = self.split_off_rest(piece);
            match after.find(member.key()) {
                Some(now) => self.child(out, &own, member, now),
                None => self.note_remarks(&own, member),
            }
            while let Some(new) = added.next_if(|new| origin(new) < piece.lines.end) {
                self.write(out, new, piece.indent);
            }
            out.push_str(&self.text[rest]);
        }
    }

    fn items(&mut self, out: &mut String, pieces: &[Piece], before: Node<'_>, after: Node<'_>) {
        for ((piece, item), now) in pieces.iter().zip(before.children()).zip(after.children()) {
            let (own, rest) = self.split_off_rest(piece);
            self.child(out, &own, item, now);
            out.push_str(&self.text[rest]);
        }
        after.children().skip(pieces.len()).for_each(|new| self.write(out, new, pieces[0].indent));
    }

    fn child(&mut self, out: &mut String, piece: &Piece, before: Node<'_>, after: Node<'_>) {
        if before.equals(after, Numbers::ByType) {
            return out.push_str(&self.text[piece.lines.clone()]);
        }
        let edited = if before.is_item() {
            self.within_item(piece, before, after)
        } else {
            self.below_head(piece, before, after)
        };
        match edited {
            Some(text) => out.extend([&self.text[piece.lines.start..piece.head], &text]),
            None => {
                self.note_remarks(piece, before);
                self.write_with(out, after, piece.indent, self.remarks.get(&before.offset()));
            }
        }
    }

    fn below_head(&mut self, piece: &Piece, before: Node<'_>, after: Node<'_>) -> Option<String> {
        let body = piece.head + self.line_at(piece.head).len();
        let children = self.collection(body..piece.lines.end, before, after)?;
        Some(self.text[piece.head..body].to_owned() + &children)
    }

    fn within_item(&mut self, piece: &Piece, before: Node<'_>, after: Node<'_>) -> Option<String> {
        let dash = piece.head + piece.indent;
        if is_remark(self.line_at(dash + 1)) {
            return self.below_head(piece, before, after);
        }
        self.text.replace_range(dash..=dash, " ");
        let edited = self.collection(piece.head..piece.lines.end, before, after);
        self.text.replace_range(dash..=dash, "-");
        let mut edited = edited?;
        let remarks: usize = edited.split_inclusive('\n').take_while(|line| is_remark(line)).map(str::len).sum();
        edited.replace_range(remarks + piece.indent..=remarks + piece.indent, "-");
        Some(edited)
    }

    /// One for each child, if each starts a line, and all are indented alike.
    fn pieces(&self, lines: Range<usize>, parent: Node<'_>) -> Option<Vec<Piece>> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut remarks_start = None;
        let mut at = lines.start;
        for line in self.text[lines.clone()].split_inclusive('\n') {
            let indent = indent_of(line);
            let is_outermost = pieces.first().is_none_or(|first| indent <= first.indent);
            let is_dash = line[indent..].strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_whitespace));
            if is_outermost && line[indent..].starts_with('#') {
                remarks_start.get_or_insert(at);
            } else {
                let start = remarks_start.take().unwrap_or(at);
                if is_outermost
                    && !is_remark(line)
                    && !line.starts_with("---")
                    && is_dash == (parent.tag() == Tag::List)
                {
                    pieces.last_mut().into_iter().for_each(|last| last.lines.end = start);
                    pieces.push(Piece { lines: start..lines.end, head: at, indent });
                }
            }
            at += line.len();
        }
        let is_placed = |(piece, child): (&Piece, Node<'_>)| {
            let start = piece.head + piece.indent;
            piece.indent == pieces[0].indent
                && !self.text[start..].starts_with(['{', '['])
                && (child.is_item() || (start..piece.lines.end).contains(&child.key_offset()))
        };
        (pieces.len() == parent.len() && pieces.iter().zip(parent.children()).all(is_placed)).then_some(pieces)
    }

    /// The blank lines and the comments that follow a piece are not its own.
    fn split_off_rest(&self, piece: &Piece) -> (Piece, Range<usize>) {
        let lines = self.text[piece.head..piece.lines.end].split_inclusive('\n').rev();
        let is_loose = |line: &&str| line.trim().is_empty() || is_remark(line) && indent_of(line) <= piece.indent;
        let end = piece.lines.end - lines.take_while(is_loose).map(str::len).sum::<usize>();
        (Piece { lines: piece.lines.start..end, ..*piece }, end..piece.lines.end)
    }

    fn line_at(&self, start: usize) -> &str {
        self.text[start..].split_inclusive('\n').next().unwrap_or_default()
    }

    /// Of a child that is not kept as it is written, and of all below it.
    fn note_remarks(&mut self, piece: &Piece, child: Node<'_>) {
        let body = piece.head + self.line_at(piece.head).len();
        let above = self.text[piece.lines.start..piece.head].lines().map(|line| line.trim().to_owned()).collect();
        let beside = comment_in(self.line_at(piece.head)).to_owned();
        if child.tag() == Tag::Object && !child.is_item() && self.depth < DEEPEST {
            self.depth += 1;
            for (piece, member) in self.pieces(body..piece.lines.end, child).iter().flatten().zip(child.children()) {
                self.note_remarks(piece, member);
            }
            self.depth -= 1;
        }
        self.remarks.insert(child.offset(), Remarks { above, beside });
    }

    /// An object that a conversion has made stands where its first field did, and leaves the comments to that.
    fn write(&self, out: &mut String, child: Node<'_>, indent: usize) {
        let is_made = child.tag() == Tag::Object && child.children().any(|member| member.offset() == child.offset());
        self.write_with(out, child, indent, self.remarks.get(&child.offset()).filter(|_| !is_made));
    }

    fn write_with(&self, out: &mut String, child: Node<'_>, indent: usize, remarks: Option<&Remarks>) {
        let margin = " ".repeat(indent);
        for line in remarks.iter().flat_map(|remarks| &remarks.above) {
            out.extend([&margin, line, self.line_end]);
        }
        let mut afresh = String::new();
        print::write_child(&mut afresh, child, indent);
        let (first, rest) = afresh.split_once('\n').unwrap_or_default();
        out.extend([margin.as_str(), first, remarks.map_or("", |remarks| &remarks.beside), self.line_end]);
        if child.tag() == Tag::Object && !child.is_item() && first.ends_with(':') && indent < DEEPEST {
            child.children().for_each(|member| self.write(out, member, indent + 2));
        } else {
            out.push_str(&rest.replace('\n', self.line_end));
        }
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// A blank line, or a comment.
fn is_remark(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}

/// With the spaces before it. A `#` within quotes starts none.
fn comment_in(line: &str) -> &str {
    let is_outside_quotes = |at: &usize| ['"', '\''].iter().all(|quote| line[..*at].matches(*quote).count() % 2 == 0);
    match line.match_indices(" #").map(|(at, _)| at).take(MOST_TRIES).find(is_outside_quotes) {
        Some(at) => line[line[..at].trim_end().len()..].trim_end(),
        None => "",
    }
}
