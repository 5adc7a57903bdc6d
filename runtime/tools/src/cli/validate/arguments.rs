//! The flags of `validate`.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, thread};

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use crdc_core::tooling::go::{Regex, dns1123_label};
use crdc_core::tooling::{Applier, ApplyMode};

use super::variables::{Substitution, Values, parse_assignment};
use crate::check::Severity;
use crate::check::policy::{Fields, Kinds, Policy};
use crate::check::size::ETCD_BYTES;
use crate::cli::report::ReportFormat;

/// The flag by which `crdc` keeps the builds that a stranger's `crdc.toml` asks for within a folder.
pub const CONFINE_BUILDS: &str = "confine-builds";

const AFTER_HELP: &str = "\
Examples:
  validator validate manifests/
  kustomize build overlays/prod | validator validate -
  validator validate manifests/ --old-git origin/main --output github
  validator validate clusters/ --skip-field sops --skip-placeholders

Flags may have one dash, as in kubeconform.
Exit status: 0 all is well, 1 the input is wrong or nothing was checked, 2 usage or I/O.";

/// The subcommand, without a validator.
pub fn command() -> Command {
    let paths = Arg::new("path")
        .value_name("PATH")
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::AnyPath)
        .action(ArgAction::Append)
        // Otherwise it would sit waiting for someone to type a manifest.
        .required(io::stdin().is_terminal())
        .help("Files, or folders of .yaml, .yml and .json files; `-` or none reads standard input");
    Command::new("validate")
        .about("Check manifests as kubectl apply would have the server do")
        .after_help(AFTER_HELP)
        .args_override_self(true)
        .arg(paths)
        .args(checking().map(|flag| flag.help_heading("Checking")))
        .args(rendering().map(|flag| flag.help_heading("Rendering")))
        .args(updates().map(|flag| flag.help_heading("Updates")))
        .args(skipping().map(|flag| flag.help_heading("Skipping")))
        .args(output_flags().map(|flag| flag.help_heading("Output")))
        .args(["schema-location", "cache"].map(meaningless))
        .args(["debug", "insecure-skip-tls-verify"].map(harmless))
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn single(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).action(ArgAction::Set).help(help)
}

fn repeated(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    single(name, value, help).action(ArgAction::Append)
}

/// A flag of kubeconform's that is about fetching schemas.
fn meaningless(name: &'static str) -> Arg {
    let refuse =
        |_: &str| Err::<String, _>("the CRDs are compiled in and no schema is fetched, so leave this flag out");
    single(name, "VALUE", "").hide(true).value_parser(refuse)
}

/// A switch of kubeconform's that changes none of its answers.
fn harmless(name: &'static str) -> Arg {
    switch(name, "").hide(true)
}

fn checking() -> [Arg; 8] {
    [
        single("unknown-fields", "LEVEL", "What a field is that the schema lacks")
            .value_parser(["error", "warn", "ignore"])
            .default_value("error"),
        switch("strict", "Make duplicate keys errors"),
        repeated("reject", "KINDS", "Refuse these: Kind or group/version/Kind, with commas").value_delimiter(','),
        switch("require-schemas", "Fail on a kind that would be skipped for want of a schema"),
        single("namespace", "NAME", "The namespace of the objects that name none [default: default]")
            .value_parser(parse_namespace),
        etcd_limit_flag(),
        switch("exit-on-error", "Stop at the first object or file that fails"),
        single("jobs", "N", "How many threads to use [default: one for each core]")
            .short('n')
            .alias("n")
            .value_parser(value_parser!(u16).range(1..=1024)),
    ]
}

fn parse_namespace(name: &str) -> Result<String, String> {
    dns1123_label(name).into_iter().next().map_or_else(|| Ok(name.to_owned()), Err)
}

pub(in crate::cli) fn etcd_limit_flag() -> Arg {
    single("etcd-limit", "BYTES", "The cluster's --max-request-bytes for etcd [default: 1572864]")
        .value_parser(value_parser!(usize))
}

pub(in crate::cli) fn etcd_limit(matches: &ArgMatches) -> usize {
    matches.get_one("etcd-limit").copied().unwrap_or(ETCD_BYTES)
}

fn rendering() -> [Arg; 6] {
    [
        single(CONFINE_BUILDS, "FOLDER", "").hide(true).value_parser(value_parser!(PathBuf)),
        switch("kustomize", "Check what each top-level kustomization builds; needs kustomize or kubectl"),
        switch("enable-helm", "Let kustomize inflate `helmCharts`; needs helm").requires("kustomize"),
        switch("substitute", "Fill in ${VAR} as Flux does"),
        repeated("set", "NAME=VALUE", "Give a variable a value; implies --substitute").value_parser(parse_assignment),
        repeated("set-from", "FILE", "The same, from NAME=VALUE lines, ConfigMaps, Secrets or Flux Kustomizations")
            .value_parser(value_parser!(PathBuf)),
    ]
}

fn updates() -> [Arg; 5] {
    [
        repeated("old", "PATH", "Check each object as an update of its namesake in this file or folder")
            .value_parser(value_parser!(PathBuf)),
        single("old-git", "REV", "The same, with the PATHs as they are in a Git revision")
            .conflicts_with("old")
            .requires("path"),
        single("apply", "MODE", "How a manifest is merged into an old object that comes from a cluster")
            .value_parser(["auto", "client-side", "server-side", "replace"])
            .default_value("auto"),
        single("field-manager", "NAME", "The manager that applies the manifests server-side [default: kubectl]"),
        single("user", "NAME", "The user who applies the manifests, for x-crdc-exempt-users"),
    ]
}

