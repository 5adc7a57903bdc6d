//! Go's `regexp`: its syntax and messages. A pattern runs on regex-automata if that can compile it in a few
//! milliseconds, and otherwise as a `Program`.

mod class;
mod library;
mod node;
mod parser;
mod program;
pub(crate) mod recent;

use std::ops::Range;

use crdc_document::allowance;
use library::Library;
use program::{Program, Wanted};
use regex_syntax::hir::{Capture, Class, Hir, HirKind};

use crate::deadline;

/// The library takes up to a microsecond to compile each.
const MOST_STATES: u64 = 8_000;
/// The library's compiler recurses, with large frames.
const MOST_HEIGHT: u32 = 50;

/// Accepts what `regexp.Compile` does. Any capture in the result is a placeholder, not a group of the pattern.
pub fn parse(pattern: &str) -> Result<Hir, String> {
    parse_node(pattern).map(|node| node.hir)
}

fn parse_node(pattern: &str) -> Result<node::Term, String> {
    parser::parse(pattern).map_err(|(reason, culprit)| message(reason, culprit))
}

fn message(reason: &str, culprit: &str) -> String {
    format!("error parsing regexp: {reason}: `{culprit}`")
}

/// A compiled pattern.
#[derive(Debug)]
pub struct Regex {
    engine: Engine,
    /// The most steps that one character of a text can take.
    size: usize,
}

#[derive(Debug)]
enum Engine {
    Library(Library),
    /// Most texts are ASCII, and without its other characters a pattern is often small enough for the library.
    LibraryForAscii(Library, Program),
    Program(Program),
}

impl Regex {
    /// The error is Go's.
    pub fn new(pattern: &str) -> Result<Regex, String> {
        let term = parse_node(pattern)?;
        let is_shallow = term.height <= MOST_HEIGHT;
        let engine = if is_shallow
            && term.states <= MOST_STATES
            && let Some(whole) = Library::new(&term.hir)
        {
            Engine::Library(whole)
        } else if is_shallow
            && term.size <= MOST_STATES
            && let Some(ascii) = Library::new(&ascii_part(&term.hir))
        {
            Engine::LibraryForAscii(ascii, Program::new(&term.hir))
        } else {
            Engine::Program(Program::new(&term.hir))
        };
        Ok(Regex { engine, size: term.size as usize })
    }

    /// The most that parsing `pattern` takes. An escape or a bracket can stand for thousands of ranges.
    fn parsing_bytes(pattern: &str) -> usize {
        const PER_BYTE: usize = 512;
        const PER_CLASS: usize = 32 << 10;
        let classes = pattern.bytes().filter(|byte| matches!(byte, b'\\' | b'[')).count();
        pattern.len().saturating_mul(PER_BYTE).saturating_add(classes.saturating_mul(PER_CLASS))
    }

    /// Compiles in a fraction of the time and memory, and matches more slowly.
    ///
    /// `None` if the review's allowance has no room for it beside `held` bytes.
    fn for_brief_use(pattern: &str, held: usize) -> Result<Option<Regex>, String> {
        /// With the memory for a search.
        const PER_INSTRUCTION: usize = 96;
        let term = parse_node(pattern)?;
        let size = term.size as usize;
        let has_room = allowance::admits(held.saturating_add(size.saturating_mul(PER_INSTRUCTION)));
        Ok(has_room.then(|| Regex { engine: Engine::Program(Program::new(&term.hir)), size }))
    }

    fn program_bytes(&self) -> usize {
        match &self.engine {
            Engine::Library(_) => 0,
            Engine::LibraryForAscii(_, program) | Engine::Program(program) => program.bytes(),
        }
    }

    /// Whether the pattern matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        if !deadline::allows(self.size.saturating_mul(text.len())) {
            return false;
        }
        match &self.engine {
            Engine::Library(library) => library.is_match(text),
            Engine::LibraryForAscii(library, _) if text.is_ascii() => library.is_match(text),
            Engine::LibraryForAscii(_, program) | Engine::Program(program) => {
                program.find(text, 0, Wanted::Any).is_some()
            }
        }
    }

    fn find(&self, text: &str, from: usize) -> Option<Range<usize>> {
        if !deadline::allows(self.size.saturating_mul(text.len() - from)) {
            return None;
        }
        match &self.engine {
            Engine::Library(library) => library.find(text, from),
            Engine::LibraryForAscii(_, program) | Engine::Program(program) => program.find(text, from, Wanted::First),
        }
    }

    /// `FindAllString`: an empty match counts unless it touches the match before it.
    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let mut from = Some(0);
        let mut previous_end = None;
        std::iter::from_fn(move || {
            loop {
                let found = self.find(text, from?)?;
                from = Some(found.end);
                if found.is_empty() {
                    from = text.get(found.end..)?.chars().next().map(|skipped| found.end + skipped.len_utf8());
                }
                if previous_end.replace(found.end) != Some(found.end) {
                    return text.get(found);
                }
            }
        })
    }
}

