//! Estimating macros. The server expands each into a loop with an accumulator, and the constants price those parts.

use super::formulas::sorting;
use super::paths::{Path, Segment};
use super::size::{Contents, Size, sum};
use super::walk::{Known, NEW_LIST_COST, NEW_MAP_COST, Variable, Walk};
use crate::cel::parser::{Expr, Syntax};
use crate::cel::types::Ty;
use crate::model::Macro;

/// Reading the accumulator, making a list of one item, and adding the two.
const APPEND_COST: u64 = 1 + NEW_LIST_COST + 1;

/// What a macro costs beyond its range and its body.
struct Overhead {
    /// For the accumulator's first value, and for the result.
    once: u64,
    each_turn: u64,
}

fn overhead(form: Macro) -> Overhead {
    let (once, each_turn) = match form {
        Macro::All => (1, 3),
        Macro::Exists => (1, 4),
        Macro::ExistsOne => (2, 2),
        Macro::Filter => (NEW_LIST_COST + 1, APPEND_COST + 1),
        Macro::TransformList => (NEW_LIST_COST + 1, APPEND_COST),
        Macro::TransformMap => (NEW_MAP_COST + 1, 3),
        Macro::TransformMapEntry => (NEW_MAP_COST + 1, 2),
        // The range is bound to a name, which is read twice, and the keys are a `map` over it.
        Macro::SortBy => (NEW_LIST_COST + 2 + NEW_LIST_COST + 1, APPEND_COST),
    };
    Overhead { once, each_turn }
}

impl<'w, 's> Walk<'w, 's> {
    pub fn comprehension(
        &mut self,
        (form, variable_count): (Macro, usize),
        range: &Expr<'s>,
        args: &[Expr<'s>],
        known: &mut Known<'w, 's>,
    ) {
        let range = self.visit(range);
        let (names, parts) = args.split_at(variable_count);
        let depth = self.variables.len();
        self.bind(names, &range);
        // A filter, if there is one, and the body.
        let parts: Vec<_> = parts.iter().map(|part| self.argument(part)).collect();
        let body = &parts[parts.len() - 1];
        let item = if form == Macro::Filter { self.argument(&names[0]) } else { body.clone() };
        let item_size = self.size(&item);
        self.variables.truncate(depth);

        let Overhead { once, each_turn } = overhead(form);
        let turns = self.size(&range);
        let turn_cost = sum(parts.iter().map(|part| part.cost).chain([each_turn]));
        known.cost = sum([range.cost, once, turns.max.saturating_mul(turn_cost)]);
        known.size = Some(turns);
        match form {
            Macro::All | Macro::Exists | Macro::ExistsOne if self.tracks_sizes() => known.size = Some(Size::exactly(1)),
            Macro::Filter | Macro::TransformList => {
                self.set_contents(known, Contents::of_list(Size::up_to(item_size.max)));
            }
            Macro::SortBy => {
                let sorted = sorting(turns, body.ty);
                known.cost = sum([known.cost, sorted.cost]);
                known.size = sorted.size;
            }
            _ => {}
        }
    }

    fn bind(&mut self, names: &[Expr<'s>], range: &Known<'w, 's>) {
        let is_list = range.contents.map_or(matches!(range.ty, Ty::List(_)), |contents| contents.is_list);
        let key = (if is_list { Segment::Indices } else { Segment::Keys }, range.contents.map(|contents| contents.key));
        let value =
            (if is_list { Segment::Items } else { Segment::Values }, range.contents.map(|contents| contents.value));
        let roles = if is_list && names.len() == 1 { [value, key] } else { [key, value] };
        for (name, (segment, size)) in names.iter().zip(roles) {
            let mut variable = Variable { size, ..unsized_variable(name) };
            if self.tracks_sizes() {
                variable.path = self.paths.append(range.path, segment);
            } else if matches!(range.ty, Ty::List(_) | Ty::Map(..)) {
                variable.path = range.path;
                variable.appended = Some(segment);
            }
            self.variables.push(variable);
        }
    }

    /// `optMap` and `optFlatMap`. The optional is evaluated twice: to test it, and to bind its value.
    pub fn if_present(
        &mut self,
        name: &str,
        optional: &Expr<'s>,
        variable: &Expr<'s>,
        body: &Expr<'s>,
        known: &mut Known<'w, 's>,
    ) {
        let test = sum([self.argument(optional).cost, 1]);
        let depth = self.variables.len();
        if self.tracks_sizes() {
            self.variables.push(unsized_variable(variable));
        }
        let body = self.visit(body);
        self.variables.truncate(depth);
        let wrapping = u64::from(name == "optMap");
        known.cost = sum([test, wrapping, NEW_LIST_COST, test, body.cost]);
        known.size = Some(if self.is_scalar(known.ty) { Size::exactly(1) } else { Size::UNKNOWN });
    }
}

fn unsized_variable<'s>(name: &Expr<'s>) -> Variable<'s> {
    let name = if let Syntax::Name(name) = name.syntax { name } else { "" };
    Variable { name, path: Path::default(), appended: None, size: None, contents: None }
}
