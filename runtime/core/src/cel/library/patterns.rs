//! Regular expressions: `matches`, `find` and `findAll`.

use crdc_document::character_count;

use crate::cel::{Cx, Res, tenth};
use crate::keywords::Pattern;
use crate::release::Change;

fn spend<'a>(cx: &Cx<'a>, text: &str, pattern: &str) -> Res<'a, ()> {
    cx.spend(tenth(character_count(text) + 1) * character_count(pattern).div_ceil(4) as u64)
}

/// `text.matches('constant')`.
pub fn matches_pattern<'a>(cx: &Cx<'a>, text: &str, pattern: &Pattern) -> Res<'a, bool> {
    spend(cx, text, pattern.source()).map(|()| pattern.is_match(text))
}

/// `matches(text, 'constant')`.
pub fn matches_pattern_globally<'a>(cx: &Cx<'a>, text: &str, pattern: &Pattern) -> Res<'a, bool> {
    at_global_price(cx, |cx| matches_pattern(cx, text, pattern))
}

fn at_global_price<'a, T>(cx: &Cx<'a>, matches: impl FnOnce(&Cx<'a>) -> T) -> T {
    if cx.release.has(Change::GlobalMatchPrice) { matches(cx) } else { cx.paid(1, matches(&cx.unmetered())) }
}

#[cfg(feature = "regex")]
pub use compiled_at_run_time::*;

#[cfg(feature = "regex")]
mod compiled_at_run_time {
    use super::super::functions;
    use super::super::strings::at_most;
    use super::{Cx, Pattern, Res, at_global_price, spend};
    use crate::cel::Val::{Bool, Int, String};
    use crate::cel::{NO_OVERLOAD, Val};
    use crate::go::regex::{Regex, recent};

    /// `text.find('constant')`.
    pub fn find_pattern<'a>(cx: &Cx<'a>, text: &'a str, pattern: &Pattern) -> Res<'a, &'a str> {
        spend(cx, text, pattern.source())?;
        Ok(pattern.regex().and_then(|regex| regex.find_all(text).next()).unwrap_or_default())
    }

    /// `text.findAll('constant', limit)`.
    pub fn find_all_pattern<'a>(cx: &Cx<'a>, text: &'a str, pattern: &Pattern, limit: i64) -> Res<'a> {
        spend(cx, text, pattern.source())?;
        all_matches(cx, text, pattern.regex().ok_or(NO_OVERLOAD)?, limit)
    }

    pub fn matches<'a>(cx: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
        let [String(text), String(pattern)] = *args else { return Err(NO_OVERLOAD) };
        with_computed(cx, text, pattern, "", |regex| Ok(Bool(regex.is_match(text))))
    }

    pub fn matches_globally<'a>(cx: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
        at_global_price(cx, |cx| matches(cx, args))
    }

    functions! {
        find as "find"(cx) {
            [String(text), String(pattern)] => {
                with_computed(cx, text, pattern, ILLEGAL, |regex| Ok(String(regex.find_all(text).next().unwrap_or_default())))?
            },
        }
        find_all as "findAll"(cx) {
            [String(text), String(pattern)] => {
                with_computed(cx, text, pattern, ILLEGAL, |regex| all_matches(cx, text, regex, -1))?
            },
            [String(text), String(pattern), Int(limit)] => {
                with_computed(cx, text, pattern, ILLEGAL, |regex| all_matches(cx, text, regex, limit))?
            },
        }
    }

    const ILLEGAL: &str = "Illegal regex: ";

    /// `prefix` goes before the error of a pattern that is none.
    fn with_computed<'a>(
        cx: &Cx<'a>,
        text: &str,
        pattern: &str,
        prefix: &str,
        work: impl FnOnce(&Regex) -> Res<'a>,
    ) -> Res<'a> {
        spend(cx, text, pattern)?;
        recent::with_compiled(pattern, cx.arena.allocated_bytes(), |compiled| match compiled {
            Ok(regex) => work(regex),
            Err(why) => cx.fail(format_args!("{prefix}{why}")),
        })
    }

    fn all_matches<'a>(cx: &Cx<'a>, text: &'a str, regex: &Regex, limit: i64) -> Res<'a> {
        cx.list(regex.find_all(text).take(at_most(limit)).map(|found| Ok(String(found))))
    }
}
