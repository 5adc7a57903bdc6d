//! What the server works out when it installs a rule: conversions of constants, patterns and format strings.

use crdc_core::go::regex;
use crdc_core::support::{Cx, Val, cel};
use crdc_document::Document;

use super::types::Ty;
use crate::functions::{Function, Implementation, OnValues};
use crate::model::{Constant, Float, Typed};

/// The value of a call that needs no object, or why the call can never work.
pub(super) fn fold(function: Function, args: &[Typed]) -> Result<Option<Constant>, String> {
    match (function.implementation(), args) {
        (Implementation::Regex(..), [_, Typed::Constant(Constant::String(pattern)), ..]) => {
            regex::parse(pattern).map_err(|why| format!("the pattern is not a Go regular expression: {why}"))?;
            Ok(None)
        }
        (_, [Typed::Constant(constant)]) if function == Function::ToDyn => Ok(Some(constant.clone())),
        (Implementation::Conversion(helper), [Typed::Constant(constant)]) => convert(function, helper.run, constant),
        _ => Ok(None),
    }
}

fn convert(function: Function, run: OnValues, constant: &Constant) -> Result<Option<Constant>, String> {
    let value = match constant {
        Constant::Bool(truth) => Val::Bool(*truth),
        Constant::Int(int) => Val::Int(*int),
        Constant::Uint(uint) => Val::Uint(*uint),
        Constant::Double(double) => Val::Double(double.0),
        Constant::String(text) => Val::String(text),
        Constant::Bytes(bytes) => Val::Bytes(bytes),
        Constant::Duration(nanos) => Val::Duration(*nanos),
        _ => return Ok(None),
    };
    let doc = Document::new();
    let converted = run(&Cx::detached(&doc), &[value]).map_err(|error| match function {
        Function::ToDuration => {
            "this is not a duration; the units are h, m, s, ms, us and ns, as in '1h30m'".to_owned()
        }
        Function::ToTimestamp => "this is not a timestamp such as '2024-02-29T12:00:00Z'".to_owned(),
        _ => format!("this constant cannot be converted: {}", error.message()),
    })?;
    Ok(match converted {
        Val::Bool(truth) => Some(Constant::Bool(truth)),
        Val::Int(int) => Some(Constant::Int(int)),
        Val::Uint(uint) => Some(Constant::Uint(uint)),
        Val::Double(double) => Some(Constant::Double(Float(double))),
        Val::String(text) => Some(Constant::String(text.to_owned())),
        Val::Bytes(bytes) => Some(Constant::Bytes(bytes.to_vec())),
        Val::Duration(nanos) => Some(Constant::Duration(nanos)),
        _ => None,
    })
}

/// Tries each clause of a constant format string on a sample of its argument's type.
pub(super) fn check_format(template: &str, types: &[Ty<'_>]) -> Result<(), String> {
    let unescaped = template.replace("%%", "");
    let clauses: Vec<_> = unescaped.split('%').skip(1).map(|clause| format!("%{clause}")).collect();
    if clauses.len() != types.len() {
        return Err(format!("the format string has {} clauses, but {} values are given", clauses.len(), types.len()));
    }
    let doc = Document::new();
    for (clause, ty) in clauses.iter().zip(types) {
        let samples = match ty {
            Ty::Dyn | Ty::Free => &[Val::Int(0), Val::Double(0.0)][..],
            Ty::Int => &[Val::Int(0)],
            Ty::Uint => &[Val::Uint(0)],
            Ty::Double => &[Val::Double(0.0)],
            Ty::Bool => &[Val::Bool(false)],
            Ty::String => &[Val::String("NaN")],
            Ty::Bytes => &[Val::Bytes(b"")],
            Ty::Optional(_) | Ty::Opaque(_) | Ty::Object(_) => return Err(format!("`format` cannot print {ty}")),
            _ => &[Val::Null],
        };
        let attempt =
            |sample| cel::format(&Cx::detached(&doc), &[Val::String(clause), Val::list(std::slice::from_ref(sample))]);
        if let Some(errors) = samples.iter().map(|sample| attempt(sample).err()).collect::<Option<Vec<_>>>() {
            return Err(errors[0].message().replace("null_type", &ty.to_string()));
        }
    }
    Ok(())
}
