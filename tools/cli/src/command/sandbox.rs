//! `crdc sandbox`: an API server in memory, for kubectl and for operators in any language.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use crdc::Error;
use crdc_core::{Validator, leak};
use crdc_program::console::say;
use crdc_sandbox::{Listener, Server};
use serde_json::Value;

use super::failure::Failure;
use super::linked::{CrdFlags, linked};

const EXAMPLES: &str = "\
Examples:
  crdc sandbox --crds crds/ --kubeconfig sandbox.json &
  KUBECONFIG=sandbox.json kubectl apply -f manifests/";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Flags {
    #[command(flatten)]
    crds: CrdFlags,
    /// Write the address, the certificate and the token to this file, once the sandbox answers
    #[arg(long, value_name = "FILE")]
    kubeconfig: PathBuf,
    /// The port on 127.0.0.1; by default, any free one
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
}

pub(super) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    static NO_KINDS: Validator = Validator::new(&[]);
    let path = &flags.kubeconfig;
    if !is_free(path).map_err(Error::io(path))? {
        return Err(Failure::Usage(format!(
            "{} is not a sandbox's, and would be lost; name another file",
            path.display()
        )));
    }
    let mut validator = &NO_KINDS;
    let mut manifests = Vec::new();
    if flags.crds.names_any() {
        let checked = flags.crds.checked()?;
        validator = linked(&checked);
        manifests.extend(checked.crds.iter().map(|crd| leak::text(&crd.plain.to_json())));
    }
    let listener = Listener::bind(flags.port).map_err(Error::io(format!("127.0.0.1:{}", flags.port)))?;
    let server = Server::new(validator, flags.crds.reading.release(), manifests);
    write_whole(path, &listener.kubeconfig()?).map_err(Error::io(path))?;
    say(format_args!("the sandbox is at {}; use it with KUBECONFIG={}", listener.url()?, path.display()));
    match listener
        .run(server, |complaint| say(format_args!("warning: {}", crdc_document::escape::printable(complaint))))? {}
}

/// Whether nothing is there, or only what an earlier sandbox wrote.
fn is_free(path: &Path) -> io::Result<bool> {
    let bytes = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(true),
        Ok(found) if !found.is_file() => return Ok(false),
        _ => std::fs::read(path)?,
    };
    let config: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    let is_alone = config["clusters"].as_array().is_some_and(|clusters| clusters.len() == 1);
    Ok(bytes.is_empty() || is_alone && config["clusters"][0]["name"] == Listener::NAME)
}

/// The file appears at once, and only its owner can read the token in it.
fn write_whole(path: &Path, kubeconfig: &Value) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{kubeconfig:#}")?;
    file.persist(path)?;
    Ok(())
}
