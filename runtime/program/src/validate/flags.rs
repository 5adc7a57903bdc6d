//! The flags of `validate`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum, value_parser};
use crdc_core::go::regex::Regex;
use crdc_manifests::kubectl::{Applier, ApplyMode};
use crdc_manifests::policy::{Fields, Kinds, Policy};
use crdc_manifests::size::ETCD_BYTES;
use crdc_report::Severity;

use crate::appearance::Appearance;
use crate::render::{Rendering, namespace, pattern};

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// Files, or folders of .yaml, .yml and .json files; `-` or none reads standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) checking: Checking,
    #[command(flatten)]
    pub rendering: Rendering,
    #[command(flatten)]
    pub(super) updates: Updates,
    #[command(flatten)]
    pub(super) skipping: Skipping,
    #[command(flatten)]
    pub(super) appearance: Appearance,
    #[command(flatten)]
    kubeconform: Kubeconform,
}

#[derive(Args)]
#[command(next_help_heading = "Checking")]
pub(super) struct Checking {
    /// What a field is that the schema lacks
    #[arg(long, value_name = "LEVEL", default_value = "error")]
    unknown_fields: Strictness,
    /// Make duplicate keys errors
    #[arg(long)]
    strict: bool,
    /// Fail if there is a warning
    #[arg(long)]
    pub deny_warnings: bool,
    /// Refuse these: Kind or group/version/Kind, with commas
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    reject: Vec<String>,
    /// Fail on a kind that would be skipped for want of a schema
    #[arg(long)]
    require_schemas: bool,
    /// The namespace of the objects that name none [default: default]
    #[arg(long, value_name = "NAME", value_parser = namespace)]
    namespace: Option<String>,
    /// The cluster's --max-request-bytes for etcd
    #[arg(long, value_name = "BYTES", default_value_t = ETCD_BYTES)]
    etcd_limit: usize,
    /// Stop at the first object or file that fails
    #[arg(long)]
    pub exit_on_error: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, short = 'n', alias = "n", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Strictness {
    Error,
    Warn,
    Ignore,
}

#[derive(Args)]
#[command(next_help_heading = "Updates")]
pub(super) struct Updates {
    /// Check each object as an update of its namesake in this file or folder
    #[arg(long, value_name = "PATH")]
    pub old: Vec<PathBuf>,
    /// The same, with the PATHs as they are in a Git revision
    #[arg(long, value_name = "REV", conflicts_with = "old")]
    pub old_git: Option<String>,
    /// How the manifests are applied
    #[arg(long, value_name = "MODE", default_value = "auto")]
    apply: Applying,
    /// The manager that applies the manifests server-side [default: kubectl]
    #[arg(long, value_name = "NAME")]
    field_manager: Option<String>,
    /// The user who applies the manifests, for x-crdc-exempt-users
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Applying {
    Auto,
    ClientSide,
    ServerSide,
    Replace,
}

#[derive(Args)]
#[command(next_help_heading = "Skipping")]
pub(super) struct Skipping {
    /// Skip these: Kind or group/version/Kind, with commas
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    skip: Vec<String>,
    /// Skip the files whose path matches this pattern of Go's
    #[arg(long, value_name = "REGEX", value_parser = pattern)]
    pub ignore_filename_pattern: Vec<Arc<Regex>>,
    /// Skip an unknown kind or version even in a known group
    #[arg(long)]
    ignore_missing_schemas: bool,
    /// Report nothing at or below these, such as `spec.rules[*].host` or `Secret:sops`
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    skip_field: Vec<String>,
    /// Report nothing about a value that holds `${VAR}` or is SOPS's `ENC[...]`
    #[arg(long)]
    pub skip_placeholders: bool,
    /// Exit 0 even if nothing was checked
    #[arg(long)]
    pub allow_empty: bool,
}

/// Flags of kubeconform's that mean nothing here.
#[derive(Args)]
struct Kubeconform {
    #[arg(long, hide = true, value_name = "VALUE", value_parser = about_fetching)]
    schema_location: Option<String>,
    #[arg(long, hide = true, value_name = "VALUE", value_parser = about_fetching)]
    cache: Option<String>,
    #[arg(long, hide = true)]
    debug: bool,
    #[arg(long, hide = true)]
    insecure_skip_tls_verify: bool,
}

fn about_fetching(_: &str) -> Result<String, &'static str> {
    Err("the CRDs are compiled in and no schema is fetched, so leave this flag out")
}

impl Flags {
    pub fn reads_stdin(&self) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|path| path == "-")
    }

    pub(super) fn policy(&self) -> Policy {
        let Self { checking, updates, skipping, .. } = self;
        let mode = match updates.apply {
            Applying::Auto => ApplyMode::Auto,
            Applying::ClientSide => ApplyMode::ClientSide,
            Applying::ServerSide => ApplyMode::ServerSide,
            Applying::Replace => ApplyMode::Replace,
        };
        Policy {
            unknown_fields: match checking.unknown_fields {
                Strictness::Error => Some(Severity::Error),
                Strictness::Warn => Some(Severity::Warning),
                Strictness::Ignore => None,
            },
            duplicate_keys: if checking.strict { Severity::Error } else { Severity::Warning },
            rejected: Kinds(checking.reject.clone()),
            skipped: Kinds(skipping.skip.clone()),
            ignore_missing_schemas: skipping.ignore_missing_schemas,
            require_schemas: checking.require_schemas,
            skipped_fields: Fields::new(&skipping.skip_field),
            skip_placeholders: skipping.skip_placeholders,
            user: updates.user.clone(),
            applier: Applier { mode, manager: updates.field_manager.clone() },
            namespace: checking.namespace.clone(),
            etcd_limit: checking.etcd_limit,
        }
    }
}
