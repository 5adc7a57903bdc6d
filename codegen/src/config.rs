//! The library's interface: what to compile, and where the result goes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdc_core::Release;

use crate::compiler::{self, Checked};
use crate::customize::Customizations;
use crate::emit::package::RuntimeSource;
use crate::emit::{self, Root, package};
use crate::load::{self, InputFile};
use crate::plan::{self, Plan};
use crate::settings::{Installing, Settings};
use crate::{Dialect, Error, write};

/// What to compile, and how.
///
/// ```no_run
/// # use crdc_codegen as crdc;
/// # fn main() -> Result<(), crdc::Error> {
/// crdc::Config::new("crds").input("overlays").derive("Bucket.spec.rules", "Eq").build()
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    inputs: Vec<PathBuf>,
    /// Inputs that are in no file, or that are read already.
    texts: Vec<InputFile>,
    dialect: Dialect,
    kubernetes: Option<String>,
    types: bool,
    customizations: Customizations,
    folder: String,
}

impl Config {
    /// `input` is a file, or a folder that is searched for `.yaml`, `.yml` and `.json` files.
    pub fn new(input: impl Into<PathBuf>) -> Self {
        Self {
            inputs: vec![input.into()],
            texts: Vec::new(),
            dialect: Dialect::Auto,
            kubernetes: None,
            types: true,
            customizations: Customizations::default(),
            folder: "crds".to_owned(),
        }
    }

    /// Adds another file or folder.
    pub fn input(mut self, input: impl Into<PathBuf>) -> Self {
        self.inputs.push(input.into());
        self
    }

    /// Adds YAML or JSON that is in no file, such as the CRD of a kube-derive struct. Messages call it `name`.
    pub fn input_text(mut self, name: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.texts.push(InputFile::new(name.into(), text.into().into_bytes()));
        self
    }

    /// Keeps this kind, written `Kind` or `Kind.group`, and leaves out those that no call names.
    pub fn kind(mut self, kind: impl Into<String>) -> Self {
        self.customizations.selection.kinds.push(kind.into());
        self
    }

    /// Keeps this version, written `v1` or `group/v1`, and leaves out those that no call names.
    pub fn api_version(mut self, version: impl Into<String>) -> Self {
        self.customizations.selection.versions.push(version.into());
        self
    }

    /// Chooses whether vendors' conventions are read.
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Names the release of Kubernetes whose answers the validators give, from `"1.30"` to `"1.37"`.
    ///
    /// Compiling a CRD that this release would not install is then an error. Without a release the answers are those of
    /// 1.34, and a CRD that it would not install gets a warning.
    pub fn kubernetes(self, release: impl ToString) -> Self {
        Self { kubernetes: Some(release.to_string()), ..self }
    }

    /// Leaves out the structs, so that the runtime's `types` feature is not needed.
    pub fn validators_only(self) -> Self {
        Self { types: false, ..self }
    }

    /// Gives this kind, written `Kind`, `Kind.group` or `*` for all, a `checked` method.
    ///
    /// That returns a view of the object in which defaults are filled in, and each field has the type that its schema
    /// describes.
    pub fn checked(mut self, kind: impl Into<String>) -> Self {
        self.customizations.selection.checked.push(kind.into());
        self
    }

    /// Keeps a generated type at a place, and around it, where the shape is that of one of k8s-openapi's types.
    pub fn no_k8s_type(mut self, place: impl Into<String>) -> Self {
        self.customizations.not_k8s.push(&place.into(), ());
        self
    }

    /// Makes an optional field that is also nullable an `Option<T>`, not an `Option<Option<T>>`.
    pub fn flat_options(mut self) -> Self {
        self.customizations.flat_options = true;
        self
    }

    /// Derives a trait for the types at and below a place: `Bucket.spec.rules[*]`, `Bucket`, or `*` for all.
    ///
    /// In any place, `*` outside brackets stands for any text, as in `*.labelSelector`.
    pub fn derive(mut self, place: impl Into<String>, name: impl Into<String>) -> Self {
        self.customizations.derives.push(&place.into(), name.into());
        self
    }

    /// Uses your own type, named by its full path, at a place such as `Bucket.spec.quota`.
    ///
    /// It must implement `Clone`, `Debug`, `Default`, `PartialEq`, `Serialize` and `Deserialize`.
    pub fn substitute(mut self, place: impl Into<String>, ty: impl Into<String>) -> Self {
        self.customizations.substitutes.push(&place.into(), ty.into());
        self
    }

    /// Puts an attribute, such as `#[non_exhaustive]`, on the struct or enum at a place.
    pub fn type_attribute(mut self, place: impl Into<String>, attribute: impl Into<String>) -> Self {
        self.customizations.type_attributes.push(&place.into(), attribute.into());
        self
    }

    /// Puts an attribute, such as `#[builder(default)]`, on the field at a place.
    pub fn field_attribute(mut self, place: impl Into<String>, attribute: impl Into<String>) -> Self {
        self.customizations.field_attributes.push(&place.into(), attribute.into());
        self
    }

