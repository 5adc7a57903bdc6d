//! The declared signatures as types, and choosing among a name's overloads.

use std::sync::LazyLock;

use crdc_core::support::Change;

use super::types::Ty;
use crate::functions::{Charge, Formula, Function, Pricing};

pub(super) struct Signature {
    /// With a leading dot for a method.
    pub name: &'static str,
    /// The alternatives for each argument.
    parameters: Vec<Vec<Ty<'static>>>,
    pub result: Ty<'static>,
    pub function: Function,
    pub charge: Charge,
    pub pricing: Pricing,
    pub formula: Formula,
    pub needs: Option<Change>,
}

pub(super) static SIGNATURES: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let mut signatures = Vec::new();
    for &function in Function::ALL {
        for overload in function.overloads() {
            let (call, result) = overload.signature.split_once(" -> ").expect("a signature has a result");
            let mut words = call.split(' ');
            signatures.push(Signature {
                name: words.next().unwrap_or_default(),
                parameters: words.map(|alternatives| alternatives.split('|').map(parse_type).collect()).collect(),
                result: parse_type(result),
                function,
                charge: overload.charge,
                pricing: overload.pricing,
                formula: overload.formula,
                needs: overload.needs,
            });
        }
    }
    signatures
});

pub(super) fn named(name: &str) -> impl Iterator<Item = &'static Signature> {
    SIGNATURES.iter().filter(move |signature| signature.name == name)
}

fn parse_type(text: &'static str) -> Ty<'static> {
    if let Some((container, inside)) = text.strip_suffix('>').and_then(|text| text.split_once('<')) {
        return match (container, inside.split_once(',')) {
            ("map", Some((key, value))) => parse_type(key).map_to(parse_type(value)),
            ("list", _) => parse_type(inside).list(),
            _ => parse_type(inside).optional(),
        };
    }
    let simple = [
        Ty::Dyn,
        Ty::Bool,
        Ty::Int,
        Ty::Uint,
        Ty::Double,
        Ty::String,
        Ty::Bytes,
        Ty::Duration,
        Ty::Timestamp,
        Ty::Type,
    ];
    let parameters = ['T', 'K', 'C', 'N'].map(Ty::Parameter);
    simple.into_iter().chain(parameters).find(|ty| ty.to_string() == text).unwrap_or(Ty::Opaque(text))
}

type Bindings<'s> = Vec<(char, Ty<'s>)>;

impl Signature {
    /// Whether these arguments fit several of the server's overloads, of which it has one for each comparable type.
    pub fn stands_for_several(&self, types: &[Ty<'_>]) -> bool {
        let takes_comparables = self.parameters.first().is_some_and(|first| *first == [Ty::Parameter('C').list()]);
        takes_comparables && !matches!(types, [Ty::List(items)] if !items.is_open())
    }

    pub fn is_method(&self) -> bool {
        self.name.starts_with('.')
    }

    /// The type of the result, if the overload takes these arguments.
    pub fn apply<'s>(&self, args: &[Ty<'s>]) -> Option<Ty<'s>> {
        if args.len() != self.parameters.len() {
            return None;
        }
        let mut bindings = Bindings::new();
        for (alternatives, arg) in self.parameters.iter().zip(args) {
            if !alternatives.iter().any(|parameter| bind(parameter, arg, &mut bindings)) {
                return None;
            }
        }
        Some(substitute(&self.result, &bindings))
    }

    /// `(string, int | uint)`, for messages.
    pub fn parameter_list(&self) -> String {
        let alternatives = |types: &Vec<Ty<'_>>| types.iter().map(Ty::to_string).collect::<Vec<_>>().join(" | ");
        format!("({})", self.parameters.iter().map(alternatives).collect::<Vec<_>>().join(", "))
    }
}

fn bind<'s>(parameter: &Ty<'s>, arg: &Ty<'s>, bindings: &mut Bindings<'s>) -> bool {
    match (parameter, arg) {
        (Ty::Parameter('C'), _) if !arg.is_comparable() => false,
        (Ty::Parameter('N'), _) if !arg.is_open() && !matches!(arg, Ty::Int | Ty::Uint | Ty::Double | Ty::Duration) => {
            false
        }
        (Ty::Parameter(letter), _) => match bindings.iter_mut().find(|(bound, _)| bound == letter) {
            // `N` stands for separate overloads, of which one known argument picks one.
            Some((_, bound)) if *letter == 'N' && (bound.is_open() || arg.is_open()) => {
                if bound.is_open() {
                    *bound = arg.clone();
                }
                true
            }
            Some((_, bound)) => {
                let Some(joined) = bound.join(arg) else { return false };
                *bound = joined;
                true
            }
            None => {
                bindings.push((*letter, arg.clone()));
                true
            }
        },
        (Ty::List(inner), Ty::List(arg)) | (Ty::Optional(inner), Ty::Optional(arg)) => bind(inner, arg, bindings),
        (Ty::Map(key, value), Ty::Map(arg_key, arg_value)) => {
            bind(key, arg_key, bindings) && bind(value, arg_value, bindings)
        }
        (Ty::List(inner) | Ty::Optional(inner), Ty::Dyn | Ty::Free) => bind(inner, arg, bindings),
        _ => parameter.join(arg).is_some(),
    }
}

fn substitute<'s>(ty: &Ty<'s>, bindings: &Bindings<'s>) -> Ty<'s> {
    match ty {
        Ty::Parameter(letter) => {
            bindings.iter().find(|(bound, _)| bound == letter).map_or(Ty::Free, |(_, ty)| ty.clone())
        }
        Ty::List(items) => substitute(items, bindings).list(),
        Ty::Optional(value) => substitute(value, bindings).optional(),
        other => other.clone(),
    }
}
