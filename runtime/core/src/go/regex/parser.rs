//! Go's pattern syntax. The parser keeps its own stack, so nesting cannot overflow the thread's.

use crdc_document::go::text::split_digits;
use regex_syntax::hir::{ClassUnicode, Hir, Look};

use super::class;
use super::node::Term;

/// Go's reason, and the part of the pattern that it quotes.
type Result<'a, T> = std::result::Result<T, (&'static str, &'a str)>;

pub const TOO_LARGE: &str = "expression too large";
const BAD_RANGE: &str = "invalid character class range";
const BAD_COUNT: &str = "invalid repeat count";

const MAX_COPIES: u32 = 1000;
const MAX_HEIGHT: u32 = 1000;
/// Go allows 128 MiB each for instructions of 40 bytes and class ranges of 8.
const MAX_SIZE: u64 = (128 << 20) / 40;
const MAX_RANGES: usize = (128 << 20) / 8;

pub fn parse(pattern: &str) -> Result<'_, Term> {
    let mut parser =
        PatternParser { pattern, rest: pattern, last_posix_end: pattern.rfind(":]"), ..PatternParser::default() };
    let mut previous_repeat = None;
    while !parser.rest.is_empty() {
        let start = parser.rest;
        previous_repeat = match parser.repeat_counts()? {
            Some((min, max)) => parser.repeat(min, max, start, previous_repeat).map(|()| Some(start))?,
            None => parser.term().map(|()| None)?,
        };
    }
    let whole = parser.finish_choice()?;
    if parser.enclosing.is_empty() { Ok(whole) } else { Err(("missing closing )", pattern)) }
}

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    multi_line: bool,
    dot_matches_newline: bool,
    lazy: bool,
}

#[derive(Default)]
struct Group {
    branches: Vec<Term>,
    /// Where the current branch starts among the parser's terms.
    start: usize,
    captures: bool,
    outer_flags: Flags,
}

#[derive(Default)]
struct PatternParser<'a> {
    pattern: &'a str,
    rest: &'a str,
    flags: Flags,
    /// The terms of every open branch. A plain group leaves its own in place, so that nesting copies nothing.
    terms: Vec<Term>,
    /// Where the terms start that a repetition would apply to.
    operand: Option<usize>,
    group: Group,
    enclosing: Vec<Group>,
    ranges: usize,
    /// Saves a fruitless search at every `[:`.
    last_posix_end: Option<usize>,
}

