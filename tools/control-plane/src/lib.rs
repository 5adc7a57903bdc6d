//! A throwaway etcd and kube-apiserver on loopback, from `$KUBEBUILDER_ASSETS` or else the `PATH`.
//!
//! This is for crdc's other crates, which are tied to this exact version.

use std::fs::{self, File};
use std::io;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;
use tempfile::TempDir;
pub use ureq::http;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

/// The longest that anything is waited for.
const PATIENCE: Duration = Duration::from_secs(120);
/// Another socket may take a port between its choice and its use.
const ATTEMPTS: usize = 5;

/// A child that is killed when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One of Kubernetes' programs.
pub fn program(name: &str) -> Command {
    Command::new(PathBuf::from(std::env::var_os("KUBEBUILDER_ASSETS").unwrap_or_default()).join(name))
}

/// Tries again and again until there is an answer. The error says that `what` never came about.
pub fn wait_until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> io::Result<T> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(answer) = attempt() {
            return Ok(answer);
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    Err(io::Error::other(format!("gave up waiting until {what}")))
}

/// The programs, which stop when it is dropped.
pub struct ControlPlane {
    // Fields drop in this order: the programs, the latest first, and then their files.
    processes: Vec<(&'static str, Process)>,
    home: TempDir,
    store: String,
    url: String,
    token: String,
    agent: ureq::Agent,
}

impl ControlPlane {
    /// `flags` are more for kube-apiserver.
    pub fn start(flags: &[&str]) -> io::Result<Self> {
        for _ in 1..ATTEMPTS {
            match Self::try_start(flags) {
                Err(error) if error.kind() == io::ErrorKind::AddrInUse => {}
                outcome => return outcome,
            }
        }
        Self::try_start(flags)
    }

    fn try_start(flags: &[&str]) -> io::Result<Self> {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).map_err(io::Error::other)?;
        let secret = rcgen::KeyPair::generate().map_err(io::Error::other)?.serialize_der();
        let [port, store_port, peer_port] = free_ports()?;
        let mut plane = Self {
            processes: Vec::new(),
            home: tempfile::tempdir()?,
            store: format!("http://127.0.0.1:{store_port}"),
            url: format!("https://127.0.0.1:{port}"),
            token: secret.iter().map(|byte| format!("{byte:02x}")).collect(),
            agent: agent_trusting(identity.cert.der()),
        };
        let certificate = plane.write("server.crt", &identity.cert.pem())?;
        let key = plane.write("server.key", &identity.signing_key.serialize_pem())?;
        let tokens = plane.write("tokens.csv", &format!("{},admin,1,system:masters\n", plane.token))?;
        let kubeconfig = json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "test",
            "clusters": [{"name": "test", "cluster": {"server": plane.url, "certificate-authority": certificate}}],
            "users": [{"name": "admin", "user": {"token": plane.token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
        });
        plane.write("kubeconfig", &kubeconfig.to_string())?;
        let for_etcd = [
            format!("--data-dir={}/etcd", plane.folder().display()),
            format!("--listen-client-urls={}", plane.store),
            format!("--advertise-client-urls={}", plane.store),
            format!("--listen-peer-urls=http://127.0.0.1:{peer_port}"),
            "--unsafe-no-fsync".to_owned(),
        ];
        plane.spawn("etcd", &for_etcd)?;
        let mut for_server = vec![
            format!("--etcd-servers={}", plane.store),
            format!("--secure-port={port}"),
            format!("--tls-cert-file={certificate}"),
            format!("--tls-private-key-file={key}"),
            format!("--token-auth-file={tokens}"),
            format!("--service-account-key-file={certificate}"),
            format!("--service-account-signing-key-file={key}"),
            "--service-account-issuer=https://localhost".to_owned(),
            "--bind-address=127.0.0.1".to_owned(),
            "--advertise-address=127.0.0.1".to_owned(),
            "--endpoint-reconciler-type=none".to_owned(),
            "--authorization-mode=RBAC".to_owned(),
        ];
        for_server.extend(flags.iter().map(|&flag| flag.to_owned()));
        plane.spawn("kube-apiserver", &for_server)?;
        wait_until("the API server is ready", || plane.readiness())??;
        Ok(plane)
    }

