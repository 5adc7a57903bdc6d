//! Emit: the checked model as Rust source. Nothing here can fail.

mod checks;
mod docs;
mod kinds;
mod marks;
pub(crate) mod package;
mod patterns;
mod print;
mod rule_calls;
mod rule_loops;
mod rules;
mod types;
mod validators;

use std::collections::BTreeSet;

use crdc_runtime::support::VERSION;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::customize::Customizations;
use crate::model::Crd;
use crate::name::{self, Group};
use crate::parallel;
use crate::write::Files;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Root {
    /// `lib.rs`, with a feature for each group.
    Library,
    /// `mod.rs`, for `include!`.
    Included,
    /// `main.rs`: a validator program.
    #[cfg(feature = "cli")]
    Program,
}

/// The source files. Without `types` there are only validators.
pub(crate) fn sources(crds: &[Crd], root: Root, types: Option<&Customizations>) -> Files {
    let groups = name::groups(crds);
    let validators = groups.iter().map(|group| (group, None));
    let kinds = groups
        .iter()
        .filter(|_| types.is_some())
        .flat_map(|group| group.kinds.iter().map(move |kind| (group, Some(kind))));
    let written = parallel::map(validators.chain(kinds).collect(), |(group, kind)| match kind.zip(types) {
        Some((kind, types)) => kinds::files(group, kind, types),
        None => group_files(group, types.is_some()),
    });
    let mut files: Files = written.into_iter().flatten().collect();
    let name = match root {
        Root::Library => "lib.rs",
        Root::Included => "mod.rs",
        #[cfg(feature = "cli")]
        Root::Program => "main.rs",
    };
    files.insert(name.to_owned(), print::file(root_file(&groups, root, types.is_some())));
    files
}

fn group_files(group: &Group<'_>, with_types: bool) -> Vec<(String, String)> {
    let crds: Vec<_> = group.kinds.iter().map(|kind| kind.crd).collect();
    let versions = crds.iter().flat_map(|crd| &crd.versions).map(|version| &version.name).filter(|_| with_types);
    let versions = versions.collect::<BTreeSet<_>>().into_iter().map(|version| {
        let (module, doc) =
            (format_ident!("{}", name::version(version)), format!(" The kinds of `{}/{version}`.", group.name));
        let served = group.kinds.iter().filter(|kind| kind.crd.versions.iter().any(|served| served.name == *version));
        let kinds = served.map(|kind| {
            let (module, type_name) = (format_ident!("{}", kind.module), format_ident!("{}", kind.type_name));
            let doc = format!(" [`{type_name}`](struct@{type_name}) and the types of its fields.");
            quote!(#[doc = #doc] pub mod #module; pub use self::#module::#type_name;)
        });
        quote!(#[doc = #doc] pub mod #module { #(#kinds)* })
    });
    // Descriptions are their authors' prose, and names are their authors' choice.
    let lints = with_types.then(|| {
            quote!(#![allow(dead_code, unused_imports, clippy::doc_lazy_continuation, clippy::doc_overindented_list_items,
                clippy::enum_variant_names, clippy::module_inception, clippy::type_complexity, clippy::upper_case_acronyms)])
        });
    vec![
        (format!("{}.rs", group.module), print::file(quote!(#lints pub(crate) mod validators; #(#versions)*))),
        (format!("{}/validators.rs", group.module), validators::file(&crds)),
    ]
}

fn root_file(groups: &[Group<'_>], root: Root, with_types: bool) -> TokenStream {
    let gate = |group: &Group<'_>| {
        (root == Root::Library).then_some(&group.module).map(|feature| quote!(#[cfg(feature = #feature)]))
    };
    let modules = groups.iter().map(|group| {
        let (gate, module, doc) =
            (gate(group), format_ident!("{}", group.module), format!(" The API group `{}`.", group.name));
        let underscores = group.module.contains("__").then(|| quote!(#[allow(non_snake_case)]));
        quote!(#[doc = #doc] #gate #underscores pub mod #module;)
    });
    let kinds = groups.iter().map(|group| {
        let (gate, module) = (gate(group), format_ident!("{}", group.module));
        quote!(#gate #module::validators::KINDS)
    });
    let header = (root == Root::Library).then(|| {
        quote! {
            //! Types and validators for Kubernetes custom resources. Each API group is a module, and a feature.
            pub use crdc_runtime;
        }
    });
    let mismatch = format!("this code needs crdc-runtime {VERSION}: generate it again, or depend on that version");
    let rest = match root {
        #[cfg(feature = "cli")]
        Root::Program => quote!(
            fn main() -> std::process::ExitCode {
                crdc_runtime::cli::main(&VALIDATOR)
            }
        ),
        _ => quote! {
            /// Gives kube-apiserver's verdict on creating the object that `json` holds, which may be of any kind here.
            ///
            /// # Errors
            ///
            /// Every cause for which the server, or an extension, would refuse it.
            #[allow(dead_code)]
            pub fn validate_json(json: &[u8]) -> ::std::result::Result<(), crdc_runtime::Invalid> {
                VALIDATOR.validate(crdc_runtime::Request::create(json))
            }
        },
    };
    let resource = with_types.then(|| kinds::resource_enum(groups, gate));
    quote! {
        #header
        #(#modules)*
        const _: () = assert!(crdc_runtime::support::is_version(#VERSION), #mismatch);
        /// The validator of every kind here.
        pub static VALIDATOR: crdc_runtime::Validator = crdc_runtime::Validator::new(&[#(#kinds),*]);
        #rest
        #resource
    }
}

fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

fn float(value: f64) -> TokenStream {
    match value {
        f64::INFINITY => quote!(f64::INFINITY),
        f64::NEG_INFINITY => quote!(f64::NEG_INFINITY),
        _ if value.is_nan() => quote!(f64::NAN),
        _ => Literal::f64_unsuffixed(value).into_token_stream(),
    }
}