fn skipping() -> [Arg; 6] {
    [
        repeated("skip", "KINDS", "Skip these: Kind or group/version/Kind, with commas").value_delimiter(','),
        repeated("ignore-filename-pattern", "REGEX", "Skip the files whose path matches")
            .value_parser(|pattern: &str| Regex::new(pattern).map(Arc::new)),
        switch("ignore-missing-schemas", "Skip an unknown kind or version even in a known group"),
        repeated("skip-field", "FIELDS", "Report nothing at or below these, such as spec.rules[*].host or Secret:sops")
            .value_delimiter(','),
        switch("skip-placeholders", "Report nothing about a value that holds ${VAR} or is SOPS's ENC[...]"),
        switch("allow-empty", "Exit 0 even if nothing was checked"),
    ]
}

pub(in crate::cli) fn output_flags() -> [Arg; 4] {
    [
        single("output", "FORMAT", "The report's format")
            .short('o')
            .value_parser(value_parser!(ReportFormat))
            .default_value("text"),
        switch("verbose", "List valid and skipped objects too"),
        switch("summary", "With a format for machines, print the summary line on standard error"),
        single("color", "WHEN", "Colour the text report")
            .value_parser(["auto", "always", "never"])
            .default_value("auto"),
    ]
}

pub(super) struct Options {
    pub paths: Vec<PathBuf>,
    pub policy: Policy,
    pub kustomize: bool,
    pub enable_helm: bool,
    /// The folder outside of which no build may read.
    pub confinement: Option<PathBuf>,
    pub substitution: Option<Substitution>,
    pub exit_on_error: bool,
    pub threads: usize,
    pub old: Vec<PathBuf>,
    pub old_revision: Option<String>,
    ignored_files: Vec<Arc<Regex>>,
    pub allow_empty: bool,
    pub appearance: Appearance,
}

/// What the flags of [`output_flags`] say.
pub(in crate::cli) struct Appearance {
    pub format: ReportFormat,
    pub verbose: bool,
    pub summary: bool,
    pub color: bool,
}

impl Appearance {
    pub fn new(matches: &ArgMatches) -> Self {
        Self {
            format: matches.get_one("output").copied().unwrap_or(ReportFormat::Text),
            verbose: matches.get_flag("verbose"),
            summary: matches.get_flag("summary"),
            color: match matches.get_one::<String>("color").map(String::as_str) {
                Some("always") => true,
                Some("never") => false,
                _ => is_capable_terminal(&io::stdout()) && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            },
        }
    }
}

impl Options {
    pub fn new(matches: &ArgMatches) -> io::Result<Self> {
        let text = |name| matches.get_one::<String>(name).map(String::as_str);
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Self {
            paths: if matches.contains_id("path") { all(matches, "path") } else { vec!["-".into()] },
            policy: policy(matches),
            kustomize: matches.get_flag("kustomize"),
            enable_helm: matches.get_flag("enable-helm"),
            confinement: matches.get_one(CONFINE_BUILDS).cloned(),
            substitution: substitution(matches)?,
            exit_on_error: matches.get_flag("exit-on-error"),
            threads: matches.get_one::<u16>("jobs").map_or_else(cores, |&jobs| jobs.into()),
            old: all(matches, "old"),
            old_revision: text("old-git").map(str::to_owned),
            ignored_files: all(matches, "ignore-filename-pattern"),
            allow_empty: matches.get_flag("allow-empty"),
            appearance: Appearance::new(matches),
        })
    }

    pub fn ignores(&self, path: &Path) -> bool {
        self.ignored_files.iter().any(|pattern| pattern.is_match(&path.to_string_lossy()))
    }

    /// Whether the report names objects about which there is nothing to say.
    pub fn lists_everything(&self) -> bool {
        self.appearance.verbose || matches!(self.appearance.format, ReportFormat::Junit | ReportFormat::Tap)
    }
}

fn substitution(matches: &ArgMatches) -> io::Result<Option<Substitution>> {
    if !matches.get_flag("substitute") && !matches.contains_id("set") && !matches.contains_id("set-from") {
        return Ok(None);
    }
    let values = Values::load(&all(matches, "set-from"), &all(matches, "set"))?;
    Ok(Some(Substitution { values, keeps_unset: matches.get_flag("skip-placeholders") }))
}

fn policy(matches: &ArgMatches) -> Policy {
    Policy {
        unknown_fields: match matches.get_one::<String>("unknown-fields").map(String::as_str) {
            Some("ignore") => None,
            Some("warn") => Some(Severity::Warning),
            _ => Some(Severity::Error),
        },
        duplicate_keys: if matches.get_flag("strict") { Severity::Error } else { Severity::Warning },
        rejected: Kinds(all(matches, "reject")),
        skipped: Kinds(all(matches, "skip")),
        ignore_missing_schemas: matches.get_flag("ignore-missing-schemas"),
        require_schemas: matches.get_flag("require-schemas"),
        skipped_fields: Fields::new(&all(matches, "skip-field")),
        skip_placeholders: matches.get_flag("skip-placeholders"),
        user: matches.get_one("user").cloned(),
        applier: Applier {
            mode: match matches.get_one::<String>("apply").map(String::as_str) {
                Some("client-side") => ApplyMode::ClientSide,
                Some("server-side") => ApplyMode::ServerSide,
                Some("replace") => ApplyMode::Replace,
                _ => ApplyMode::Auto,
            },
            manager: matches.get_one("field-manager").cloned(),
        },
        namespace: matches.get_one("namespace").cloned(),
        etcd_limit: etcd_limit(matches),
    }
}

pub(super) fn is_capable_terminal(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn all<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Vec<T> {
    matches.get_many(name).into_iter().flatten().cloned().collect()
}
