//! The versions of a CRD, and the steps between them.

use crdc_core::Release;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::item_names::ItemNames;
use super::tokens::{optional, source};
use crate::model::conversion::Entries;
use crate::plan::conversions::{Codec, Leg, Step, Version, Versions};
use crate::plan::lowered::Value;
use crate::plan::{Id, ShapeRef};

pub(super) fn versions(versions: &Versions, names: &ItemNames) -> TokenStream {
    let printer = Printer { names, release: versions.release };
    let all = versions.all.iter().map(|version| printer.version(version));
    let storage = Literal::usize_unsuffixed(versions.storage);
    quote!({
        use convert::{Codec, Entries, Leg, Step::*, Version, Versions};
        Versions { all: &[#(#all),*], storage: #storage }
    })
}

struct Printer<'n> {
    names: &'n ItemNames,
    release: Release,
}

impl Printer<'_> {
    fn version(&self, Version { api_version, shape, has_defaults, has_rules, legs }: &Version) -> TokenStream {
        let shape = self.names.shape(*shape);
        let legs = legs.iter().map(|leg| self.leg(leg));
        quote! {
            Version {
                api_version: #api_version, shape: #shape, has_defaults: #has_defaults, has_rules: #has_rules,
                legs: &[#(#legs),*],
            }
        }
    }

    fn leg(&self, Leg { to, steps, keyed_there }: &Leg) -> TokenStream {
        let to = Literal::usize_unsuffixed(*to);
        let steps = self.steps(steps);
        let lists = keyed_there.iter().map(|(list, _)| self.names.shape(*list));
        let keys = keyed_there.iter().map(|(_, keys)| quote!(&[#(#keys),*]));
        quote!(Leg { to: #to, steps: #steps, keyed_there: &[#((#lists, #keys)),*] })
    }

    fn steps(&self, steps: &[Step]) -> TokenStream {
        let steps = steps.iter().map(|step| match step {
            Step::Enter(name, below) => {
                let below = self.steps(below);
                quote!(Enter(#name, #below))
            }
            Step::Open(target) => quote!(Open(&[#(#target),*])),
            Step::OpenIfEmpty(target) => quote!(OpenIfEmpty(&[#(#target),*])),
            Step::Keep(target, names) => quote!(Keep(&[#(#target),*], &[#(#names),*])),
            Step::KeepOthers(target, names) => quote!(KeepOthers(&[#(#target),*], &[#(#names),*])),
            Step::Put(target, codec) => {
                let codec = self.codec(codec);
                quote!(Put(&[#(#target),*], #codec))
            }
        });
        quote!(&[#(#steps),*])
    }

    fn codec(&self, codec: &Codec) -> TokenStream {
        let inner = |codec: &Codec| {
            let codec = self.codec(codec);
            quote!(&#codec)
        };
        let (variant, arguments) = match codec {
            Codec::Copy => return quote!(Codec::Copy),
            Codec::Duration => return quote!(Codec::Duration),
            Codec::Object(steps) => (quote!(Object), vec![self.steps(steps)]),
            Codec::Each(each) => (quote!(Each), vec![inner(each)]),
            Codec::Table(pairs, otherwise) => {
                let pairs = pairs.iter().map(|(from, to)| quote!((#from, #to)));
                (quote!(Table), vec![quote!(&[#(#pairs),*]), optional(otherwise.as_deref().map(inner))])
            }
            Codec::Seconds(most) => (quote!(Seconds), vec![source(&most.to_string())]),
            Codec::Wrap(item) => (quote!(Wrap), vec![inner(item)]),
            Codec::First(item) => (quote!(First), vec![inner(item)]),
            Codec::ToEntries(entries) => (quote!(ToEntries), vec![self.entries(entries)]),
            Codec::FromEntries(entries) => (quote!(FromEntries), vec![self.entries(entries)]),
            Codec::Cel(expression, this) => {
                let function = self.names.expression(*expression);
                let minor = Literal::u8_unsuffixed(self.release.minor());
                (quote!(Cel), vec![quote!(&#function), self.names.shape(*this), quote!(Release::from_minor(#minor))])
            }
            Codec::Hook(function) => {
                let function = source(function);
                (quote!(Hook), vec![quote!(|json| call_hook(json, #function))])
            }
            Codec::Fitting(codec, field) => (quote!(Fitting), vec![inner(codec), self.names.shape(*field)]),
        };
        quote!(Codec::#variant(#(#arguments),*))
    }

    fn entries(&self, Entries { key, value, each }: &Entries<ShapeRef, Id<Value>>) -> TokenStream {
        let value = optional(value.as_ref());
        let each = self.codec(each);
        quote!(Entries { key: #key, value: #value, each: &#each })
    }
}
