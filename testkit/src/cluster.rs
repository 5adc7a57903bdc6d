//! A real API server, as tests use it.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Output;

use crdc_control_plane::{ControlPlane, http, program, wait_until};
use serde_json::Value;

/// The path of the collection of CRDs.
const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// Polls for up to two minutes, and panics with `what` if the answer never comes.
pub fn eventually<T>(what: &str, attempt: impl FnMut() -> Option<T>) -> T {
    wait_until(what, attempt).unwrap_or_else(|error| panic!("{error}"))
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

pub struct Cluster(ControlPlane);

impl Cluster {
    pub fn start() -> Self {
        let started = ControlPlane::start(&["--disable-admission-plugins=ServiceAccount,NamespaceLifecycle"]);
        Self(started.unwrap_or_else(|error| panic!("{error}")))
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.0.kubeconfig()
    }

    /// The 34 of 1.34.
    pub fn minor(&self) -> u8 {
        let version = self.request("GET", "/version", "").body;
        version["minor"].as_str().and_then(|minor| minor.parse().ok()).unwrap_or_else(|| panic!("{version}"))
    }

    /// Removed with the cluster.
    pub fn folder(&self) -> &Path {
        self.0.folder()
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
        etcdctl.args(["--endpoints", self.0.store(), "put", &key]).stdin(file_holding(stored.to_string()));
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
        let request = http::Request::builder()
            .method(method)
            .uri(path)
            .header("Impersonate-User", user)
            .header("Impersonate-Group", "system:masters")
            .header("Content-Type", content_type);
        let sent = self.0.send(request.body(body.as_bytes()).expect("a valid request"));
        let mut response = sent.unwrap_or_else(|error| panic!("no answer to {method} {path}: {error}"));
        let warning =
            |header: &http::HeaderValue| serde_json::from_slice(header.as_bytes().strip_prefix(b"299 - ")?).ok();
        let warnings = response.headers().get_all("Warning").iter().filter_map(warning).collect();
        let mut text = Vec::new();
        response.body_mut().read_to_end(&mut text).expect("a whole body");
        Reply { code: response.status().as_u16(), body: serde_json::from_slice(&text).unwrap_or_default(), warnings }
    }
}
