//! Steady load on loopback, with a certificate swap and malformed requests mixed in.

use std::time::{Duration, Instant};

use crdc_testkit::Random;
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::webhook::client::{Client, hear, post_head, say, until_closed};
use crate::webhook::reviews::{bulky_topic, create, forbidden_move, topic, update, with};
use crate::webhook::server::{Identity, Server};

const CONNECTIONS: u64 = 64;
/// What the allocator may still take once the server is warm.
const SLACK_KIB: u64 = 4096;

/// Panics at the first wrong answer. Returns how many valid and how many malformed requests it sent.
async fn keep_asking(client: Client, seed: u64, end: Instant) -> (u64, u64) {
    let [created, grown, moved, large] = [
        create(topic()),
        update(with(topic(), "spec.partitions", 24), topic()),
        forbidden_move(),
        create(bulky_topic(80_000)),
    ]
    .map(|review| review.to_string());
    let (mut random, mut valid, mut malformed) = (Random(seed), 0, 0);
    while Instant::now() < end {
        // Connections are renewed, so that handshakes go on across the swap.
        let mut connection = if seed.is_multiple_of(2) { client.http1().await } else { client.http2().await };
        for _ in (0..random.below(400)).take_while(|_| Instant::now() < end) {
            let (body, code, expected) = match random.below(200) {
                0 => (large.as_str(), 200, r#""allowed":true"#),
                1..=10 => (&created[..random.below(created.len())], 400, "cannot read the body as JSON"),
                11..=20 => (moved.as_str(), 200, r#""allowed":false"#),
                _ => (random.pick(&[&created, &grown]).as_str(), 200, r#""allowed":true"#),
            };
            let reply = connection.post(body).await;
            assert!(reply.code == code && reply.text.contains(expected), "{reply:?}");
            *(if code == 200 { &mut valid } else { &mut malformed }) += 1;
        }
    }
    (valid, malformed)
}

/// Clients that get TLS or HTTP wrong, or leave halfway.
async fn keep_blundering(client: Client, address: String, end: Instant) -> u64 {
    let mut blunders = 0;
    while Instant::now() < end {
        let mut plain = TcpStream::connect(&address).await.unwrap();
        say(&mut plain, &post_head(0)).await;
        until_closed(plain).await;
        assert!(until_closed(client.say("not http\r\n\r\n").await).await.starts_with("HTTP/1.1 400"));
        drop(client.say(&(post_head(500) + "{")).await);
        hear(&mut client.say(&post_head(1 << 30)).await, "HTTP/1.1 413").await;
        blunders += 4;
        sleep(Duration::from_millis(20)).await;
    }
    blunders
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "runs for 10 s, or for CRDC_LOAD_SECONDS"]
async fn under_load_no_valid_request_fails_and_memory_stays_flat() {
    let seconds = std::env::var("CRDC_LOAD_SECONDS").map_or(10, |text| text.parse().expect("a number of seconds"));
    let (server, next, length) = (Server::start(&[]), Identity::new(), Duration::from_secs(seconds));
    let (client, end) = (Client::trusting(&server.address, &[&server.identity, &next]), Instant::now() + length);
    let askers: Vec<_> = (0..CONNECTIONS).map(|seed| tokio::spawn(keep_asking(client.clone(), seed, end))).collect();
    let blunderer = tokio::spawn(keep_blundering(client, server.address.clone(), end));
    let mut resident = Vec::new();
    for tenth in 1..=10 {
        sleep(length / 10).await;
        resident.push(server.kib("VmRSS"));
        if tenth == 5 {
            server.swap(&next.certificate(), &next.key());
        }
    }
    let (mut valid, mut malformed) = (0, blunderer.await.unwrap());
    for asker in askers {
        let sent = asker.await.unwrap();
        (valid, malformed) = (valid + sent.0, malformed + sent.1);
    }
    println!("{seconds} s: {valid} valid and {malformed} malformed requests; resident KiB at each tenth: {resident:?}");

    server.logged("certificate reloaded", 1);
    let mut connection = Client::trusting(&server.address, &[&next]).http1().await;
    assert!(valid > 0 && malformed > 0);
    assert_eq!(connection.metric("admission_duration_seconds_count").await, valid);
    let (warm, later) = resident.split_at(4);
    assert!(later.iter().all(|&kib| kib <= warm[3] + SLACK_KIB), "{resident:?}");
}
