//! Expressions that give a `bool`.

use std::cmp::Ordering;

use crdc_core::leak;
use crdc_core::support::{Access, cel};

use super::frame::{BoolFn, Closure, Gives};
use super::linker::Linker;
use crate::model::{Comparison, Connective, Metering};
use crate::plan::lowered::{Bool, Readable, Value};

impl Linker<'_> {
    pub fn bool(&mut self, test: &Bool) -> BoolFn {
        match test {
            &Bool::Literal(truth) => BoolFn::new(move |_| Ok(truth)),
            Bool::Read(Readable::Node(node)) => {
                let node = self.node(node);
                BoolFn::new(move |frame| node.run(frame)?.bool())
            }
            Bool::Read(Readable::Value(value)) => {
                let value = self.value(value);
                BoolFn::new(move |frame| value.run(frame)?.bool())
            }
            Bool::Choice(choice) => self.choice(choice, Self::bool),
            Bool::Not(operand) => {
                let operand = self.bool(operand);
                BoolFn::new(move |frame| Ok(!operand.run(frame)?))
            }
            Bool::Logic(connective, left, right) => {
                let left = self.bool(left);
                let right = self.charged(right, Self::bool);
                match connective {
                    Connective::And => BoolFn::new(move |frame| Ok(left.run(frame)? && right.run(frame)?)),
                    Connective::Or => BoolFn::new(move |frame| Ok(left.run(frame)? || right.run(frame)?)),
                }
            }
            Bool::Absorbing(connective, operands) => {
                let left = self.charged(&operands[0], Self::bool);
                let right = self.charged(&operands[1], Self::bool);
                match connective {
                    Connective::And => BoolFn::new(move |frame| cel::and(|| left.run(frame), || right.run(frame))),
                    Connective::Or => BoolFn::new(move |frame| cel::or(|| left.run(frame), || right.run(frame))),
                }
            }
            Bool::CompareBools(comparison, sides) => compare(*comparison, self.both(sides, Self::bool)),
            Bool::CompareInts(comparison, sides) => compare(*comparison, self.both(sides, Self::int)),
            Bool::CompareValues(comparison, metering, sides) => self.compare_values(*comparison, *metering, sides),
            Bool::SameText(sides) => {
                let [a, b] = self.both(sides, Self::text);
                BoolFn::new(move |frame| Ok(cel::same_text(frame.cx, a.run(frame)?, b.run(frame)?)))
            }
            Bool::AmongBools(wanted, items) => {
                let wanted = self.bool(wanted);
                let items = items.clone();
                BoolFn::new(move |frame| Ok(items.contains(&wanted.run(frame)?)))
            }
            Bool::AmongInts(wanted, items) => {
                let wanted = self.int(wanted);
                let items = items.clone();
                BoolFn::new(move |frame| Ok(items.contains(&wanted.run(frame)?)))
            }
            Bool::AmongTexts(wanted, items) => {
                let wanted = self.text(wanted);
                let items = leak::texts(items);
                BoolFn::new(move |frame| Ok(items.contains(&wanted.run(frame)?)))
            }
            Bool::AmongValues(wanted, items) => {
                let wanted = self.value(wanted);
                let list = self.list(items);
                BoolFn::new(move |frame| Ok(cel::is_among(frame.cx, wanted.run(frame)?, frame.lists[list])))
            }
            Bool::In(metering, operands) => {
                let [wanted, container] = self.both(operands, Self::value);
                match metering {
                    Metering::Metered => {
                        BoolFn::new(move |frame| cel::is_in(frame.cx, wanted.run(frame)?, container.run(frame)?))
                    }
                    Metering::Free => BoolFn::new(move |frame| {
                        cel::is_in(&frame.cx.unmetered(), wanted.run(frame)?, container.run(frame)?)
                    }),
                }
            }
            Bool::HasField(object, name, shape) => {
                let object = self.node(object);
                let name = leak::text(name);
                let shape = self.shape(*shape);
                BoolFn::new(move |frame| object.run(frame)?.has(name, shape.get(frame.cx)))
            }
            Bool::HasKey(metering, container, key) => {
                let container = self.value(container);
                let key = leak::text(key);
                match metering {
                    Metering::Metered => BoolFn::new(move |frame| cel::has(frame.cx, container.run(frame)?, key)),
                    Metering::Free => {
                        BoolFn::new(move |frame| cel::has(&frame.cx.unmetered(), container.run(frame)?, key))
                    }
                }
            }
            Bool::TextTest(helper, operands) => {
                let test = helper.run;
                let [text, part] = self.both(operands, Self::text);
                BoolFn::new(move |frame| Ok(test(frame.cx, text.run(frame)?, part.run(frame)?)))
            }
            Bool::Matches(helper, text, pattern) => {
                let test = helper.run;
                let text = self.text(text);
                let pattern = self.tables.pattern(*pattern);
                BoolFn::new(move |frame| test(frame.cx, text.run(frame)?, pattern))
            }
            Bool::Quantified(quantifier, each, test) => self.quantified(*quantifier, each, test),
            Bool::Section(section) => self.bool(&section.test),
        }
    }

    fn compare_values(&mut self, comparison: Comparison, metering: Metering, sides: &[Value; 2]) -> BoolFn {
        let [a, b] = self.both(sides, Self::value);
        match comparison {
            Comparison::Equal => BoolFn::new(move |frame| cel::equal(frame.cx, a.run(frame)?, b.run(frame)?)),
            Comparison::NotEqual => {
                BoolFn::new(move |frame| Ok(cel::not_equal(frame.cx, a.run(frame)?, b.run(frame)?)))
            }
            _ if metering == Metering::Free => BoolFn::new(move |frame| {
                Ok(holds(comparison, cel::compare(&frame.cx.unmetered(), a.run(frame)?, b.run(frame)?)?))
            }),
            _ => BoolFn::new(move |frame| Ok(holds(comparison, cel::compare(frame.cx, a.run(frame)?, b.run(frame)?)?))),
        }
    }
}

fn compare<E: Gives>(comparison: Comparison, [a, b]: [Closure<E>; 2]) -> BoolFn
where
    for<'a> E::Output<'a>: Ord,
{
    match comparison {
        Comparison::Equal => BoolFn::new(move |frame| Ok(a.run(frame)? == b.run(frame)?)),
        Comparison::NotEqual => BoolFn::new(move |frame| Ok(a.run(frame)? != b.run(frame)?)),
        _ => BoolFn::new(move |frame| Ok(holds(comparison, a.run(frame)?.cmp(&b.run(frame)?)))),
    }
}

fn holds(comparison: Comparison, order: Ordering) -> bool {
    match comparison {
        Comparison::Equal => order.is_eq(),
        Comparison::NotEqual => order.is_ne(),
        Comparison::Less => order.is_lt(),
        Comparison::LessOrEqual => order.is_le(),
        Comparison::Greater => order.is_gt(),
        Comparison::GreaterOrEqual => order.is_ge(),
    }
}