    /// The folder in `OUT_DIR` that [`Config::build`] writes, if not `crds`.
    pub fn out_name(self, folder: impl Into<String>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// For a build script: writes `$OUT_DIR/crds/mod.rs`, and has Cargo run it again when the inputs change.
    pub fn build(&self) -> Result<(), Error> {
        let out_dir = std::env::var_os("OUT_DIR")
            .ok_or_else(|| Error::Usage("OUT_DIR is not set; call `build` from build.rs".to_owned()))?;
        for input in &self.inputs {
            println!("cargo::rerun-if-changed={}", input.display());
        }
        let checked = self.analyze(self.installing())?;
        let located = checked.warnings.iter().map(|warning| format!("{}: {}", warning.position(), warning.message));
        for warning in located.chain(checked.gap_summary()) {
            println!("cargo::warning={}", crdc_document::escape::printable(&warning));
        }
        write::write(&Path::new(&out_dir).join(&self.folder), &emit::sources(&self.plan(&checked)?, Root::Included))
    }

    /// A whole library crate called `name`, in memory. `runtime` is a `&crdc::Runtime`.
    pub fn generate(&self, name: &str, runtime: impl Into<RuntimeSource>) -> Result<Generated, Error> {
        let is_word = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || !name.chars().all(is_word) {
            return Err(Error::Usage(format!(
                "{name:?} is not a crate name: use letters, digits, `-` and `_`, and start with a letter"
            )));
        }
        let checked = self.analyze(self.installing())?;
        let plan = self.plan(&checked)?;
        let files = package::library(name, runtime.into(), &plan, emit::sources(&plan, Root::Library));
        Ok(Generated { files, warnings: checked.warning_texts() })
    }

    /// Only a module tree, whose root is `mod.rs`, for a folder among your own crate's sources.
    pub fn generate_module(&self) -> Result<Generated, Error> {
        let checked = self.analyze(self.installing())?;
        let files = emit::sources(&self.plan(&checked)?, Root::Module);
        Ok(Generated { files, warnings: checked.warning_texts() })
    }

    /// A validator in memory, with nothing compiled. It gives the answers of a compiled one.
    ///
    /// Its memory is never freed, so link a set of CRDs once and keep the result.
    ///
    /// ```no_run
    /// # fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// # mod crdc { pub use {crdc_codegen::Config, crdc_core as crdc_runtime}; }
    /// use crdc::crdc_runtime::Request;
    ///
    /// let validator = crdc::Config::new("crds").link()?.validator;
    /// validator.validate(Request::create(&std::fs::read("topic.json")?))?;
    /// # Ok(())
    /// # }
    /// ```
    #[cfg(feature = "link")]
    pub fn link(&self) -> Result<Linked, Error> {
        let checked = self.analyze(Installing::Assumed)?;
        let validator = crate::link::validator(&plan::plan(&checked.crds, None));
        Ok(Linked { validator, warnings: checked.warning_texts() })
    }
}

/// For crdc's other crates.
#[doc(hidden)]
impl Config {
    /// With these files, already read, in place of the inputs.
    pub fn reading_only(self, files: Vec<InputFile>) -> Self {
        Self { inputs: Vec::new(), texts: files, ..self }
    }

    /// The inputs, for a message.
    pub fn describe(&self) -> String {
        let names: Vec<_> = self.inputs.iter().map(|input| input.to_string_lossy()).collect();
        crdc_document::escape::printable(&names.join(", "))
    }

    /// For what is compiled.
    pub fn installing(&self) -> Installing {
        if self.kubernetes.is_some() { Installing::Required } else { Installing::Hoped }
    }

    pub fn settings(&self, installing: Installing) -> Result<Settings, Error> {
        let release = match &self.kubernetes {
            Some(name) => name.parse::<Release>().map_err(|why| Error::Usage(why.to_string()))?,
            None => Release::default(),
        };
        Ok(Settings { dialect: self.dialect, release, installing })
    }

    pub fn analyze(&self, installing: Installing) -> Result<Checked, Error> {
        let mut files = load::read(&self.inputs)?;
        files.extend_from_slice(&self.texts);
        let mut checked = compiler::analyze(files, self.settings(installing)?, None)?;
        self.customizations.selection.apply(&mut checked.crds)?;
        self.customizations.check(&checked.crds)?;
        Ok(checked)
    }

    fn plan<'a>(&'a self, checked: &'a Checked) -> Result<Plan<'a>, Error> {
        let plan = plan::plan(&checked.crds, if self.types { Some(&self.customizations) } else { None });
        if let Some(types) = &plan.types {
            plan::check_customizations(types, &self.customizations)?;
        }
        Ok(plan)
    }
}

/// What [`Config::link`] gives.
#[cfg(feature = "link")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Linked {
    /// Knows every served version of every kind in the inputs.
    pub validator: &'static crdc_core::Validator,
    /// Ready to print.
    pub warnings: Vec<String>,
}

/// A generated crate or module tree. The same input always gives the same files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Text by relative path.
    pub files: BTreeMap<String, String>,
    /// Ready to print.
    pub warnings: Vec<String>,
}

impl Generated {
    /// Writes the files that differ, and removes those that an earlier run wrote and this one does not.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        write::write(folder.as_ref(), &self.files)
    }

    /// Fails with [`Error::Stale`] if [`Generated::write`] would change anything.
    pub fn check(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        write::check(folder.as_ref(), &self.files)
    }
}