impl<'a> PatternParser<'a> {
    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    fn within_limits(&self, node: Term) -> Result<'a, Term> {
        if node.size > MAX_SIZE || self.ranges > MAX_RANGES {
            Err((TOO_LARGE, self.pattern))
        } else if node.height > MAX_HEIGHT {
            Err(("expression nests too deeply", self.pattern))
        } else {
            Ok(node)
        }
    }

    fn push(&mut self, node: Term) -> Result<'a, ()> {
        self.operand = Some(self.terms.len());
        self.terms.push(self.within_limits(node)?);
        Ok(())
    }

    fn push_look(&mut self, look: Look) -> Result<'a, ()> {
        self.push(Term::leaf(Hir::look(look)))
    }

    fn push_class(&mut self, class: ClassUnicode) -> Result<'a, ()> {
        self.ranges += class.ranges().len();
        self.push(Term::class(class))
    }

    fn push_literal(&mut self, code: u32) -> Result<'a, ()> {
        match char::from_u32(code) {
            Some(c) if !self.flags.ignore_case => {
                self.push(Term::leaf(Hir::literal(c.encode_utf8(&mut [0; 4]).as_bytes())))
            }
            _ => self.push_class(self.folded(class::range(code, code))),
        }
    }

    fn folded(&self, class: ClassUnicode) -> ClassUnicode {
        if self.flags.ignore_case { class::with_other_cases(class) } else { class }
    }

    fn term(&mut self) -> Result<'a, ()> {
        let start = self.rest;
        if let Some(class) = self.class_escape()? {
            return self.push_class(class);
        }
        let Flags { multi_line, dot_matches_newline, .. } = self.flags;
        match self.next().unwrap_or_default() {
            '(' => self.open_group(start),
            ')' => self.close_group(),
            '|' => {
                self.finish_branch();
                Ok(())
            }
            '^' => self.push_look(if multi_line { Look::StartLF } else { Look::Start }),
            '$' => self.push_look(if multi_line { Look::EndLF } else { Look::End }),
            '.' => {
                let excluded = if dot_matches_newline { ClassUnicode::empty() } else { class::range(0x0a, 0x0a) };
                self.push(Term::class(class::complement(&excluded)))
            }
            '[' => self.bracketed(start).and_then(|class| self.push_class(class)),
            '\\' if self.eat("A") => self.push_look(Look::Start),
            '\\' if self.eat("z") => self.push_look(Look::End),
            '\\' if self.eat("b") => self.push_look(Look::WordAscii),
            '\\' if self.eat("B") => self.push_look(Look::WordAsciiNegate),
            '\\' if self.eat("Q") => {
                let (quoted, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
                self.rest = rest;
                quoted.chars().try_for_each(|c| self.push_literal(c.into()))
            }
            '\\' => self.escape(start).and_then(|code| self.push_literal(code)),
            c => self.push_literal(c.into()),
        }
    }

    /// Reads a repetition operator, if one is next. Malformed braces are literal text.
    fn repeat_counts(&mut self) -> Result<'a, Option<(u32, Option<u32>)>> {
        for (operator, counts) in [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))] {
            if self.eat(operator) {
                return Ok(Some(counts));
            }
        }
        let start = self.rest;
        let Some((min, max, rest)) = braced_counts(start) else { return Ok(None) };
        self.rest = rest;
        if !(min..=MAX_COPIES).contains(&max.unwrap_or(min)) {
            return Err((BAD_COUNT, self.since(start)));
        }
        Ok(Some((min, max)))
    }

    fn repeat(&mut self, min: u32, max: Option<u32>, start: &'a str, previous: Option<&'a str>) -> Result<'a, ()> {
        let greedy = self.eat("?") == self.flags.lazy;
        if let Some(previous) = previous {
            return Err(("invalid nested repetition operator", self.since(previous)));
        }
        let operand = self.operand.ok_or(("missing argument to repetition operator", self.since(start)))?;
        let node = Term::sequence(self.terms.drain(operand..).collect()).repeated(min, max, greedy);
        let copies = node.copies;
        self.push(node)?;
        if copies > MAX_COPIES { Err((BAD_COUNT, self.since(start))) } else { Ok(()) }
    }

    fn open_group(&mut self, start: &'a str) -> Result<'a, ()> {
        let outer_flags = self.flags;
        let named = self.rest.strip_prefix("?P<").or_else(|| self.rest.strip_prefix("?<"));
        let captures = match named.filter(|rest| !rest.is_empty()) {
            Some(named) => {
                let (name, rest) = named.split_once('>').unwrap_or_default();
                self.rest = rest;
                if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
                    return Err(("invalid named capture", self.since(start)));
                }
                true
            }
            None if self.eat("?") => match self.set_flags() {
                Some(':') => false,
                Some(_) => return Ok(()),
                None => return Err(("invalid or unsupported Perl syntax", self.since(start))),
            },
            None => true,
        };
        let group = Group { branches: Vec::new(), start: self.terms.len(), captures, outer_flags };
        self.enclosing.push(std::mem::replace(&mut self.group, group));
        self.operand = None;
        Ok(())
    }

    /// Returns the colon or parenthesis that ends the flags.
    fn set_flags(&mut self) -> Option<char> {
        let mut enable = true;
        loop {
            let follows_dash = !enable && self.since(self.pattern).ends_with('-');
            match self.next()? {
                'i' => self.flags.ignore_case = enable,
                'm' => self.flags.multi_line = enable,
                's' => self.flags.dot_matches_newline = enable,
                'U' => self.flags.lazy = enable,
                '-' if enable => enable = false,
                end @ (':' | ')') if !follows_dash => return Some(end),
                _ => return None,
            }
        }
    }

    fn close_group(&mut self) -> Result<'a, ()> {
        let outer = self.enclosing.pop().ok_or(("unexpected )", self.pattern))?;
        if self.group.captures || !self.group.branches.is_empty() {
            let node = self.finish_choice()?;
            self.push(if self.group.captures { node.captured() } else { node })?;
        }
        self.operand = Some(self.group.start);
        self.flags = std::mem::replace(&mut self.group, outer).outer_flags;
        Ok(())
    }

    fn finish_branch(&mut self) {
        self.group.branches.push(Term::sequence(self.terms.drain(self.group.start..).collect()));
        self.operand = None;
    }

    fn finish_choice(&mut self) -> Result<'a, Term> {
        self.finish_branch();
        let branches = std::mem::take(&mut self.group.branches);
        self.within_limits(Term::choice(branches))
    }

    /// Reads what follows a backslash as one code point.
    fn escape(&mut self, start: &'a str) -> Result<'a, u32> {
        let octal_follows = |parser: &Self| parser.rest.starts_with(|c: char| c.is_digit(8));
        let code = match self.next().ok_or(("trailing backslash at end of expression", ""))? {
            first @ '0'..='7' if first == '0' || octal_follows(self) => {
                let length = self.rest.chars().take(2).take_while(|c| c.is_digit(8)).count();
                self.rest = &self.rest[length..];
                u32::from_str_radix(&self.since(start)[1..], 8).ok()
            }
            'x' if self.eat("{") => self.braced_hex(),
            'x' => {
                let [high, low] = [self.next(), self.next()].map(|digit| digit?.to_digit(16));
                high.zip(low).map(|(high, low)| high << 4 | low)
            }
            'a' => Some(0x07),
            't' => Some(0x09),
            'n' => Some(0x0a),
            'v' => Some(0x0b),
            'f' => Some(0x0c),
            'r' => Some(0x0d),
            c if c.is_ascii() && !c.is_ascii_alphanumeric() => Some(c.into()),
            _ => None,
        };
        code.ok_or(("invalid escape sequence", self.since(start)))
    }

    fn braced_hex(&mut self) -> Option<u32> {
        let mut code = self.next()?.to_digit(16)?;
        while !self.eat("}") {
            code = Some(code << 4 | self.next()?.to_digit(16)?).filter(|&code| code <= char::MAX.into())?;
        }
        Some(code)
    }

    /// Reads `\d`, `\p{L}` or the like, if one is next.
    fn class_escape(&mut self) -> Result<'a, Option<ClassUnicode>> {
        let start = self.rest;
        let &[b'\\', letter, ..] = start.as_bytes() else { return Ok(None) };
        let mut negated = letter.is_ascii_uppercase();
        let class = if let Some(class) = class::perl(letter.to_ascii_lowercase()) {
            self.rest = &start[2..];
            self.folded(class)
        } else if self.eat(r"\p") || self.eat(r"\P") {
            let name;
            (name, self.rest) = match self.next() {
                Some('{') => self.rest.split_once('}').ok_or((BAD_RANGE, start))?,
                _ => (&self.since(start)[2..], self.rest),
            };
            negated ^= name.starts_with('^');
            class::unicode(name.strip_prefix('^').unwrap_or(name), self.flags.ignore_case)
                .ok_or((BAD_RANGE, self.since(start)))?
        } else {
            return Ok(None);
        };
        Ok(Some(if negated { class::complement(&class) } else { class }))
    }

    /// Reads what follows an opening bracket. Classes do not nest, and have no set operators.
    fn bracketed(&mut self, start: &'a str) -> Result<'a, ClassUnicode> {
        let negated = self.eat("^");
        let mut ranges = Vec::new();
        loop {
            ranges.extend_from_slice(self.member(start)?.ranges());
            if self.eat("]") {
                let class = ClassUnicode::new(ranges);
                return Ok(if negated { class::complement(&class) } else { class });
            }
            // Go counts only the merged class, but then a pattern could take gigabytes on the way there.
            if ranges.len() > MAX_RANGES {
                return Err((TOO_LARGE, self.pattern));
            }
        }
    }

    fn member(&mut self, class_start: &'a str) -> Result<'a, ClassUnicode> {
        let start = self.rest;
        if let Some(inside) = start.strip_prefix("[:")
            && self.last_posix_end >= Some(self.pattern.len() - inside.len())
            && let Some((name, rest)) = inside.split_once(":]")
        {
            self.rest = rest;
            let class = class::posix(name.strip_prefix('^').unwrap_or(name)).ok_or((BAD_RANGE, self.since(start)))?;
            let class = self.folded(class);
            return Ok(if name.starts_with('^') { class::complement(&class) } else { class });
        }
        if let Some(class) = self.class_escape()? {
            return Ok(class);
        }
        let first = self.member_bound(class_start)?;
        let is_range = !self.rest.starts_with("-]") && self.eat("-");
        let last = if is_range { self.member_bound(class_start)? } else { first };
        if last < first { Err((BAD_RANGE, self.since(start))) } else { Ok(self.folded(class::range(first, last))) }
    }

    fn member_bound(&mut self, class_start: &'a str) -> Result<'a, u32> {
        let start = self.rest;
        match self.next().ok_or(("missing closing ]", class_start))? {
            '\\' => self.escape(start),
            c => Ok(c.into()),
        }
    }
}

fn braced_counts(text: &str) -> Option<(u32, Option<u32>, &str)> {
    let count = |text| {
        let (digits, rest) = split_digits(text);
        match digits.as_bytes() {
            [_] | [b'1'..=b'9', ..] => Some((digits.parse().unwrap_or(u32::MAX), rest)),
            _ => None,
        }
    };
    let (min, rest) = count(text.strip_prefix('{')?)?;
    if let Some(rest) = rest.strip_prefix(",}") {
        return Some((min, None, rest));
    }
    let (max, rest) = rest.strip_prefix(',').map_or(Some((min, rest)), count)?;
    Some((min, Some(max), rest.strip_prefix('}')?))
}
