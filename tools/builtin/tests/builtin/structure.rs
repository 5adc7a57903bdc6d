//! The shipped table, against the documents of a real server.

use std::path::Path;
use std::{env, fs};

use crdc_core::Release;
use crdc_testkit::Cluster;

fn release_of(cluster: &Cluster) -> Release {
    let version = cluster.request("GET", "/version", "").body;
    format!("1.{}", version["minor"].as_str().unwrap()).parse().unwrap()
}

/// For whichever release `KUBEBUILDER_ASSETS` has. Under `cargo xtask openapi`, it records that release.
#[test]
#[ignore = "starts a real API server"]
fn the_server_has_the_shipped_structure() {
    let cluster = Cluster::start();
    let folder = tempfile::tempdir().unwrap();
    let index = cluster.request("GET", "/openapi/v3", "").body;
    for api in index["paths"].as_object().unwrap().keys() {
        let document = cluster.request("GET", &format!("/openapi/v3/{api}"), "").body;
        fs::write(folder.path().join(format!("{}.json", api.replace('/', "_"))), document.to_string()).unwrap();
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/data/structure.tsv");
    let shipped = fs::read_to_string(&path).unwrap();
    let fresh = crdc_builtin::rerecord(&shipped, release_of(&cluster), folder.path().to_owned()).unwrap();
    if env::var_os("CRDC_RECORD").is_some() {
        return fs::write(path, fresh).unwrap();
    }
    assert!(fresh == shipped, "{} is stale: run `cargo xtask openapi`", path.display());
}
