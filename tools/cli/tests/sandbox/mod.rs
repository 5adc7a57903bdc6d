//! `crdc sandbox`, as other programs meet it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crdc_testkit::{Process, eventually, program};
use serde_json::{Value, json};
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn command(kubeconfig: &Path) -> Command {
    let mut crdc = Command::new(env!("CARGO_BIN_EXE_crdc"));
    crdc.args(["sandbox", "--crds", "crds", "--kubeconfig"]).arg(kubeconfig).current_dir(ROOT);
    crdc
}

struct Running {
    _process: Process,
    folder: TempDir,
}

impl Running {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let process = Process(command(&folder.path().join("config")).stderr(Stdio::null()).spawn().unwrap());
        let running = Self { _process: process, folder };
        eventually("the kubeconfig is there", || running.kubeconfig().exists().then_some(()));
        running
    }

    fn kubeconfig(&self) -> PathBuf {
        self.folder.path().join("config")
    }

    fn config(&self) -> Value {
        serde_json::from_slice(&fs::read(self.kubeconfig()).unwrap()).unwrap()
    }

    /// What it prints, on both streams.
    fn kubectl(&self, line: &str) -> String {
        let mut kubectl = program("kubectl");
        kubectl.env("KUBECONFIG", self.kubeconfig()).env("KUBECACHEDIR", self.folder.path()).current_dir(&self.folder);
        let output = kubectl.args(line.split(' ')).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }
}

#[test]
fn each_run_has_its_own_token_on_loopback_in_a_private_file() {
    let runs = [Running::start(), Running::start()];
    let [first, second] = runs.each_ref().map(Running::config);
    assert_ne!(first["users"][0]["user"]["token"], second["users"][0]["user"]["token"]);
    assert!(first["clusters"][0]["cluster"]["server"].as_str().unwrap().starts_with("https://127.0.0.1:"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&runs[0].kubeconfig().metadata().unwrap()) & 0o077, 0);
}

#[test]
fn another_kubeconfig_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config");
    fs::write(&path, "current-context: production\n").unwrap();
    let output = command(&path).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("would be lost"));
    assert_eq!(fs::read_to_string(path).unwrap(), "current-context: production\n");
}

#[test]
#[ignore = "needs kubectl"]
fn kubectl_works_with_it() {
    let sandbox = Running::start();
    let list = |image| {
        let pod = json!({"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "a", "image": image}]}});
        let spec = json!({"selector": {"matchLabels": {"a": "b"}}, "template": pod});
        let item = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "a"}, "spec": spec});
        json!({"apiVersion": "v1", "kind": "List", "items": [item]}).to_string()
    };
    fs::write(sandbox.folder.path().join("first.json"), list("a")).unwrap();
    fs::write(sandbox.folder.path().join("second.json"), list("b")).unwrap();
    fs::copy(format!("{ROOT}/examples/orders.yaml"), sandbox.folder.path().join("orders.yaml")).unwrap();
    for (line, printed) in [
        ("get topics --token=wrong", "You must be logged in"),
        ("apply -f orders.yaml", "topic.messaging.example.com/orders created"),
        ("get top -o name", "topic.messaging.example.com/orders"),
        ("wait crd/topics.messaging.example.com --for=condition=established", "condition met"),
        (r#"patch topic orders --type=merge -p {"spec":{"region":"us-east"}}"#, "field is immutable"),
        ("apply -f first.json", "deployment.apps/a created"),
        ("apply -f second.json", "deployment.apps/a configured"),
        ("apply -f first.json --server-side", "serverside-applied"),
        // These send protobuf.
        ("create namespace shop", "created"),
        ("create secret generic key -n shop --from-literal=a=b", "created"),
        ("create deployment web -n shop --image=web --port=80 --replicas=0", "created"),
        ("create service clusterip web -n shop --tcp=80:http", "created"),
        ("scale deployment web -n shop --current-replicas=0 --replicas=3", "scaled"),
        ("get all -n shop -o jsonpath={..targetPort},{..containerPort},{..spec.replicas}", "http,80,3"),
        ("get secret key -n shop -o jsonpath={.data.a}", "Yg=="),
        ("delete namespace shop", "deleted"),
        ("get all -n shop", "No resources found"),
        ("auth can-i get pods", "the sandbox does not model"),
    ] {
        let output = sandbox.kubectl(line);
        assert!(output.contains(printed), "kubectl {line}: {output}");
    }
}
