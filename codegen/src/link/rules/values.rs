//! Expressions that give a `Val`.

use crdc_core::leak;
use crdc_core::support::{Access, Cx, Res, Val, cel};

use super::frame::{Closure, Slot, ValueFn};
use super::linker::Linker;
use crate::functions::OnValues;
use crate::model::{Constant, Metering};
use crate::plan::lowered::{Element, Value};

/// The most that a function takes, its receiver included.
const MOST_ARGUMENTS: usize = 4;

impl Linker<'_> {
    pub fn value(&mut self, value: &Value) -> ValueFn {
        match value {
            Value::Constant(Constant::List(items)) => {
                let list = self.list(items);
                ValueFn::new(move |frame| Ok(Val::list(frame.lists[list])))
            }
            Value::Constant(scalar) => {
                let scalar = leak::value(scalar.clone());
                ValueFn::new(move |frame| constant(frame.cx, scalar))
            }
            Value::Bool(inner) => {
                let inner = self.bool(inner);
                ValueFn::new(move |frame| Ok(Val::Bool(inner.run(frame)?)))
            }
            Value::Int(inner) => {
                let inner = self.int(inner);
                ValueFn::new(move |frame| Ok(Val::Int(inner.run(frame)?)))
            }
            Value::Text(inner) => {
                let inner = self.text(inner);
                ValueFn::new(move |frame| Ok(Val::String(inner.run(frame)?)))
            }
            Value::Node(node, shape) => {
                let node = self.node(node);
                let shape = self.shape(*shape);
                ValueFn::new(move |frame| node.run(frame)?.value(shape.get(frame.cx)))
            }
            Value::Choice(choice) => self.choice(choice, Self::value),
            Value::OptionalOld => ValueFn::new(|frame| frame.cx.optional_old()),
            Value::Variable(variable) | Value::DeferredVariable(variable) | Value::UnwrappedVariable(variable) => {
                let address = variable.into();
                ValueFn::new(move |frame| frame.value(address))
            }
            Value::List(items) => {
                let items: Vec<_> = items.iter().map(|item| self.element(item)).collect();
                ValueFn::new(move |frame| {
                    cel::new_list(frame.cx, frame.cx.gather(items.iter().map(|item| item.run(frame)))?)
                })
            }
            Value::Map(entries) => self.map(entries),
            Value::Index(container, key) => {
                let container = self.value(container);
                let key = self.charged(key, Self::value);
                ValueFn::new(move |frame| cel::index(frame.cx, container.run(frame)?, || key.run(frame)))
            }
            Value::OptionalIndex(container, key) => {
                let container = self.value(container);
                let key = self.charged(key, Self::value);
                ValueFn::new(move |frame| cel::optional_index(frame.cx, container.run(frame)?, || key.run(frame)))
            }
            Value::Call(helper, metering, args) => self.call(helper.run, *metering, args),
            Value::Fallback(helper, optional, other) => {
                let helper = helper.run;
                let optional = self.value(optional);
                let other = self.charged(other, Self::value);
                ValueFn::new(move |frame| helper(optional.run(frame)?, &|| other.run(frame)))
            }
            Value::FindAll(text, pattern, limit) => {
                let text = self.text(text);
                let pattern = self.tables.pattern(*pattern);
                let limit = self.int(limit);
                ValueFn::new(move |frame| cel::find_all_pattern(frame.cx, text.run(frame)?, pattern, limit.run(frame)?))
            }
            Value::NamedZone(zone) => self.value(zone),
            Value::Transform(transform) => self.transform(transform),
            Value::IfPresent(optional, _, body) => {
                let optional = self.charged(optional, Self::value);
                let body = self.charged(body, Self::value);
                ValueFn::new(move |frame| {
                    cel::if_present(frame.cx, || optional.run(frame), |held| body.run(&frame.with(&[Slot::Held(held)])))
                })
            }
        }
    }

    pub fn pair(&mut self, pair: &[Value; 2]) -> Closure<[Value; 2]> {
        let [a, b] = self.both(pair, Self::value);
        Closure::<[Value; 2]>::new(move |frame| Ok((a.run(frame)?, b.run(frame)?)))
    }

    fn element(&mut self, element: &Element) -> Closure<Element> {
        let (Element::Always(value) | Element::IfPresent(value)) = element;
        let value = self.value(value);
        match element {
            Element::Always(_) => Closure::<Element>::new(move |frame| Ok(Some(value.run(frame)?))),
            Element::IfPresent(_) => Closure::<Element>::new(move |frame| value.run(frame)?.present()),
        }
    }

    fn map(&mut self, entries: &[(Value, Element)]) -> ValueFn {
        let entries: Vec<_> = entries.iter().map(|(key, value)| (self.value(key), self.element(value))).collect();
        ValueFn::new(move |frame| {
            let entries = entries.iter().map(|(key, value)| Ok((key.run(frame)?, value.run(frame)?)));
            cel::new_map(frame.cx, frame.cx.gather(entries)?)
        })
    }

    fn call(&mut self, helper: OnValues, metering: Metering, args: &[Value]) -> ValueFn {
        let args: Vec<_> = args.iter().map(|arg| self.value(arg)).collect();
        ValueFn::new(move |frame| {
            let mut values = [Val::Null; MOST_ARGUMENTS];
            for (value, arg) in values.iter_mut().zip(&args) {
                *value = arg.run(frame)?;
            }
            match metering {
                Metering::Metered => helper(frame.cx, &values[..args.len()]),
                Metering::Free => helper(&frame.cx.unmetered(), &values[..args.len()]),
            }
        })
    }
}

pub(super) fn constants<'a>(cx: &Cx<'a>, items: &'static [Constant]) -> Res<'a, &'a [Val<'a>]> {
    cx.gather(items.iter().map(|item| constant(cx, item)))
}

fn constant<'a>(cx: &Cx<'a>, constant: &'static Constant) -> Res<'a> {
    Ok(match constant {
        Constant::Null => Val::Null,
        Constant::Bool(truth) => Val::Bool(*truth),
        Constant::Int(int) => Val::Int(*int),
        Constant::Uint(uint) => Val::Uint(*uint),
        Constant::Double(double) => Val::Double(double.0),
        Constant::String(text) => Val::String(text),
        Constant::Bytes(bytes) => Val::Bytes(bytes),
        Constant::Duration(nanos) => Val::Duration(*nanos),
        Constant::Type(name) => Val::Type(name),
        Constant::Format(position) => Val::Format(&cel::NAMED_FORMATS[*position]),
        Constant::List(items) => Val::list(constants(cx, items)?),
    })
}

#[cfg(test)]
mod tests {
    use super::MOST_ARGUMENTS;
    use crate::functions::Function;

    #[test]
    fn every_call_fits_the_room_for_its_arguments() {
        for overload in Function::ALL.iter().flat_map(|function| function.overloads()) {
            let parameters = overload.signature.split(' ').skip(1).take_while(|word| *word != "->");
            assert!(parameters.count() <= MOST_ARGUMENTS, "{}", overload.signature);
        }
    }
}
