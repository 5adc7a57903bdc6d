//! Each limit stops the client that passes it, and no other.

use http_body_util::BodyExt;
use serde_json::json;
use tokio::net::TcpStream;

use crate::webhook::client::{hear, post_head, say, until_closed};
use crate::webhook::reviews::{bulky_topic, create, topic, update, with};
use crate::webhook::server::Server;

const PROBE: &str = "GET /healthz HTTP/1.1\r\nhost: webhook\r\n\r\n";

#[tokio::test]
async fn two_objects_of_three_mebibytes_fit() {
    let server = Server::start(&[]);
    let old = bulky_topic(3 << 20);
    let moved = with(old.clone(), "spec.region", "us-east");
    assert!(server.client().http1().await.allows(&update(old.clone(), old.clone())).await);
    assert!(!server.client().http2().await.allows(&update(moved, old)).await);
}

#[tokio::test]
async fn a_body_past_the_limit_is_refused() {
    let server = Server::start(&["--max-body-bytes=1000"]);
    let client = server.client();
    for mut connection in [client.http1().await, client.http2().await] {
        assert_eq!(connection.post(&format!("{:1000}", create(topic()).to_string())).await.code, 200);
        let reply = connection.post(&" ".repeat(1001)).await;
        assert_eq!((reply.code, reply.text.as_str()), (413, "the body is larger than the limit of 1000 bytes\n"));
    }
    // The answer does not wait for a body that is announced, and reaches a client that sends all before it reads.
    hear(&mut client.say(&post_head(1 << 40)).await, "HTTP/1.1 413").await;
    hear(&mut client.say(&(post_head(20 << 20) + &" ".repeat(20 << 20))).await, "HTTP/1.1 413").await;
    let chunks = format!("258\r\n{:600}\r\n", "").repeat(2);
    let chunked = format!("POST /validate HTTP/1.1\r\nhost: webhook\r\ntransfer-encoding: chunked\r\n\r\n{chunks}");
    hear(&mut client.say(&chunked).await, "HTTP/1.1 413").await;
}

#[tokio::test]
async fn large_bodies_share_one_budget_and_small_ones_pass_it_by() {
    let server = Server::start(&["--max-body-bytes=300000", "--max-buffered-bytes=300000", "--body-timeout=2m"]);
    let (client, large) = (server.client(), create(bulky_topic(200_000)).to_string());
    let (most, rest) = large.split_at(190_000);
    let half_sent = post_head(large.len()) + most;
    let both = [client.say(&half_sent).await, client.say(&half_sent).await];
    assert_eq!(server.logged("request rejected", 1)["reason"], "overloaded");
    assert!(client.http1().await.allows(&create(topic())).await);
    let mut heard = String::new();
    for mut stream in both {
        say(&mut stream, rest).await;
        heard += &hear(&mut stream, "\r\n").await;
    }
    assert!(heard.contains("HTTP/1.1 503"), "{heard}");
    assert_eq!(client.http1().await.post(&large).await.code, 200);
}

#[tokio::test]
async fn stalled_bodies_give_way_to_later_requests() {
    let server = Server::start(&["--max-body-bytes=1000000", "--max-buffered-bytes=2000000", "--body-timeout=2m"]);
    let client = server.client();
    let mut stalled = Vec::new();
    // Enough to fill the memory for large bodies, and that for small ones.
    for (count, size) in [(6, 500_000), (300, 64_000)] {
        for _ in 0..count {
            stalled.push(client.say(&(post_head(size + 1) + &" ".repeat(size))).await);
        }
    }
    for oldest in [0, 6] {
        hear(&mut stalled[oldest], "HTTP/1.1 503").await;
    }
    for mut connection in [client.http1().await, client.http2().await] {
        for size in [0, 40_000, 600_000] {
            assert!(connection.allows(&create(bulky_topic(size))).await);
        }
    }
}

#[tokio::test]
async fn nesting_past_the_limit_is_refused() {
    let server = Server::start(&[]);
    let reply = server.client().http1().await.post(&"[".repeat(1_000_000)).await;
    assert!(reply.code == 400 && reply.text.contains("nested deeper"), "{reply:?}");
    assert_eq!(server.logged("request rejected", 1)["reason"], "too_deep");

    let server = Server::start(&["--max-depth=6"]);
    let mut connection = server.client().http1().await;
    assert!(connection.allows(&create(with(topic(), "spec.extra", json!([[1]])))).await);
    let reply = connection.post(&create(with(topic(), "spec.extra", json!([[[1]]]))).to_string()).await;
    assert!(reply.code == 400 && reply.text.contains("limit of 6 levels"), "{reply:?}");
}

#[tokio::test]
async fn a_connection_past_the_limit_takes_the_place_of_the_least_used() {
    let server = Server::start(&["--max-connections=2", "--header-timeout=2m"]);
    let client = server.client();
    let oldest = client.stream("http/1.1").await.unwrap();
    let mut second = client.http1().await;
    assert!(second.allows(&create(topic())).await);
    assert_eq!(client.http1().await.get("/healthz").await.code, 200);
    assert_eq!(until_closed(oldest).await, "");
    assert_eq!(second.metric(r#"connection_faults_total{reason="over_limit"}"#).await, 1);
}

#[tokio::test]
async fn an_unread_answer_keeps_its_share_of_the_budget() {
    let server = Server::start(&["--max-body-bytes=100000", "--max-buffered-bytes=500000"]);
    let client = server.client();
    let faulty =
        create(with(topic(), "spec.schemas", vec![json!({"version": 0, "encoding": "json"}); 1500])).to_string();
    let mut other = client.http1().await;
    let whole = other.post(&faulty).await;
    assert!(whole.text.contains("more causes are not listed"));
    assert!((250_000..500_000).contains(&whole.text.len()), "one answer fits, and two do not: {}", whole.text.len());

    let unread = client.post_without_reading(&faulty).await;
    assert_eq!(other.post(&faulty).await.code, 503);
    assert!(other.allows(&create(topic())).await);
    unread.collect().await.unwrap();
    // The share goes just after the last bytes do.
    other.get("/healthz").await;
    assert_eq!(other.post(&faulty).await.code, 200);
}

#[tokio::test]
async fn a_slow_handshake_is_cut_off() {
    let server = Server::start(&["--handshake-timeout=100ms"]);
    assert_eq!(until_closed(TcpStream::connect(&server.address).await.unwrap()).await, "");
    assert_eq!(server.logged("connection dropped", 1)["reason"], "slow_handshake");
}

#[tokio::test]
async fn slow_headers_are_cut_off_but_a_resting_connection_is_kept() {
    let server = Server::start(&["--header-timeout=1s"]);
    let client = server.client();
    let mut resting = client.say(PROBE).await;
    hear(&mut resting, "ok\n").await;
    let (silent, slow) = (client.stream("h2").await.unwrap(), client.say("POST /vali").await);
    until_closed(silent).await;
    assert_eq!(until_closed(slow).await, "");
    say(&mut resting, PROBE).await;
    hear(&mut resting, "ok\n").await;
    say(&mut resting, "GET /hea").await;
    assert_eq!(until_closed(resting).await, "");
    assert_eq!(server.logged("connection dropped", 3)["reason"], "slow_headers");
}

#[tokio::test]
async fn a_slow_body_and_an_idle_connection_are_cut_off() {
    let server = Server::start(&["--body-timeout=100ms", "--idle-timeout=100ms"]);
    assert!(until_closed(server.client().say(&(post_head(10) + "{")).await).await.starts_with("HTTP/1.1 408"));
    assert!(until_closed(server.client().say(PROBE).await).await.ends_with("ok\n"));
}
