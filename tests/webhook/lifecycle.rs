//! Starting, reloading certificates and draining.

use std::fs;

use crdc_testkit::eventually;
use tokio::net::TcpStream;

use crate::webhook::client::{Client, hear, post_head, say, until_closed};
use crate::webhook::reviews::{create, topic};
use crate::webhook::server::{Identity, Server, command};

#[test]
fn a_server_that_cannot_start_says_why() {
    let running = Server::start(&[]);
    let (certificate, key, other_key) = (running.file("tls.crt"), running.file("tls.key"), running.file("other.key"));
    fs::write(&other_key, Identity::new().key()).unwrap();
    let mut no_time = command("127.0.0.1:0", &certificate, &key);
    no_time.arg("--body-timeout=0s");
    for (mut command, problem) in [
        (command("127.0.0.1:0", &running.file("missing.crt"), &key), "missing.crt"),
        (command("127.0.0.1:0", &key, &key), "holds no whole PEM certificate chain"),
        (command("127.0.0.1:0", &certificate, &certificate), "unencrypted PEM private key"),
        (command("127.0.0.1:0", &certificate, &other_key), "is not the key of"),
        (command(&running.address, &certificate, &key), "cannot listen on"),
        (no_time, "must be more than zero"),
    ] {
        let output = command.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(problem), "{problem}: {said}");
    }
}

#[tokio::test]
async fn a_new_certificate_is_served_and_open_connections_stay() {
    let (server, next) = (Server::start(&[]), Identity::new());
    let mut open = server.client().http2().await;
    assert!(open.allows(&create(topic())).await);
    server.swap(&next.certificate(), &next.key());
    server.logged("certificate reloaded", 1);
    assert!(Client::trusting(&server.address, &[&next]).http1().await.allows(&create(topic())).await);
    assert!(server.client().stream("h2").await.is_err());
    assert_eq!(open.metric(r#"certificate_reloads_total{result="success"}"#).await, 1);
}

#[tokio::test]
async fn a_half_written_or_mismatched_pair_keeps_the_old_certificate() {
    let (server, next) = (Server::start(&[]), Identity::new());
    let (certificate, key) = (next.certificate(), next.key());
    let broken = [
        (&certificate[..200], key.as_str(), "no whole PEM certificate"),
        (&certificate, &key[..100], "PEM private key"),
        (&certificate, &server.identity.key(), "is not the key of"),
    ];
    for (certificate, key, problem) in broken {
        server.swap(certificate, key);
        eventually(problem, || server.log().contains(problem).then_some(()));
        assert!(server.client().http1().await.allows(&create(topic())).await);
    }
    // Written in place, this time.
    fs::write(server.file("tls.key"), key).unwrap();
    server.logged("certificate reloaded", 1);
    assert!(Client::trusting(&server.address, &[&next]).stream("h2").await.is_ok());
}

#[tokio::test]
async fn a_draining_server_is_not_ready_but_still_answers() {
    let mut server = Server::start(&["--drain-delay=10m"]);
    server.signal("TERM");
    server.logged("draining", 1);
    let mut connection = server.client().http2().await;
    assert_eq!((connection.get("/readyz").await.code, connection.get("/healthz").await.code), (503, 200));
    let reply = server.client().http1().await.post(&create(topic()).to_string()).await;
    assert_eq!((reply.code, reply.headers["connection"].to_str().unwrap()), (200, "close"));
    server.signal("INT");
    assert!(server.exit().success());
}

#[tokio::test(flavor = "multi_thread")]
async fn draining_finishes_requests_in_flight_and_closes_idle_connections() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(&["--drain-delay=0s", "--drain-timeout=10m", "--body-timeout=10m"]);
        let (client, body) = (server.client(), create(topic()).to_string());
        let mut idle_http2 = client.http2().await;
        assert_eq!(idle_http2.get("/readyz").await.code, 200);
        let mut idle = client.say(&(post_head(body.len()) + &body)).await;
        hear(&mut idle, "}}").await;
        let mut busy = client.say(&post_head(body.len()).replace("host:", "expect: 100-continue\r\nhost:")).await;
        hear(&mut busy, "100 Continue\r\n\r\n").await;

        server.signal(signal);
        assert_eq!(until_closed(idle).await, "");
        assert!(TcpStream::connect(&server.address).await.is_err());
        say(&mut busy, &body).await;
        assert!(until_closed(busy).await.contains(r#""allowed":true"#));
        assert!(server.exit().success());
        assert_eq!(server.logged("stopped", 1)["level"], "info");
    }
}

#[tokio::test]
async fn a_request_that_never_ends_does_not_hold_up_the_exit() {
    let mut server = Server::start(&["--drain-delay=0s", "--drain-timeout=100ms", "--body-timeout=10m"]);
    let _stuck = server.client().say(&post_head(10)).await;
    server.signal("TERM");
    assert!(server.exit().success());
    assert_eq!(server.logged("stopped", 1)["detail"], "connections cut off: 1");
}
