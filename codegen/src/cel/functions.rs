//! The table of functions, and choosing among a name's overloads.

use std::sync::LazyLock;

use super::types::Ty;

pub(super) struct Overload {
    /// With a leading dot for a method.
    pub name: &'static str,
    /// The alternatives for each argument.
    parameters: Vec<Vec<Ty<'static>>>,
    pub result: Ty<'static>,
    pub function: &'static str,
    pub metered: bool,
    pub newer: bool,
}

pub(super) static OVERLOADS: LazyLock<Vec<Overload>> =
    LazyLock::new(|| include_str!("functions.txt").lines().filter_map(Overload::parse).collect());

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

impl Overload {
    fn parse(line: &'static str) -> Option<Self> {
        let (call, rest) = line.split_once(" -> ").filter(|_| !line.starts_with('#'))?;
        let (result, implementation) = rest.split_once(" = ")?;
        let (mut call, mut implementation) = (call.split(' '), implementation.split(' '));
        let (function, flag) = (implementation.next()?, implementation.next());
        Some(Self {
            name: call.next()?,
            parameters: call.map(|alternatives| alternatives.split('|').map(parse_type).collect()).collect(),
            result: parse_type(result),
            function,
            metered: flag == Some("metered"),
            newer: flag == Some("newer"),
        })
    }

    /// The type of the result, if the overload takes these arguments.
    pub fn apply<'s>(&self, args: &[Ty<'s>]) -> Option<Ty<'s>> {
        let mut bindings = Bindings::new();
        let takes = |(alternatives, arg): (&Vec<Ty<'static>>, _)| {
            alternatives.iter().any(|parameter| bind(parameter, arg, &mut bindings))
        };
        (args.len() == self.parameters.len() && self.parameters.iter().zip(args).all(takes))
            .then(|| substitute(&self.result, &bindings))
    }

    pub fn signature(&self) -> String {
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
                *bound = if bound.is_open() { arg.clone() } else { bound.clone() };
                true
            }
            Some((_, bound)) => bound.join(arg).map(|joined| *bound = joined).is_some(),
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
