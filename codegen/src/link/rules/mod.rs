//! Lowered CEL as closures. Operands run in the order in which compiled code has them.

mod conditions;
mod frame;
mod linker;
mod loops;
mod values;

use crdc_core::leak;
use crdc_core::support::convert::Expression;
use crdc_core::support::{Cx, LinkedMessage, LinkedTest, Res};
use crdc_document::Node;
use frame::{Frame, Gives};
use linker::{Linker, Paying};

use super::tables::Tables;
use crate::model::Constant;
use crate::plan::lowered::{Bool, Charged, Text, Value};

pub(super) fn test(test: &Charged<Bool>, tables: &Tables) -> &'static LinkedTest {
    let mut linker = Linker::new(tables);
    let test = linker.charged(test, Linker::bool);
    entry(test, linker.lists)
}

pub(super) fn message(message: &Charged<Text>, tables: &Tables) -> &'static LinkedMessage {
    let mut linker = Linker::new(tables);
    let message = linker.charged(message, Linker::text);
    entry(message, linker.lists)
}

pub(super) fn expression(value: &Value, tables: &Tables) -> &'static Expression {
    let mut linker = Linker::new(tables);
    let value = Paying::nothing(linker.value(value));
    entry(value, linker.lists)
}

/// What the runtime calls in place of a compiled rule.
type Entry<E> = dyn for<'a> Fn(&Cx<'a>, Node<'a>) -> Res<'a, <E as Gives>::Output<'a>> + Send + Sync;

fn entry<E: Gives>(expression: Paying<E>, lists: Vec<Vec<Constant>>) -> &'static Entry<E> {
    let lists = leak::slice(lists);
    let entry: Box<Entry<E>> = Box::new(move |cx, this| {
        let mut frame = Frame { cx, this, lists: &[], slots: &[], outer: None };
        if !lists.is_empty() {
            frame.lists = cx.gather(lists.iter().map(|items| values::constants(cx, items)))?;
        }
        expression.run(&frame)
    });
    Box::leak(entry)
}
