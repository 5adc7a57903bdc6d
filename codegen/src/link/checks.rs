//! A schema's keywords, as closures over `Check`.

use crdc_core::support::{Format, LinkedCheck, UNBOUNDED};
use crdc_core::{leak, support as rt};
use crdc_document::Node;

use super::tables::Tables;
use crate::model::{Float, Range};
use crate::plan::Pattern;
use crate::plan::validators::{Bound, Check, Keyword, Limit, Member, NamedFormat};

pub(super) fn check(Check(keywords): &Check, tables: &Tables) -> &'static LinkedCheck {
    match leak::slice(keywords.iter().map(|each| keyword(each, tables))) {
        [only] => *only,
        all => closure(move |check, node| all.iter().for_each(|keyword| keyword(check, node))),
    }
}

/// Its table is made on first use, so that starting costs nothing for the kinds that are not met.
pub(super) fn pattern(pattern: &Pattern) -> &'static rt::Pattern {
    let source = leak::text(&pattern.source);
    let pattern = pattern.clone();
    let make = move || {
        let table = pattern.automaton()?;
        let moves = leak::slice(table.moves.iter().copied());
        Some(rt::Pattern::automaton(source, leak::value(table.classes), table.end_class, table.start, moves))
    };
    leak::value(rt::Pattern::deferred(source, Box::new(make)))
}

pub(super) fn format(named: &NamedFormat) -> (Format, &'static str) {
    (named.format, leak::text(&named.spelling))
}

fn closure(run: impl Fn(&mut rt::Check<'_>, Node<'_>) + Send + Sync + 'static) -> &'static LinkedCheck {
    leak::value(run)
}

fn keyword(keyword: &Keyword, tables: &Tables) -> &'static LinkedCheck {
    match *keyword {
        Keyword::OfType(ty, ref named) => {
            let named = named.as_ref().map(format);
            closure(move |check, node| check.of_type(node, ty, named))
        }
        Keyword::Required(ref name) => {
            let name = leak::text(name);
            closure(move |check, node| check.required(node, name))
        }
        Keyword::NoFields => closure(|check, node| check.no_fields(node)),
        Keyword::String { length, pattern } => {
            let (min, max) = ends(length);
            let pattern = pattern.map(|pattern| tables.pattern(pattern));
            closure(move |check, node| check.string(node, min, max, pattern))
        }
        Keyword::Format(ref named) => {
            let named = format(named);
            closure(move |check, node| check.format(node, named))
        }
        Keyword::Within(width) => closure(move |check, node| check.within(node, width)),
        Keyword::Limit(planned) => match limit(planned) {
            rt::Limit::Minimum(bound) => closure(move |check, node| check.minimum(node, bound)),
            rt::Limit::Maximum(bound) => closure(move |check, node| check.maximum(node, bound)),
            rt::Limit::MultipleOf(factor) => closure(move |check, node| check.multiple_of(node, factor)),
        },
        Keyword::UnfitLimit(planned, width) => {
            let limit = limit(planned);
            closure(move |check, node| check.unfit_limit(node, limit, width))
        }
        Keyword::ItemCount(count) => {
            let (min, max) = ends(count);
            closure(move |check, node| check.item_count(node, min, max))
        }
        Keyword::PropertyCount(count) => {
            let (min, max) = ends(count);
            closure(move |check, node| check.property_count(node, min, max))
        }
        Keyword::StringEnum(ref members) => {
            let members = leak::texts(members);
            closure(move |check, node| check.string_enum(node, members))
        }
        Keyword::Enum(ref members) => {
            let members = leak::slice(members.iter().map(member));
            closure(move |check, node| check.enumeration(node, members))
        }
        Keyword::Junctor(junctor, ref branches) => {
            let branches = leak::slice(branches.iter().map(|branch| tables.checks[branch.position()]));
            closure(move |check, node| check.junctor(node, junctor, branches))
        }
        Keyword::Field(ref name, branch) => {
            let name = leak::text(name);
            let branch = tables.checks[branch.position()];
            closure(move |check, node| check.field_with(node, name, branch))
        }
        Keyword::Items(branch) => {
            let branch = tables.checks[branch.position()];
            closure(move |check, node| check.items_with(node, branch))
        }
    }
}

/// The least and the most.
fn ends(range: Range) -> (usize, usize) {
    (range.min.unwrap_or(0), range.max.unwrap_or(UNBOUNDED))
}

fn limit(limit: Limit) -> rt::Limit {
    match limit {
        Limit::Minimum(planned) => rt::Limit::Minimum(bound(planned)),
        Limit::Maximum(planned) => rt::Limit::Maximum(bound(planned)),
        Limit::MultipleOf(Float(factor)) => rt::Limit::MultipleOf(factor),
    }
}

fn bound(bound: Bound) -> rt::Bound {
    match bound {
        Bound::Inclusive(Float(number)) => rt::Bound::Inclusive(number),
        Bound::Exclusive(Float(number)) => rt::Bound::Exclusive(number),
    }
}

fn member(member: &Member) -> rt::Member<'static> {
    match member {
        Member::Null => rt::Member::Null,
        Member::Bool(truth) => rt::Member::Bool(*truth),
        Member::Int(int) => rt::Member::Int(*int),
        Member::Float(Float(float)) => rt::Member::Float(*float),
        Member::String(text) => rt::Member::String(leak::text(text)),
        Member::Json(json) => rt::Member::Json(leak::text(json)),
    }
}
