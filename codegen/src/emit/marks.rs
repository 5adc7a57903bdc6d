//! The extensions. Only what differs from the runtime's plain value is written.

use crdc_core::support::{Forbid, Permission, Traits};
use proc_macro2::TokenStream;
use quote::quote;

use super::item_names::ItemNames;
use super::tokens::{ident, optional, variant};
use crate::plan::validators::{Candidate, Exclusive, Immutable, Lock, Marks, Reference, Sibling};

pub(super) fn marks(marks: &Marks, names: &ItemNames) -> TokenStream {
    let mut facts = Vec::new();
    if let Some(rule) = &marks.immutable {
        let rule = immutable(rule);
        facts.push(quote!(immutable: Some(#rule)));
    }
    if !marks.exclusive.is_empty() {
        let groups = marks.exclusive.iter().map(exclusive);
        facts.push(quote!(exclusive: &[#(#groups),*]));
    }
    if let Some(reference) = marks.reference {
        let reference = names.reference(reference);
        facts.push(quote!(reference: Some(#reference)));
    }
    if let Some(items) = marks.items {
        let items = names.marks(items);
        facts.push(quote!(items: Some(#items)));
    }
    if let Some(values) = marks.values {
        let values = names.marks(values);
        facts.push(quote!(values: Some(#values)));
    }
    if !marks.fields.is_empty() {
        let keys = marks.fields.iter().map(|(name, _)| name);
        let below = marks.fields.iter().map(|&(_, below)| names.marks(below));
        facts.push(quote!(fields: &[#((#keys, #below)),*]));
    }
    if marks.on_create {
        facts.push(quote!(on_create: true));
    }
    if marks.is_inert {
        facts.push(quote!(is_inert: true));
    }
    quote!(Marks { #(#facts,)* ..Marks::NONE })
}

fn immutable(Immutable { forbid, message, warn }: &Immutable) -> TokenStream {
    if forbid == Forbid::WHOLE && message.is_none() && !warn {
        return quote!(Immutable::WHOLE);
    }
    let forbid = forbid.iter().map(variant);
    let message = optional(message.as_ref());
    quote!(Immutable { forbid: &[#(Forbid::#forbid),*], message: #message, warn: #warn })
}

fn exclusive(Exclusive { fields, required, fixed }: &Exclusive) -> TokenStream {
    quote!(Exclusive { fields: &[#(#fields),*], required: #required, fixed: #fixed })
}

pub(super) fn sibling(
    Sibling { converted_to, shape, marks, exempt_users }: &Sibling,
    names: &ItemNames,
) -> TokenStream {
    let converted_to = optional(converted_to.as_ref());
    let shape = names.shape(*shape);
    let marks = names.marks(*marks);
    let exempt = exempt_users.iter().map(|&pattern| names.pattern(pattern));
    quote!(Sibling { converted_to: #converted_to, shape: #shape, marks: #marks, exempt_users: &[#(#exempt),*] })
}

pub(super) fn lock(Lock { trigger, field, detail, warn, exempt_users }: &Lock, names: &ItemNames) -> TokenStream {
    let trigger = variant(trigger);
    let exempt = exempt_users.iter().map(|&pattern| names.pattern(pattern));
    quote! {
        Lock { trigger: Trigger::#trigger, field: #field, detail: #detail, warn: #warn, exempt_users: &[#(#exempt),*] }
    }
}

pub(super) fn reference(reference: &Reference, names: &ItemNames) -> TokenStream {
    let Reference { name, namespace, external, kind, aliases, .. } = reference;
    let to = reference.to.iter().map(|to| candidate(to, names));
    let mut facts = vec![quote!(to: &[#(#to),*])];
    for (part, path) in [("name", name), ("namespace", namespace), ("external", external), ("kind", kind)] {
        if path != part {
            let part = ident(part);
            facts.push(quote!(#part: #path));
        }
    }
    if let Some(group) = &reference.group {
        facts.push(quote!(group: Some(#group)));
    }
    if let Some(key) = &reference.key {
        facts.push(quote!(key: Some(#key)));
    }
    if let Some(literal) = &reference.literal {
        facts.push(quote!(literal: Some(#literal)));
    }
    if !aliases.is_empty() {
        facts.push(quote!(aliases: &[#(#aliases),*]));
    }
    if reference.beside_literal {
        facts.push(quote!(beside_literal: true));
    }
    if let Some(selector) = &reference.selector {
        facts.push(quote!(selector: Some(#selector)));
    }
    facts.extend(conditions("optional_if", &reference.optional_if));
    facts.extend(conditions("always_if", &reference.always_if));
    if reference.required {
        facts.push(quote!(required: true));
    }
    if reference.allow_empty {
        facts.push(quote!(allow_empty: true));
    }
    if !reference.cross_namespace {
        facts.push(quote!(cross_namespace: false));
    }
    if reference.permission != Permission::None {
        let permission = variant(reference.permission);
        facts.push(quote!(permission: Permission::#permission));
    }
    quote!(Reference { #(#facts,)* ..Reference::PLAIN })
}

fn candidate(to: &Candidate, names: &ItemNames) -> TokenStream {
    let Candidate { group, kind, fields, .. } = to;
    let mut facts = vec![quote!(group: #group), quote!(kind: #kind)];
    if let Some(version) = &to.version {
        facts.push(quote!(version: Some(#version)));
    }
    if *fields != ["metadata.name"] {
        facts.push(quote!(fields: &[#(#fields),*]));
    }
    if let Some(template) = &to.template {
        facts.push(quote!(template: Some(#template)));
    }
    if let Some(fallback) = &to.fallback {
        facts.push(quote!(fallback: Some(#fallback)));
    }
    if !to.variables.is_empty() {
        let variables = to.variables.iter().map(|(name, paths)| quote!((#name, &[#(#paths),*])));
        facts.push(quote!(variables: &[#(#variables),*]));
    }
    if !to.ready.is_empty() {
        let ready = to.ready.iter().map(|(condition, wanted)| quote!((#condition, #wanted)));
        facts.push(quote!(ready: &[#(#ready),*]));
    }
    facts.extend(conditions("ready_if", &to.ready_if));
    if to.traits != Traits::USUAL {
        let Traits { is_cluster_scoped, is_opaque, accepts_stale } = to.traits;
        facts.push(quote! {
            traits: Traits { is_cluster_scoped: #is_cluster_scoped, is_opaque: #is_opaque, accepts_stale: #accepts_stale }
        });
    }
    if let Some(when) = to.when {
        let when = names.test(when);
        facts.push(quote!(when: Some(#when)));
    }
    quote!(Candidate { #(#facts,)* ..Candidate::BY_NAME })
}

fn conditions(field: &str, all: &[(String, String)]) -> Option<TokenStream> {
    let field = ident(field);
    let pairs = all.iter().map(|(path, text)| quote!((#path, #text)));
    (!all.is_empty()).then(|| quote!(#field: &[#(#pairs),*]))
}
