//! Admission over loopback TLS, beside the same server with no kinds, which admits without validating.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::{Value, json};

use crate::measure::{Comparison, Pass, interleave};
use crate::suite::{Suite, child};

const CONNECTIONS: usize = 8;
const REQUESTS_EACH: usize = 500;
const ROUNDS: usize = 20;

type Connection = BufReader<StreamOwned<ClientConnection, TcpStream>>;

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn compare(suite: &Suite) -> Comparison {
    let (folder, identity) =
        (tempfile::tempdir().unwrap(), rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap());
    fs::write(folder.path().join("tls.crt"), identity.cert.pem()).unwrap();
    fs::write(folder.path().join("tls.key"), identity.signing_key.serialize_pem()).unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone()).unwrap();
    #[allow(deprecated, reason = "the provider is the one that the server uses")]
    let config = Arc::new(ClientConfig::builder().with_root_certificates(roots).with_no_client_auth());
    let requests: Vec<_> = suite.admitted.iter().map(|case| request(&case.value)).collect();
    let contenders = [("crdc", suite.program()), ("the same server, not validating", child("none"))];
    let contenders = contenders.map(|(name, program)| (name, load(program, folder.path(), &config, &requests)));
    interleave(suite, "admissions over TLS", CONNECTIONS * REQUESTS_EACH, ROUNDS, contenders.into())
}

fn request(object: &Value) -> Vec<u8> {
    let (group, version) = object["apiVersion"].as_str().and_then(|both| both.split_once('/')).unwrap_or_default();
    let body = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {
        "uid": "6f1c1f0e-52b6-4b55-9a0b-3c1d0a7e9d42", "kind": {"group": group, "version": version, "kind": object["kind"]},
        "operation": "CREATE", "userInfo": {"username": "admin"}, "object": object,
    }});
    let body = body.to_string();
    let headers = "POST /validate HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
    format!("{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

fn load<'a>(mut program: Command, folder: &Path, config: &Arc<ClientConfig>, requests: &'a [Vec<u8>]) -> Pass<'a> {
    let address = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).unwrap();
    program.args(["serve", "--listen", &address.to_string(), "--tls-cert", "tls.crt", "--tls-key", "tls.key"]);
    let server = Server(program.current_dir(folder).stderr(Stdio::null()).spawn().unwrap());
    let connect = |_| {
        let attempt = |_| TcpStream::connect(address).inspect_err(|_| thread::sleep(Duration::from_millis(20))).ok();
        let socket = (0..500).find_map(attempt).expect("the server listens");
        socket.set_nodelay(true).unwrap();
        BufReader::new(StreamOwned::new(
            ClientConnection::new(config.clone(), "localhost".try_into().unwrap()).unwrap(),
            socket,
        ))
    };
    let mut connections: Vec<Connection> = (0..CONNECTIONS).map(connect).collect();
    Box::new(move || {
        let _running = &server;
        // One thread keeps a request in flight on every connection, and leaves the other core to the server.
        let mut requests = requests.iter().cycle();
        let turn = |_| {
            connections
                .iter_mut()
                .zip(&mut requests)
                .for_each(|(connection, request)| connection.get_mut().write_all(request).unwrap());
            connections.iter_mut().map(is_allowed).filter(|&allowed| allowed).count()
        };
        Some((0..REQUESTS_EACH).map(turn).sum())
    })
}

fn is_allowed(connection: &mut Connection) -> bool {
    let headers = connection.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let length =
        headers.filter_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse::<usize>().ok()).sum();
    let mut body = vec![0; length];
    connection.read_exact(&mut body).unwrap();
    String::from_utf8_lossy(&body).contains("\"allowed\":true")
}
