//! One group's validators: a `Shape` for each distinct schema, named after the first place that has it.

use std::collections::{HashMap, HashSet};

use crdc_runtime::support::{Type, key_hash};
use heck::ToShoutySnakeCase;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::{checks, marks, optional, patterns, print, rules};
use crate::cel::{Native, Program};
use crate::model::{Additional, Crd, ListKind, Rule, Schema, Version};
use crate::name;

#[derive(Default)]
pub(super) struct Validators {
    items: Vec<TokenStream>,
    /// By their text, so that each is written once.
    known: HashMap<String, Ident>,
    taken: HashSet<String>,
    /// The shapes of the current CRD's schemas, by address.
    shapes: HashMap<*const Schema, TokenStream>,
    /// Those of them in which pruning leaves only the declared fields.
    closed: HashSet<*const Schema>,
    patterns: HashMap<(String, bool), TokenStream>,
}

/// What the schemas above say about pruning.
#[derive(Clone, Copy, PartialEq)]
enum Pruning {
    Normal,
    /// In the items of a list that preserves unknown fields.
    KeepOwn,
    /// At and below a resource's metadata.
    KeepAll,
}

pub(super) fn file(crds: &[&Crd]) -> String {
    let mut validators = Validators::default();
    let kinds: Vec<_> = crds.iter().flat_map(|crd| validators.kinds(crd)).collect();
    let items = validators.items;
    print::private_file(quote! {
        // Rules are mirrored as their authors wrote them, whatever the lints think of their logic.
        #![allow(clippy::all, clippy::pedantic, non_snake_case, unused_comparisons, unused_imports, unused_variables)]
        use ::crdc_runtime::support::*;
        pub(crate) static KINDS: &[&Kind] = &[#(&#kinds),*];
        #(#items)*
    })
}

impl Validators {
    fn fresh(&mut self, wanted: String) -> Ident {
        // A place's name says enough by its ends, and a long one only bloats every use.
        let words: Vec<_> = wanted.split('_').collect();
        let short =
            if words.len() > 8 { [&words[..2], &words[words.len() - 6..]].concat().join("_") } else { wanted.clone() };
        let mut names = (1..).map(|count| if count == 1 { short.clone() } else { format!("{short}_{count}") });
        format_ident!("{}", names.find(|name| self.taken.insert(name.clone())).unwrap_or_default())
    }

    fn define(&mut self, key: String, wanted: String, item: impl FnOnce(&Ident) -> TokenStream) -> Ident {
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let name = self.fresh(wanted);
        self.items.push(item(&name));
        self.known.insert(key, name.clone());
        name
    }

    /// A reference to a static of type `ty`.
    pub fn fact(&mut self, hint: &str, ty: &str, value: TokenStream) -> TokenStream {
        let (wanted, ty) = (format!("{hint}_{ty}").to_shouty_snake_case(), format_ident!("{ty}"));
        let name = self.define(value.to_string(), wanted, |name| quote!(static #name: #ty = #value;));
        quote!(&#name)
    }

    /// `signature` and `body` of a function, with `comment` above it.
    pub fn function(&mut self, wanted: String, comment: &str, signature: TokenStream, body: TokenStream) -> Ident {
        let comment = print::comment(comment);
        self.define(format!("{signature}{body}"), wanted, |name| quote!(#comment fn #name #signature { #body }))
    }

    pub fn pattern(&mut self, source: &str, as_table: bool, hint: &str) -> TokenStream {
        let key = (source.to_owned(), as_table);
        if !self.patterns.contains_key(&key) {
            let fact = self.fact(hint, "Pattern", patterns::pattern(source, as_table));
            self.patterns.insert(key.clone(), fact);
        }
        self.patterns[&key].clone()
    }

    pub fn expression(&mut self, hint: &str, this: &Schema, program: &Program, outcome: Native) -> Ident {
        let (result, role) =
            if outcome == Native::Bool { (quote!(bool), "rule") } else { (quote!(&'a str), "message") };
        let body = rules::body(self, this, hint, program, outcome);
        self.function(
            format!("{hint}_{role}"),
            &program.source,
            quote!(<'a>(cx: &Cx<'a>, this: Node<'a>) -> Res<'a, #result>),
            body,
        )
    }

    /// Of a schema below the one whose rules are being written, or of a resource's undeclared field.
    pub fn shape_of(&self, schema: &Schema) -> TokenStream {
        let undeclared = || if schema.ty == Type::Object { quote!(&cel::METADATA) } else { quote!(&STRING) };
        self.shapes.get(&std::ptr::from_ref(schema)).cloned().unwrap_or_else(undeclared)
    }

    /// Whether, after pruning, only the field `name` of such an object can have its hash.
    pub fn hash_identifies(&self, object: &Schema, name: &str) -> bool {
        let alike =
            object.properties.iter().filter(|(other, _)| key_hash(other.as_bytes()) == key_hash(name.as_bytes()));
        self.closed.contains(&std::ptr::from_ref(object)) && alike.count() == 1
    }

    fn kinds(&mut self, crd: &Crd) -> Vec<Ident> {
        self.shapes.clear();
        self.closed.clear();
        let stored = crd.versions.iter().chain(&crd.unserved_storage).find(|version| version.storage);
        let stored = stored.map(|version| self.shape(&version.schema, &name::words(&crd.kind), Pruning::Normal));
        crd.versions.iter().map(|version| self.kind(crd, version, stored.as_ref())).collect()
    }

    fn kind(&mut self, crd: &Crd, version: &Version, stored: Option<&TokenStream>) -> Ident {
        let Version { status, schema, .. } = version;
        let stored_as = optional(stored.filter(|_| !version.storage));
        let Crd { kind, plural, namespaced, .. } = crd;
        let hint = name::words(kind);
        let shape =
            stored.filter(|_| version.storage).cloned().unwrap_or_else(|| self.shape(schema, &hint, Pruning::Normal));
        let marks = optional(marks::marks(self, schema, schema, &hint).map(|(marks, _)| marks));
        let exempt =
            version.exempt_users.iter().map(|user| self.pattern(&format!("^(?:{user})$"), true, "exempt_user"));
        let exempt: Vec<_> = exempt.collect();
        let scale = optional(version.scale.as_ref().map(|scale| {
            let (spec, status, selector) =
                (&scale.spec_replicas, &scale.status_replicas, optional(scale.label_selector.as_ref()));
            quote!(Scale { spec_replicas: #spec, status_replicas: #status, label_selector: #selector })
        }));
        let (api_version, deprecation) =
            (format!("{}/{}", crd.group, version.name), optional(version.deprecation.as_ref()));
        let has_rules = schema.any(&|schema| !schema.rules.is_empty());
        let name = self.fresh(format!("{hint}_{}_kind", name::words(&version.name)).to_shouty_snake_case());
        self.items.push(quote! {
            static #name: Kind = Kind {
                api_version: #api_version, kind: #kind, plural: #plural, namespaced: #namespaced, stored_as: #stored_as,
                status: #status, scale: #scale, deprecation: #deprecation, shape: #shape, has_rules: #has_rules,
                marks: #marks, exempt_users: &[#(#exempt),*],
            };
        });
        name
    }

    fn shape(&mut self, schema: &Schema, hint: &str, pruning: Pruning) -> TokenStream {
        let preserve = schema.preserve || pruning != Pruning::Normal;
        if !preserve && !schema.resource && matches!(schema.additional, Additional::Unset) {
            self.closed.insert(schema);
        }
        let mut facts = self.children(schema, hint, pruning);
        if let Some(format) = checks::format(schema) {
            facts.push(quote!(format: Some(#format)));
        }
        facts.extend(schema.nullable.then(|| quote!(nullable: true)));
        facts.extend(schema.resource.then(|| quote!(resource: true)));
        facts.extend(schema.default.as_ref().map(|default| default.to_json()).map(|json| quote!(default: Some(#json))));
        facts.extend(checks::function(self, schema, hint).map(|check| quote!(check: Some(#check))));
        if !schema.rules.is_empty() {
            let rules: Vec<_> = schema.rules.iter().map(|rule| self.rule(rule, schema, hint)).collect();
            facts.push(quote!(rules: &[#(#rules),*]));
        }
        let base = format_ident!("{}", format!("{:?}", schema.ty).to_shouty_snake_case());
        let shape = match (schema.ty, preserve) {
            (Type::Any, true) if facts.is_empty() => quote!(&ANY),
            (Type::Object, true) if facts.is_empty() => quote!(&OPAQUE_OBJECT),
            (Type::Boolean | Type::Integer | Type::Number | Type::String | Type::IntOrString, false)
                if facts.is_empty() =>
            {
                quote!(&#base)
            }
            _ => {
                facts.extend(preserve.then(|| quote!(preserve: true)));
                self.fact(hint, "Shape", quote!(Shape { #(#facts,)* ..Shape::#base }))
            }
        };
        self.shapes.insert(schema, shape.clone());
        shape
    }

    fn children(&mut self, schema: &Schema, hint: &str, pruning: Pruning) -> Vec<TokenStream> {
        let inherited = if pruning == Pruning::KeepAll { pruning } else { Pruning::Normal };
        let properties: Vec<_> = schema.properties.iter().filter(|(_, property)| !property.marks_only).collect();
        let hashes = properties.chunks(8).map(|eight| {
            let digits: String =
                eight.iter().rev().map(|(name, _)| format!("{:02x}", key_hash(name.as_bytes()))).collect();
            format!("0x{digits}").parse::<Literal>().ok()
        });
        let (mut facts, mut fields, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for (name, property) in &properties {
            let pruning = if schema.resource && name == "metadata" { Pruning::KeepAll } else { inherited };
            let shape = self.shape(property, &format!("{hint}_{}", name::words(name)), pruning);
            let presence = match (&property.default, schema.requires(name)) {
                (Some(_), _) => "Defaulted",
                (None, true) => "Required",
                (None, false) => "Optional",
            };
            expected.extend((presence != "Optional").then(|| Literal::usize_unsuffixed(fields.len())));
            let presence = format_ident!("{presence}");
            fields.push(quote!((#name, #shape, #presence)));
        }
        facts.extend((!fields.is_empty()).then(|| quote!(fields: &[#(#fields),*], hashes: &[#(#hashes),*])));
        facts.extend((!expected.is_empty()).then(|| quote!(expected: &[#(#expected),*])));
        let values = match &schema.additional {
            Additional::Unset => None,
            Additional::Allowed | Additional::Denied => Some(quote!(&UNDECLARED)),
            Additional::Values(values) => Some(self.shape(values, &format!("{hint}_value"), inherited)),
        };
        facts.extend(values.map(|values| quote!(values: Some(#values))));
        if let Some(items) = &schema.items {
            let pruning = if schema.preserve && pruning == Pruning::Normal { Pruning::KeepOwn } else { pruning };
            let items = self.shape(items, &format!("{hint}_item"), pruning);
            facts.push(quote!(items: Some(#items)));
        }
        match &schema.list {
            ListKind::Atomic => {}
            ListKind::Set => facts.push(quote!(list: ListType::Set)),
            ListKind::Map(keys) => facts.push(quote!(list: ListType::Map(&[#(#keys),*]))),
        }
        facts
    }

    fn rule(&mut self, rule: &Rule, this: &Schema, hint: &str) -> TokenStream {
        let test = self.expression(hint, this, &rule.test, Native::Bool);
        let (source, message) = (&rule.test.source, &rule.message);
        let mut facts = vec![if message.is_empty() { quote!(source: #source) } else { quote!(message: #message) }];
        if let Some(program) = &rule.message_expression {
            let (function, source) = (self.expression(hint, this, program, Native::String), &program.source);
            facts.push(quote!(message_expression: Some((#function, #source))));
        }
        if rule.reason != crdc_runtime::Reason::Invalid {
            let reason = format_ident!("{}", format!("{:?}", rule.reason));
            facts.push(quote!(reason: Reason::#reason));
        }
        facts.extend(
            rule.field_path.as_ref().map(|(spelling, names)| quote!(field_path: Some((#spelling, &[#(#names),*])))),
        );
        if rule.test.old_self_at.is_some() {
            facts.push(if rule.optional_old_self {
                quote!(old_self: OldSelf::Optional)
            } else {
                quote!(old_self: OldSelf::Required)
            });
        }
        self.fact(hint, "Rule", quote!(Rule { test: #test, #(#facts,)* ..Rule::PLAIN }))
    }
}
