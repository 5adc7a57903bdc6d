//! Each kind's own struct and its view of resolved references, and the enum of all kinds.

use std::collections::HashMap;

use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs::docs;
use super::print;
use super::types::{self, Fields, Scope, Types};
use crate::customize::Customizations;
use crate::model::{Schema, Step, Version, spell};
use crate::name::{self, Group, Kind};

const VIEW: &str = "ResolvedReferences";

pub(super) fn files(group: &Group<'_>, kind: &Kind<'_>, customizations: &Customizations) -> Vec<(String, String)> {
    let version = |version: &Version| {
        let path = format!("{}/{}/{}.rs", group.module, name::version(&version.name), kind.module);
        (path, print::file(kind_file(kind, version, customizations)))
    };
    let definition = (format!("{}/{}.json", group.module, kind.crd.plural), kind.crd.plain.to_json() + "\n");
    kind.crd.versions.iter().map(version).chain([definition]).collect()
}

fn kind_file(kind: &Kind<'_>, version: &Version, customizations: &Customizations) -> TokenStream {
    let (crd, schema) = (kind.crd, &version.schema);
    let mut types = Types { kind: &crd.kind, customizations, path: Vec::new() };
    let members = types::members(schema, (&["unfit"], &[&kind.type_name, VIEW]));
    let mut scope = types::scope(&members);
    scope.0.insert(kind.type_name.clone());
    let (Fields { declarations, wire }, items) = types.fields(schema, &members, (&scope, &scope), &quote!());

    let name = format_ident!("{}", kind.type_name);
    let described = if schema.description.is_empty() {
        format!("A `{}` of `{}/{}`.", crd.kind, crd.group, version.name)
    } else {
        schema.description.clone()
    };
    let (docs, derives) = (docs(&described), types.derives(&["Clone", "Debug", "Default", "PartialEq"]));
    let [meta, unfit, definition, resource] =
        ["ObjectMeta", "Unfit", "support::Definition", "resource"].map(|name| scope.runtime(name));
    let (group, version_name, kind_name, plural, crd_name, short_names) =
        (&crd.group, &version.name, &crd.kind, &crd.plural, &crd.name, &crd.short_names);
    let (api_version, json) = (format!("{group}/{version_name}"), format!("../{plural}.json"));
    let resource_scope = if crd.namespaced { quote!(NamespaceResourceScope) } else { quote!(ClusterResourceScope) };
    let view = view(schema, &name, &scope);
    quote! {
        const DEFINITION: #definition = #definition {
            group: #group, version: #version_name, api_version: #api_version, kind: #kind_name, plural: #plural,
            name: #crd_name, short_names: &[#(#short_names),*], crd: include_str!(#json),
        };
        #docs #derives
        pub struct #name {
            /// Name, namespace, labels and the rest.
            pub metadata: #meta,
            #(#declarations,)*
            /// What a decoded object held that its fields cannot. It is written back, and validated.
            pub unfit: #unfit,
        }
        #resource!(#name, DEFINITION, super::super::super::VALIDATOR, #resource_scope #(, #wire)*);
        #view
        #(#items)*
    }
}

/// A field for each place that has a reference. Nothing if there is none.
fn view(root: &Schema, kind: &proc_macro2::Ident, scope: &Scope) -> Option<TokenStream> {
    let mut places = Vec::new();
    root.walk(&mut |path, schema| places.extend(schema.reference.as_ref().map(|_| path.to_vec())));
    let words = |path: &Vec<Step<'_>>| {
        let below_spec = path.iter().skip(usize::from(path.len() > 1 && path[0] == Step::Property("spec")));
        let names: Vec<_> = below_spec
            .filter_map(|step| if let Step::Property(name) = step { Some(name::words(name)) } else { None })
            .collect();
        if names.is_empty() { "spec".to_owned() } else { names.join("_") }
    };
    let texts: Vec<_> = places.iter().map(words).collect();
    let names = name::settle(&texts.iter().map(String::as_str).collect::<Vec<_>>(), &[], name::field);
    let field = |(path, name): (&Vec<Step<'_>>, &String)| {
        let (name, docs) = (name::ident(name), docs(&format!("`{}`", spell(path))));
        let steps = path.iter().map(|step| if let Step::Property(name) = step { name } else { "*" });
        let (ty, mode) = match path.iter().all(|step| matches!(step, Step::Property(_))) {
            true => (scope.generic("Option", "option", scope.string()), quote!(one)),
            false => (scope.generic("Vec", "vec", scope.runtime("references::Resolved")), quote!(many)),
        };
        (quote!(#docs pub #name: #ty), quote!(#mode #name = [#(#steps),*]))
    };
    let (declarations, wire): (Vec<_>, Vec<_>) = places.iter().zip(&names).map(field).unzip();
    let (view, references) = (format_ident!("{VIEW}"), scope.runtime("resolved_references"));
    let doc =
        format!(" What the references of a `{kind}` resolve to. It cannot be serialized, so it is never written back.");
    (!places.is_empty()).then(|| {
        quote! {
            #[doc = #doc]
            #[derive(Clone, Debug, Default, PartialEq, Eq)]
            #[non_exhaustive]
            pub struct #view { #(#declarations),* }
            #references!(#kind, #view #(, #wire)*);
        }
    })
}

pub(super) fn resource_enum(groups: &[Group<'_>], gate: impl Fn(&Group<'_>) -> Option<TokenStream>) -> TokenStream {
    let kinds = groups.iter().flat_map(|group| group.kinds.iter().map(move |kind| (group, kind)));
    let all: Vec<_> = kinds
        .flat_map(|(group, kind)| kind.crd.versions.iter().map(move |version| (group, kind, &version.name)))
        .collect();
    let short = |kind: &Kind<'_>, version: &str| {
        format!("{}{}", kind.type_name.trim_end_matches('_'), version.to_upper_camel_case())
    };
    let mut uses = HashMap::<String, usize>::new();
    all.iter().for_each(|(_, kind, version)| *uses.entry(short(kind, version)).or_default() += 1);
    let wanted = all.iter().map(|(group, kind, version)| match short(kind, version) {
        name if uses[&name] > 1 => name + &group.name.to_upper_camel_case(),
        name => name,
    });
    let wanted: Vec<_> = wanted.collect();
    let names = name::settle(&wanted.iter().map(String::as_str).collect::<Vec<_>>(), &[], str::to_owned);
    let variant = |(&(group, kind, version), name): (&(&Group<'_>, &Kind<'_>, &String), &String)| {
        let [name, module, version, ty] =
            [name, &group.module, &name::version(version), &kind.type_name].map(|name| format_ident!("{name}"));
        let gate = gate(group);
        (quote!(#gate #name(::std::boxed::Box<#module::#version::#ty>)), quote!(#gate #name(#module::#version::#ty)))
    };
    let (variants, wire): (Vec<_>, Vec<_>) = all.iter().zip(&names).map(variant).unzip();
    quote! {
        /// An object of any kind here. It decodes by its `apiVersion` and `kind`.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(dead_code, clippy::enum_variant_names)]
        pub enum Resource { #(#variants),* }
        crdc_runtime::any_resource!(Resource #(, #wire)*);
    }
}
