//! Comprehensions, on the runtime's own loops.

use crdc_core::support::{Access, Res, Val, cel};

use super::frame::{BoolFn, Frame, Slot, ValueFn};
use super::linker::{Linker, Start};
use crate::model::Metering;
use crate::plan::lowered::{Bool, Charged, Each, Product, Quantifier, Range, Transform};

/// What a loop binds on one turn. A loop with one variable has it twice.
type Turn<'a> = [Slot<'a>; 2];
/// Behind `dyn`, so that each of the runtime's loops is compiled once, not once for each range.
type Turns<'t, 'a> = &'t mut dyn Iterator<Item = Turn<'a>>;

#[derive(Clone, Copy)]
enum LinkedRange {
    Items(Start),
    IndexedItems(Start),
    Keys(Start),
    Entries(Start),
    Elements(ValueFn),
    Pairs(ValueFn),
}

impl LinkedRange {
    fn visit<'a, T>(self, frame: &Frame<'a, '_>, run: &dyn Fn(Turns<'_, 'a>) -> Res<'a, T>) -> Res<'a, T> {
        match self {
            Self::Items(list) => run(&mut list.run(frame)?.items()?.map(|item| [Slot::Node(item); 2])),
            Self::IndexedItems(list) => {
                run(&mut list.run(frame)?.indexed()?.map(|(index, item)| [Slot::Int(index), Slot::Node(item)]))
            }
            Self::Keys(map) => run(&mut map.run(frame)?.keys()?.map(|key| [Slot::Text(key); 2])),
            Self::Entries(map) => {
                run(&mut map.run(frame)?.entries()?.map(|(key, value)| [Slot::Text(key), Slot::Node(value)]))
            }
            Self::Elements(value) => run(&mut value.run(frame)?.elements(frame.cx)?.map(|item| [Slot::Value(item); 2])),
            Self::Pairs(value) => {
                let turn = |(key, value): (Val<'a>, Res<'a>)| [Slot::Value(Ok(key)), Slot::Value(value)];
                run(&mut value.run(frame)?.pairs(frame.cx)?.map(turn))
            }
        }
    }
}

impl Linker<'_> {
    pub fn quantified(&mut self, quantifier: Quantifier, each: &Each, test: &Charged<Bool>) -> BoolFn {
        let range = self.range(&each.range);
        let test = self.charged(test, Self::bool);
        BoolFn::new(move |frame| {
            let test = |turn: [_; 2]| test.run(&frame.with(&turn));
            range.visit(frame, &|turns| match quantifier {
                Quantifier::All => cel::all(frame.cx, turns, test),
                Quantifier::Exists => cel::exists(frame.cx, turns, test),
                Quantifier::ExistsOne => cel::exists_one(frame.cx, turns, test),
            })
        })
    }

    pub fn transform(&mut self, Transform { each, keep, make }: &Transform) -> ValueFn {
        let range = self.range(&each.range);
        let keep = self.charged(keep, Self::bool);
        // The runtime's loops differ only in name here, but are generic, so no function pointer can stand for them.
        macro_rules! run_loop {
            ($function:path, $make:expr) => {{
                let make = $make;
                ValueFn::new(move |frame| {
                    range.visit(frame, &|turns| {
                        $function(
                            frame.cx,
                            turns,
                            |turn| keep.run(&frame.with(&turn)),
                            |turn| make.run(&frame.with(&turn)),
                        )
                    })
                })
            }};
        }
        match make {
            Product::ListItem(item) => run_loop!(cel::transform_list, self.charged(item, Self::value)),
            Product::MapEntries(map) => run_loop!(cel::transform_map_entry, self.charged(map, Self::value)),
            Product::KeyAndValue(pair) => run_loop!(cel::transform_map, self.charged(pair, Self::pair)),
            Product::SortKeyAndItem(Metering::Metered, pair) => run_loop!(cel::sort_by, self.charged(pair, Self::pair)),
            Product::SortKeyAndItem(Metering::Free, pair) => {
                run_loop!(cel::sort_by_dyn, self.charged(pair, Self::pair))
            }
        }
    }

    fn range(&mut self, range: &Range) -> LinkedRange {
        match range {
            Range::Items(list) => LinkedRange::Items(self.node(list)),
            Range::IndexedItems(list) => LinkedRange::IndexedItems(self.node(list)),
            Range::Keys(map) => LinkedRange::Keys(self.node(map)),
            Range::Entries(map) => LinkedRange::Entries(self.node(map)),
            Range::Elements(value) => LinkedRange::Elements(self.value(value)),
            Range::Pairs(value) => LinkedRange::Pairs(self.value(value)),
        }
    }
}
