//! A throwaway etcd and kube-apiserver on loopback, from `$KUBEBUILDER_ASSETS` or else the `PATH`.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::tls::{PemItem, RootCerts, TlsConfig};

/// The path of the collection of CRDs.
const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// A child that is killed when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Three different ports that are free just now.
fn free_ports() -> [u16; 3] {
    let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").expect("a free port"));
    listeners.map(|listener| listener.local_addr().expect("a bound port").port())
}

/// Polls for up to two minutes, and panics with `what` if the answer never comes.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(answer) = attempt() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn program(name: &str) -> Command {
    Command::new(PathBuf::from(std::env::var_os("KUBEBUILDER_ASSETS").unwrap_or_default()).join(name))
}

fn file_holding(contents: impl AsRef<[u8]>) -> File {
    let mut file = tempfile::tempfile().expect("a temporary file");
    file.write_all(contents.as_ref()).and_then(|()| file.rewind()).expect("a writable file");
    file
}

#[derive(Debug)]
pub struct Reply {
    pub code: u16,
    /// Null unless it is JSON.
    pub body: Value,
    pub warnings: Vec<String>,
}

pub struct Cluster {
    // Fields drop in this order: the server, its store, their files.
    _processes: [Process; 2],
    home: TempDir,
    store: String,
    url: String,
    token: String,
    agent: ureq::Agent,
}

impl Cluster {
    pub fn start() -> Self {
        (0..5).find_map(|_| Self::try_start()).expect("ports that stay free")
    }

