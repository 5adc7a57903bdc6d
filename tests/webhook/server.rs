//! A running `serve`, with its certificate laid out as Kubernetes mounts a Secret.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use base64::prelude::{BASE64_STANDARD, Engine};
use crdc_testkit::{Process, eventually};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::webhook::client::Client;

const EXAMPLE: &str = env!("CARGO_BIN_EXE_crdc-example");

pub struct Identity(pub rcgen::CertifiedKey<rcgen::KeyPair>);

impl Identity {
    pub fn new() -> Self {
        // A name of its own, so that a client can trust two of them at once.
        let key = rcgen::KeyPair::generate().unwrap();
        let mut params = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
        params.distinguished_name.push(rcgen::DnType::CommonName, format!("{:x?}", &key.public_key_raw()[..8]));
        Self(rcgen::CertifiedKey { cert: params.self_signed(&key).unwrap(), signing_key: key })
    }

    pub fn certificate(&self) -> String {
        self.0.cert.pem()
    }

    pub fn key(&self) -> String {
        self.0.signing_key.serialize_pem()
    }
}

pub fn crdc() -> PathBuf {
    let crdc = Path::new(EXAMPLE).with_file_name("crdc");
    assert!(crdc.exists(), "this test needs the crdc command: run it with `cargo test --workspace`");
    crdc
}

pub fn command(listen: &str, certificate: &Path, key: &Path) -> Command {
    command_of(Path::new(EXAMPLE), listen, certificate, key)
}

fn command_of(program: &Path, listen: &str, certificate: &Path, key: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(["serve", "--listen", listen, "--tls-cert"]).arg(certificate).arg("--tls-key").arg(key);
    command
}

pub struct Server {
    process: Process,
    home: TempDir,
    pub identity: Identity,
    pub address: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::start_program(Path::new(EXAMPLE), flags)
    }

    /// `crdc serve`, which takes `--crds`.
    pub fn start_crdc(flags: &[&str]) -> Self {
        Self::start_program(&crdc(), flags)
    }

    fn start_program(program: &Path, flags: &[&str]) -> Self {
        let (home, identity) = (tempfile::tempdir().unwrap(), Identity::new());
        mount(home.path(), &identity.certificate(), &identity.key());
        let [certificate, key] = ["tls.crt", "tls.key"].map(|name| {
            symlink(Path::new("..data").join(name), home.path().join(name)).unwrap();
            home.path().join(name)
        });
        let log = File::create(home.path().join("log")).unwrap();
        let process =
            Process(command_of(program, "127.0.0.1:0", &certificate, &key).args(flags).stderr(log).spawn().unwrap());
        let mut server = Self { process, home, identity, address: String::new() };
        server.address = server.logged("listening", 1)["address"].as_str().unwrap().to_owned();
        server
    }

    pub fn client(&self) -> Client {
        Client::trusting(&self.address, &[&self.identity])
    }

    /// How an API server reaches it.
    pub fn client_config(&self) -> Value {
        let url = format!("https://{}/validate", self.address);
        json!({"url": url, "caBundle": BASE64_STANDARD.encode(self.identity.certificate())})
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn swap(&self, certificate: &str, key: &str) {
        mount(self.home.path(), certificate, key);
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap()
    }

    /// Waits for the `nth` line of this event, counting from one. Every line must be JSON.
    pub fn logged(&self, event: &str, nth: usize) -> Value {
        eventually(&format!("{event:?} is logged"), || {
            let log = self.log();
            let whole = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
            let lines = whole.map(|line| serde_json::from_str::<Value>(line).expect(line));
            lines.filter(|line| line["event"] == event).nth(nth - 1)
        })
    }

    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    /// A line of the process's status, such as `VmRSS`.
    #[cfg(target_os = "linux")]
    pub fn kib(&self, measure: &str) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(measure)).unwrap();
        line.trim_start_matches(':').trim_end_matches("kB").trim().parse().unwrap()
    }

    pub fn signal(&self, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())]).status().unwrap().success());
    }

    pub fn exit(&mut self) -> ExitStatus {
        eventually("the server exits", || self.process.0.try_wait().unwrap())
    }
}

/// As the kubelet does it: a new folder, and then one rename of the `..data` link.
fn mount(home: &Path, certificate: &str, key: &str) {
    let version = tempfile::tempdir_in(home).unwrap().keep();
    fs::write(version.join("tls.crt"), certificate).unwrap();
    fs::write(version.join("tls.key"), key).unwrap();
    symlink(version, home.join("..next")).unwrap();
    fs::rename(home.join("..next"), home.join("..data")).unwrap();
}
