//! The extensions of a schema, as a tree of facts beside its shapes.

use crdc_runtime::support::Forbid;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::optional;
use super::validators::Validators;
use crate::cel::Native;
use crate::model::{Candidate, Exclusive, Immutable, Reference, Schema, Step};
use crate::name;

/// The marks at and below `schema`, and whether any applies to a create; `None` if there are none.
pub(super) fn marks(
    validators: &mut Validators,
    root: &Schema,
    schema: &Schema,
    hint: &str,
) -> Option<(TokenStream, bool)> {
    let mut facts = Vec::new();
    facts.extend(schema.immutable.as_ref().map(immutable));
    if !schema.exclusive.is_empty() {
        let group = |Exclusive { fields, required, fixed, .. }: &Exclusive| quote!(Exclusive { fields: &[#(#fields),*], required: #required, fixed: #fixed });
        let groups = schema.exclusive.iter().map(group);
        facts.push(quote!(exclusive: &[#(#groups),*]));
    }
    if let Some(declared) = &schema.reference {
        let reference = reference(validators, root, declared, hint);
        facts.push(quote!(reference: Some(#reference)));
    }
    let (mut fields, mut on_create) = (Vec::new(), !schema.exclusive.is_empty() || schema.reference.is_some());
    for (step, child) in schema.children().filter(|(_, child)| child.any(&has_marks)) {
        let hint = if let Step::Property(name) = step {
            format!("{hint}_{}", name::words(name))
        } else {
            format!("{hint}_item")
        };
        let (below, creates) = marks(validators, root, child, &hint)?;
        on_create |= creates;
        match step {
            Step::Property(name) => fields.push(quote!((#name, #below))),
            Step::Items => facts.push(quote!(items: Some(#below))),
            Step::Values => facts.push(quote!(values: Some(#below))),
        }
    }
    facts.extend((!fields.is_empty()).then(|| quote!(fields: &[#(#fields),*])));
    facts.extend(on_create.then(|| quote!(on_create: true)));
    (!facts.is_empty())
        .then(|| (validators.fact(hint, "Marks", quote!(Marks { #(#facts,)* ..Marks::NONE })), on_create))
}

fn has_marks(schema: &Schema) -> bool {
    schema.immutable.is_some() || schema.reference.is_some() || !schema.exclusive.is_empty()
}

fn immutable(Immutable { forbid, message, warn, .. }: &Immutable) -> TokenStream {
    if forbid == Forbid::WHOLE && message.is_none() && !warn {
        return quote!(immutable: Some(Immutable::WHOLE));
    }
    let (forbid, message) =
        (forbid.iter().map(|mode| format_ident!("{}", format!("{mode:?}"))), optional(message.as_ref()));
    quote!(immutable: Some(Immutable { forbid: &[#(Forbid::#forbid),*], message: #message, warn: #warn }))
}

fn reference(validators: &mut Validators, root: &Schema, reference: &Reference, hint: &str) -> TokenStream {
    let to: Vec<_> = reference.to.iter().map(|to| candidate(validators, root, to, hint)).collect();
    let mut facts = vec![quote!(to: &[#(#to),*])];
    let Reference { name, namespace, external, kind, aliases, .. } = reference;
    for (part, path) in [("name", name), ("namespace", namespace), ("external", external), ("kind", kind)] {
        facts.extend((path != part).then(|| format_ident!("{part}")).map(|part| quote!(#part: #path)));
    }
    facts.extend(reference.literal.as_ref().map(|literal| quote!(literal: Some(#literal))));
    facts.extend((!aliases.is_empty()).then(|| quote!(aliases: &[#(#aliases),*])));
    facts.extend(reference.required.then(|| quote!(required: true)));
    facts.extend(reference.allow_empty.then(|| quote!(allow_empty: true)));
    facts.extend((!reference.cross_namespace).then(|| quote!(cross_namespace: false)));
    validators.fact(hint, "Reference", quote!(Reference { #(#facts,)* ..Reference::PLAIN }))
}

fn candidate(validators: &mut Validators, root: &Schema, to: &Candidate, hint: &str) -> TokenStream {
    let Candidate { group, kind, fields, .. } = to;
    let mut facts = vec![quote!(group: #group), quote!(kind: #kind)];
    facts.extend(to.version.as_ref().map(|version| quote!(version: Some(#version))));
    facts.extend((*fields != ["metadata.name"]).then(|| quote!(fields: &[#(#fields),*])));
    facts.extend(to.template.as_ref().map(|template| quote!(template: Some(#template))));
    let variables = to.variables.iter().map(|(name, paths)| quote!((#name, &[#(#paths),*])));
    facts.extend((!to.variables.is_empty()).then(|| quote!(variables: &[#(#variables),*])));
    let ready = to.ready.iter().map(|(condition, wanted)| quote!((#condition, #wanted)));
    facts.extend((!to.ready.is_empty()).then(|| quote!(ready: &[#(#ready),*])));
    let when = to.when.as_ref().map(|when| validators.expression(hint, root, when, Native::Bool));
    facts.extend(when.map(|when| quote!(when: Some(#when))));
    quote!(Candidate { #(#facts,)* ..Candidate::BY_NAME })
}