    /// Starts the collection of garbage and the deletion of namespaces. They know the kinds that are installed by then.
    pub fn start_collector(&mut self) -> io::Result<()> {
        let flags = [
            format!("--kubeconfig={}", self.kubeconfig().display()),
            "--controllers=garbagecollector,namespace".to_owned(),
            "--leader-elect=false".to_owned(),
            "--secure-port=0".to_owned(),
            "--kube-api-qps=500".to_owned(),
        ];
        self.spawn("kube-controller-manager", &flags)
    }

    fn spawn(&mut self, name: &'static str, flags: &[String]) -> io::Result<()> {
        let log = File::create(self.log_of(name))?;
        let child = program(name).args(flags).stdout(log.try_clone()?).stderr(log).spawn().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot start {name} ({error}); set KUBEBUILDER_ASSETS to its folder"))
        })?;
        self.processes.insert(0, (name, Process(child)));
        Ok(())
    }

    /// `None` while it is on its way.
    fn readiness(&mut self) -> Option<io::Result<()>> {
        let stopped =
            self.processes.iter_mut().find_map(|(name, child)| child.0.try_wait().ok().flatten().map(|_| *name));
        if let Some(name) = stopped {
            let log = fs::read_to_string(self.log_of(name)).unwrap_or_default();
            let kind =
                if log.contains("address already in use") { io::ErrorKind::AddrInUse } else { io::ErrorKind::Other };
            return Some(Err(io::Error::new(kind, format!("{name} stopped:\n{log}"))));
        }
        let reply = self.send(http::Request::get("/readyz").body(&[][..]).ok()?);
        reply.is_ok_and(|reply| reply.status().is_success()).then_some(Ok(()))
    }

    /// Sends a request whose URL is only a path and a query, as an administrator.
    pub fn send(&self, mut request: http::Request<&[u8]>) -> io::Result<http::Response<impl io::Read + Send + use<>>> {
        let path = request.uri().path_and_query().map_or("/", |path| path.as_str());
        *request.uri_mut() = format!("{}{path}", self.url).parse().map_err(io::Error::other)?;
        let authorization = format!("Bearer {}", self.token).parse().map_err(io::Error::other)?;
        request.headers_mut().insert(http::header::AUTHORIZATION, authorization);
        Ok(self.agent.run(request).map_err(io::Error::other)?.map(ureq::Body::into_reader))
    }

    /// For an administrator.
    pub fn kubeconfig(&self) -> PathBuf {
        self.folder().join("kubeconfig")
    }

    /// It is removed with the control plane.
    pub fn folder(&self) -> &Path {
        self.home.path()
    }

    /// Those of its programs.
    pub fn process_ids(&self) -> impl Iterator<Item = u32> {
        self.processes.iter().map(|(_, process)| process.0.id())
    }

    /// The URL of etcd.
    pub fn store(&self) -> &str {
        &self.store
    }

    fn log_of(&self, name: &str) -> PathBuf {
        self.folder().join(name).with_extension("log")
    }

    /// Returns the file's path.
    fn write(&self, name: &str, text: &str) -> io::Result<String> {
        let path = self.folder().join(name);
        fs::write(&path, text)?;
        Ok(path.display().to_string())
    }
}

/// Three different ports that are free just now.
fn free_ports() -> io::Result<[u16; 3]> {
    let bind = || TcpListener::bind("127.0.0.1:0");
    let [first, second, third] = [bind()?, bind()?, bind()?];
    Ok([first.local_addr()?.port(), second.local_addr()?.port(), third.local_addr()?.port()])
}

fn agent_trusting(certificate: &[u8]) -> ureq::Agent {
    #[allow(deprecated, reason = "the provider is the one that the webhook uses")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let roots = RootCerts::new_with_certs(&[Certificate::from_der(certificate).to_owned()]);
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots).build();
    let config = ureq::Agent::config_builder().tls_config(tls).proxy(None).http_status_as_error(false);
    config.timeout_send_body(Some(PATIENCE)).build().into()
}
