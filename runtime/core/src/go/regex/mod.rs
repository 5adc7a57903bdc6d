//! Go's `regexp`: its syntax and messages, run on regex-automata.

mod class;
mod node;
mod parser;

use regex_automata::meta;
use regex_automata::nfa::thompson::WhichCaptures;
use regex_syntax::hir::Hir;
use std::thread;

const SIZE_LIMIT: usize = 256 << 20;
/// The library's compiler recurses, so a pattern deeper than this gets a stack of its own.
const SHALLOW_HEIGHT: u32 = 50;
const DEEP_STACK: usize = 64 << 20;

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

#[derive(Clone, Debug)]
pub struct Regex(meta::Regex);

impl Regex {
    pub fn new(pattern: &str) -> Result<Regex, String> {
        let config = meta::Config::new().nfa_size_limit(Some(SIZE_LIMIT)).which_captures(WhichCaptures::Implicit);
        let node = parse_node(pattern)?;
        let build = || meta::Builder::new().configure(config).build_from_hir(&node.hir).ok();
        let built = if node.height <= SHALLOW_HEIGHT {
            build()
        } else {
            thread::scope(|scope| {
                thread::Builder::new().stack_size(DEEP_STACK).spawn_scoped(scope, build).ok()?.join().ok()?
            })
        };
        built.map(Regex).ok_or_else(|| message(parser::TOO_LARGE, pattern))
    }

    pub fn is_match(&self, text: &str) -> bool {
        // The library's `is_match` can stop at a `\B` inside a character, and then miss a real match around it.
        self.0.search_half(&text.into()).is_some()
    }

    /// `FindAllString`: an empty match counts unless it touches the match before it.
    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        self.0.find_iter(text).filter_map(move |found| text.get(found.range()))
    }
}

#[cfg(test)]
mod tests {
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
