//! The flags of every subcommand that reads CRDs.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use crdc::{Config, Dialect, Release};
use crdc_codegen::settings::{Installing, Settings};

pub(super) const INPUTS: &str = "Files or folders of CRDs, overlays and vendors' mapping files";

#[derive(Args)]
pub(super) struct Reading {
    /// Whether to read the conventions of Config Connector, ACK, Crossplane, Flux and Gateway API
    #[arg(long, default_value = "auto")]
    dialect: Conventions,
    #[arg(long, alias = "kubernetes-version", value_name = "1.N", help = release_help())]
    kubernetes: Option<Release>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Conventions {
    Auto,
    None,
}

fn release_help() -> String {
    let range = format!("from {} to {} [default: {}]", Release::OLDEST, Release::NEWEST, Release::DEFAULT);
    format!("The release of Kubernetes whose answers count, {range}")
}

impl Reading {
    pub fn release(&self) -> Release {
        self.kubernetes.unwrap_or_default()
    }

    pub fn settings(&self, installing: Installing) -> Settings {
        Settings { dialect: self.dialect(), release: self.release(), installing }
    }

    pub fn config(&self, inputs: &[PathBuf]) -> Config {
        let mut config = Config::new(inputs.first().cloned().unwrap_or_default()).dialect(self.dialect());
        for input in inputs.iter().skip(1) {
            config = config.input(input);
        }
        match self.kubernetes {
            Some(release) => config.kubernetes(release),
            None => config,
        }
    }

    fn dialect(&self) -> Dialect {
        match self.dialect {
            Conventions::Auto => Dialect::Auto,
            Conventions::None => Dialect::None,
        }
    }
}