    /// `None` if another socket took one of the ports first.
    fn try_start() -> Option<Self> {
        let home = tempfile::tempdir().expect("a temporary folder");
        let file = |name: &str, text: &str| {
            fs::write(home.path().join(name), text).expect("a writable folder");
            home.path().join(name).display().to_string()
        };
        let spawn =
            |name: &str, flags: &[String]| {
                let log = File::create(home.path().join(name).with_extension("log")).expect("a log file");
                let child = program(name).args(flags).stdout(log.try_clone().expect("a log file")).stderr(log).spawn();
                Process(child.unwrap_or_else(|error| {
                    panic!("cannot start {name} ({error}); set KUBEBUILDER_ASSETS to its folder")
                }))
            };
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).expect("a certificate");
        let secret = rcgen::KeyPair::generate().expect("a key").serialize_der();
        let token: String = secret.iter().map(|byte| format!("{byte:02x}")).collect();
        let (certificate, key) =
            (file("server.crt", &identity.cert.pem()), file("server.key", &identity.signing_key.serialize_pem()));
        let [port, store_port, peer_port] = free_ports();
        let store = format!("http://127.0.0.1:{store_port}");
        let mut etcd = spawn(
            "etcd",
            &[
                format!("--data-dir={}/etcd", home.path().display()),
                format!("--listen-client-urls={store}"),
                format!("--advertise-client-urls={store}"),
                format!("--listen-peer-urls=http://127.0.0.1:{peer_port}"),
                "--unsafe-no-fsync".to_owned(),
            ],
        );
        let mut server = spawn(
            "kube-apiserver",
            &[
                format!("--etcd-servers={store}"),
                format!("--secure-port={port}"),
                format!("--tls-cert-file={certificate}"),
                format!("--tls-private-key-file={key}"),
                format!("--token-auth-file={}", file("tokens.csv", &format!("{token},admin,1,system:masters\n"))),
                format!("--service-account-key-file={certificate}"),
                format!("--service-account-signing-key-file={key}"),
                "--service-account-issuer=https://localhost".to_owned(),
                "--bind-address=127.0.0.1".to_owned(),
                "--advertise-address=127.0.0.1".to_owned(),
                "--endpoint-reconciler-type=none".to_owned(),
                "--authorization-mode=RBAC".to_owned(),
                "--disable-admission-plugins=ServiceAccount,NamespaceLifecycle".to_owned(),
            ],
        );
        let url = format!("https://127.0.0.1:{port}");
        let kubeconfig = json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "test",
            "clusters": [{"name": "test", "cluster": {"server": url, "certificate-authority": certificate}}],
            "users": [{"name": "admin", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "admin"}}],
        });
        file("kubeconfig", &kubeconfig.to_string());
        let agent = agent_trusting(&identity.cert.pem());
        let is_ready = eventually("the API server is ready", || {
            for (name, process) in [("etcd", &mut etcd), ("kube-apiserver", &mut server)] {
                if !matches!(process.0.try_wait(), Ok(None)) {
                    let log = fs::read_to_string(home.path().join(name).with_extension("log")).unwrap_or_default();
                    assert!(log.contains("address already in use"), "{name} stopped:\n{log}");
                    return Some(false);
                }
            }
            let reply = agent.get(format!("{url}/readyz")).header("Authorization", format!("Bearer {token}")).call();
            reply.is_ok_and(|reply| reply.status().is_success()).then_some(true)
        });
        is_ready.then_some(Self { _processes: [server, etcd], home, store, url, token, agent })
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.home.path().join("kubeconfig")
    }

    /// The 34 of 1.34.
    pub fn minor(&self) -> u8 {
        let version = self.request("GET", "/version", "").body;
        version["minor"].as_str().and_then(|minor| minor.parse().ok()).unwrap_or_else(|| panic!("{version}"))
    }

    /// Removed with the cluster.
    pub fn folder(&self) -> &Path {
        self.home.path()
    }

    pub fn kubectl(&self, args: &[&str], input: &str) -> Output {
        self.kubectl_with_bytes(args, input.as_bytes())
    }

    /// For input that may not be UTF-8.
    pub fn kubectl_with_bytes(&self, args: &[&str], input: &[u8]) -> Output {
        let mut kubectl = program("kubectl");
        kubectl.env("KUBECONFIG", self.kubeconfig()).env("KUBECACHEDIR", self.folder().join("cache"));
        kubectl.args(args).stdin(file_holding(input)).output().expect("kubectl starts")
    }

    /// Applies YAML or JSON, and waits until any CRDs in it are served.
    pub fn apply(&self, manifests: &str) {
        let applied = self.kubectl(&["apply", "--server-side", "--force-conflicts", "-f", "-"], manifests);
        assert!(applied.status.success(), "kubectl apply failed: {}", String::from_utf8_lossy(&applied.stderr));
        eventually("the CRDs are established", || {
            let crds = self.request("GET", CRDS, "").body;
            let is_established =
                |condition: &Value| condition["type"] == "Established" && condition["status"] == "True";
            let served =
                |crd: &Value| crd["status"]["conditions"].as_array().is_some_and(|all| all.iter().any(is_established));
            crds["items"].as_array()?.iter().all(served).then_some(())
        });
    }

    /// Asks whether the server would take a new CRD, given as YAML or JSON.
    pub fn try_crd(&self, crd: &str) -> Reply {
        self.send("admin", "POST", &format!("{CRDS}?dryRun=All"), "application/yaml", crd)
    }

    /// Gives an installed CRD the versions of `crd` by writing to etcd, as a later release might have left it.
    pub fn store_versions_unchecked(&self, crd: &str) {
        let converted = self.kubectl(&["create", "--dry-run=client", "--output=json", "-f", "-"], crd);
        let mut wanted: Value = serde_json::from_slice(&converted.stdout).expect("kubectl reads the CRD");
        let name = wanted["metadata"]["name"].as_str().expect("a name").to_owned();

        let mut stored = self.request("GET", &format!("{CRDS}/{name}"), "").body;
        stored["spec"]["versions"] = wanted["spec"]["versions"].take();
        stored["metadata"]["resourceVersion"].take();

        let key = format!("/registry/apiextensions.k8s.io/customresourcedefinitions/{name}");
        let mut etcdctl = program("etcdctl");
        etcdctl.args(["--endpoints", &self.store, "put", &key]).stdin(file_holding(stored.to_string()));
        let written = etcdctl.output().expect("etcdctl starts");
        assert!(written.status.success(), "etcdctl failed: {}", String::from_utf8_lossy(&written.stderr));
    }

    /// `body` is JSON; for `PATCH`, a merge patch.
    pub fn request(&self, method: &str, path: &str, body: &str) -> Reply {
        self.request_as("admin", method, path, body)
    }

    /// As another user, who may do anything too.
    pub fn request_as(&self, user: &str, method: &str, path: &str, body: &str) -> Reply {
        let content_type = if method == "PATCH" { "application/merge-patch+json" } else { "application/json" };
        self.send(user, method, path, content_type, body)
    }

    fn send(&self, user: &str, method: &str, path: &str, content_type: &str, body: &str) -> Reply {
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("Authorization", format!("Bearer {}", self.token))
            .header("Impersonate-User", user)
            .header("Impersonate-Group", "system:masters")
            .header("Content-Type", content_type);
        let sent = self.agent.run(request.body(body).expect("a valid request"));
        let mut response = sent.unwrap_or_else(|error| panic!("no answer to {method} {path}: {error}"));
        let warning =
            |header: &ureq::http::HeaderValue| serde_json::from_slice(header.as_bytes().strip_prefix(b"299 - ")?).ok();
        let warnings = response.headers().get_all("Warning").iter().filter_map(warning).collect();
        let text = response.body_mut().with_config().limit(u64::MAX).read_to_vec().expect("a whole body");
        Reply { code: response.status().as_u16(), body: serde_json::from_slice(&text).unwrap_or_default(), warnings }
    }
}

fn agent_trusting(pem: &str) -> ureq::Agent {
    let certificate = |item| if let Ok(PemItem::Certificate(certificate)) = item { Some(certificate) } else { None };
    let roots: Vec<_> = ureq::tls::parse_pem(pem.as_bytes()).filter_map(certificate).collect();
    #[allow(deprecated, reason = "the provider is the one that the webhook uses")]
    let provider = std::sync::Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider)
        .root_certs(RootCerts::new_with_certs(&roots))
        .build();
    let config = ureq::Agent::config_builder().tls_config(tls).proxy(None).http_status_as_error(false);
    config.timeout_global(Some(Duration::from_secs(120))).build().into()
}