/// Matches the same ASCII texts.
fn ascii_part(hir: &Hir) -> Hir {
    match hir.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            let mut ascii = class::range(0, 0x7f);
            ascii.intersect(class);
            Hir::class(Class::Unicode(ascii))
        }
        HirKind::Repetition(repetition) => Hir::repetition(repetition.with(ascii_part(&repetition.sub))),
        HirKind::Capture(Capture { sub, .. }) => ascii_part(sub),
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(ascii_part).collect()),
        HirKind::Alternation(branches) => Hir::alternation(branches.iter().map(ascii_part).collect()),
        HirKind::Empty | HirKind::Literal(_) | HirKind::Class(Class::Bytes(_)) | HirKind::Look(_) => hir.clone(),
    }
}

#[cfg(test)]
mod tests {
    use crdc_testkit::Random;

    use super::*;

    #[test]
    fn finds_what_go_finds() {
        let cases = [
            ("a*", "baaé", "true 3 |aa|"),
            (r"\w+\b", "aéb", "true 2 a|b"),
            (r"\Q.*\E{,2}\101", ".*{,2}A", "true 1 .*{,2}A"),
            ("[a[b]&&]", "[&&]", "true 1 [&&]"),
            ("(?i)ß", "ẞss", "true 1 ẞ"),
            ("(?P<n>a)(?<n>b)", "ab", "true 1 ab"),
            ("a??b|a??a", "ab", "true 1 ab"),
            (r"\pL", "\u{1c89}", "false 0 "),
            (r"[^\d\p{greek}-]", "1α-x", "true 1 x"),
        ];
        for (text, other, expected) in cases {
            let regex = Regex::new(text).unwrap();
            let found: Vec<_> = regex.find_all(other).collect();
            let answer = format!("{} {} {}", regex.is_match(other), found.len(), found.join("|"));
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn a_program_finds_what_the_library_does() {
        let pieces = r"a b é . [^a] \pL \d \b \B ^ $ (?m:^) (?m:$) ( ( ) ) (?i:É) * + ? *? ?? {2} {0,2} {1,3}? {2,} |";
        let pieces: Vec<_> = pieces.split(' ').collect();
        let mut random = Random(3);
        let mut tried = 0;
        for _ in 0..Random::rounds(1500) {
            let source: String = (0..=random.below(8)).map(|_| *random.pick(&pieces)).collect();
            let Ok(Some(program)) = Regex::for_brief_use(&source, 0) else { continue };
            let hir = parse(&source).unwrap();
            let [ascii, library] = [ascii_part(&hir), hir]
                .map(|hir| Regex { engine: Engine::Library(Library::new(&hir).unwrap()), size: 0 });
            for _ in 0..20 {
                let text: String = (0..random.below(6)).map(|_| *random.pick(&['a', 'b', 'é', '1', '\n'])).collect();
                assert!(program.find_all(&text).eq(library.find_all(&text)), "{source:?} on {text:?}");
                assert_eq!(program.is_match(&text), library.is_match(&text), "{source:?} on {text:?}");
                assert!(!text.is_ascii() || program.is_match(&text) == ascii.is_match(&text), "{source:?} on {text:?}");
                tried += 1;
            }
        }
        assert!(tried > 5_000);
    }

    #[test]
    fn the_largest_patterns_that_go_accepts_match() {
        let huge = Regex::new(&format!("^{}$", r"\pL{0,1000}".repeat(1000))).unwrap();
        assert!(huge.is_match("é") && !huge.is_match("1"));
        assert!(Regex::new(&r"\pL{0,1000}".repeat(2000)).unwrap_err().contains("expression too large"));
    }

    #[test]
    fn refuses_what_go_refuses() {
        let cases = [
            ("(", "missing closing ): `(`"),
            ("a)", "unexpected ): `a)`"),
            ("[a", "missing closing ]: `[a`"),
            ("[b-a]", "invalid character class range: `b-a`"),
            ("a**", "invalid nested repetition operator: `**`"),
            ("|+", "missing argument to repetition operator: `+`"),
            ("(a{2}){501}", "invalid repeat count: `{501}`"),
            (r"\1", r"invalid escape sequence: `\1`"),
            (r"\", "trailing backslash at end of expression: ``"),
            ("(?=a)", "invalid or unsupported Perl syntax: `(?=`"),
            ("(?P<->a)", "invalid named capture: `(?P<->`"),
            (r"\p{Latn}", r"invalid character class range: `\p{Latn}`"),
        ];
        for (text, expected) in cases {
            let answer = parse(text).unwrap_err().replace("error parsing regexp: ", "");
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn limits_nesting() {
        let nested = |depth| format!("{}a{}", "(".repeat(depth), ")".repeat(depth));
        assert!(parse(&nested(999)).is_ok());
        assert!(parse(&nested(1000)).unwrap_err().contains("expression nests too deeply"));
    }

    #[test]
    fn deepest_pattern_fits_the_stack() {
        let deep = format!("{}a{}", "(?:".repeat(997), ")+".repeat(997));
        assert!(Regex::new(&format!("{deep}b|{deep}c")).unwrap().is_match("ac"));
    }
}
