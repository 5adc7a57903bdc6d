//! CEL that is not looked into. It gets a spelling of its own, so that the same computation is known again in spite
//! of layout, the names of variables and the place of the rule.

use crdc_codegen::model::Typed;

use super::claim::Operand;
use super::path::Path;

/// What an expression stands for in the rule around it.
pub(super) enum Meaning {
    /// With the format by which CEL converts it, if there is one.
    Stored(Path, Option<String>),
    /// Something that cannot be spelt apart from that rule.
    Entangled,
    /// No more than its parts say.
    Plain,
}

struct Speller<'e, F> {
    meaning: F,
    text: String,
    reads: Vec<Path>,
    variables: Vec<&'e str>,
}

pub(super) fn subject(expression: &Typed, meaning: impl Fn(&Typed) -> Meaning) -> Option<Operand> {
    let mut speller = Speller { meaning, text: String::new(), reads: Vec::new(), variables: Vec::new() };
    speller.spell(expression)?;
    Some(Operand::Computed { text: speller.text.into(), reads: speller.reads })
}

impl<'e, F: Fn(&Typed) -> Meaning> Speller<'e, F> {
    fn variable(&self, name: &str) -> Option<usize> {
        self.variables.iter().rposition(|known| *known == name)
    }

    fn starts_at_own_variable(&self, expression: &Typed) -> bool {
        match expression {
            Typed::Variable(name) => self.variable(name).is_some(),
            Typed::Select(selection) => self.starts_at_own_variable(&selection.operand),
            _ => false,
        }
    }

    fn spell(&mut self, expression: &'e Typed) -> Option<()> {
        let is_own = self.starts_at_own_variable(expression);
        match if is_own { Meaning::Plain } else { (self.meaning)(expression) } {
            Meaning::Entangled => return None,
            Meaning::Stored(path, format) => {
                self.text.extend(["$", &format.unwrap_or_default()]);
                self.reads.push(path);
                return Some(());
            }
            Meaning::Plain => {}
        }
        let head = self.head(expression);
        self.text.extend([&head, "("]);
        let outer = self.variables.len();
        for (position, part) in parts(expression).into_iter().enumerate() {
            match expression {
                Typed::Comprehension(inner) if position == 1 => {
                    self.variables.extend(inner.variables.iter().map(String::as_str));
                }
                Typed::IfPresent { variable, .. } if position == 1 => self.variables.push(variable),
                _ => {}
            }
            self.spell(part)?;
        }
        self.variables.truncate(outer);
        self.text.push(')');
        Some(())
    }

    /// All that tells an expression from others with the same parts.
    fn head(&self, expression: &Typed) -> String {
        match expression {
            Typed::Constant(constant) => format!("{constant:?}"),
            Typed::This => "self".to_owned(),
            Typed::OldSelf { optional } => format!("old {optional}"),
            Typed::Variable(name) => format!("variable {:?}", self.variable(name)),
            Typed::Select(selection) => format!("select {:?}", selection.name),
            Typed::Has(selection) => format!("has {:?}", selection.name),
            Typed::Index { optional, .. } => format!("index {optional}"),
            Typed::Not(_) => "!".to_owned(),
            Typed::Logic(connective, ..) => connective.symbol().to_owned(),
            Typed::Compare(comparison, ..) => comparison.symbol().to_owned(),
            Typed::In { .. } => "in".to_owned(),
            Typed::Conditional { .. } => "?".to_owned(),
            Typed::Call(call) => format!("{:?}", call.function),
            Typed::List(items) => format!("list {:?}", items.iter().map(|item| item.optional).collect::<Vec<_>>()),
            Typed::Map(entries) => format!("map {:?}", entries.iter().map(|(_, it)| it.optional).collect::<Vec<_>>()),
            Typed::Comprehension(inner) => format!("{:?} {}", inner.form, inner.variables.len()),
            Typed::IfPresent { .. } => "if present".to_owned(),
        }
    }
}

/// The expressions right below this one. Variables that it binds are known from the second on.
pub(crate) fn parts(expression: &Typed) -> Vec<&Typed> {
    match expression {
        Typed::Constant(_) | Typed::This | Typed::OldSelf { .. } | Typed::Variable(_) => Vec::new(),
        Typed::Select(selection) | Typed::Has(selection) => vec![&selection.operand],
        Typed::Not(operand) => vec![operand],
        Typed::Index { operand: left, key: right, .. }
        | Typed::Logic(_, left, right)
        | Typed::Compare(_, _, left, right)
        | Typed::In { wanted: left, container: right, .. }
        | Typed::IfPresent { optional: left, body: right, .. } => vec![left, right],
        Typed::Conditional { condition, then, otherwise } => vec![condition, then, otherwise],
        Typed::Call(call) => call.args.iter().collect(),
        Typed::List(items) => items.iter().map(|item| &item.value).collect(),
        Typed::Map(entries) => entries.iter().flat_map(|(key, element)| [key, &element.value]).collect(),
        Typed::Comprehension(inner) => [&inner.range].into_iter().chain(&inner.filter).chain([&inner.body]).collect(),
    }
}
