//! Costly and oversized requests on loopback, against the limits that `deploy/` ships.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::webhook::client::{Client, hear, post_head};
use crate::webhook::reviews::{bulky_topic, costly_grid, create, grid, review, topic};
use crate::webhook::server::Server;

const DEPLOYMENT: &str = include_str!("../../deploy/webhook.yaml");
const PROBE_PAUSE: Duration = Duration::from_millis(100);
const MOST_PROBES: usize = 2000;
const COSTLY_CLIENTS: usize = 8;
const DEAF_CLIENTS: usize = 12;

pub fn shipped_flags() -> Vec<&'static str> {
    DEPLOYMENT.split_whitespace().filter(|word| word.starts_with("--max-")).collect()
}

pub fn shipped_number(before: &str) -> usize {
    let (_, rest) = DEPLOYMENT.split_once(before).unwrap();
    rest.split(|character: char| !character.is_ascii_digit()).next().unwrap().parse().unwrap()
}

/// An update of this size that is nearly all faults, each of two bytes. Nothing takes more memory to judge.
fn densest(bytes: usize) -> Arc<str> {
    let update = review("UPDATE", grid(json!({"cells": "CELLS"})), grid(json!({"cells": [0]}))).to_string();
    let cells = format!("[{}0]", "0,".repeat((bytes - update.len()) / 2));
    update.replace(r#""CELLS""#, &cells).into()
}

async fn expect(client: Client, body: Arc<str>, expected: &'static str) {
    let reply = client.http1().await.post(&body).await;
    assert!(reply.text.len() < 1 << 20, "an answer of {} bytes", reply.text.len());
    assert!(reply.text.contains(expected), "{} {:.300}", reply.code, reply.text);
}

/// A health check on a new connection, as the kubelet makes it, and a cheap admission. Returns the slower one's time.
async fn probe(client: &Client) -> Duration {
    let started = Instant::now();
    let mut connection = client.http1().await;
    assert_eq!(connection.get("/healthz").await.code, 200);
    let health = started.elapsed();
    assert!(connection.allows(&create(topic())).await);
    health.max(started.elapsed() - health)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "keeps every processor busy for some seconds"]
async fn costly_and_oversized_requests_hold_up_no_probe_and_fit_the_shipped_memory() {
    let mut flags = vec!["--crds=crds", "--crds=tests/webhook/costly.yaml", "--body-timeout=1m"];
    flags.extend(shipped_flags());
    let server = Server::start_crdc(&flags);
    let client = server.client();
    let largest = shipped_number("--max-body-bytes=");
    let costly: Arc<str> = create(costly_grid()).to_string().into();

    let mut held_open = Vec::new();
    for _ in 0..shipped_number("--max-connections=") + 50 {
        held_open.push(client.stream("http/1.1").await.unwrap());
    }
    let many_faults = densest(50_000);
    for _ in 0..DEAF_CLIENTS {
        held_open.push(client.say(&(post_head(many_faults.len()) + &many_faults)).await);
    }
    hear(&mut client.say(&(post_head(2 * largest) + &" ".repeat(2 * largest))).await, "HTTP/1.1 413").await;

    let mut heavy = JoinSet::new();
    for _ in 0..COSTLY_CLIENTS {
        heavy.spawn(expect(client.clone(), Arc::clone(&costly), r#""allowed":true"#));
    }
    heavy.spawn(expect(client.clone(), densest(largest), "judging it takes more than the limit"));
    for bytes in [3 << 20, largest / 8, largest / 8] {
        heavy.spawn(expect(client.clone(), densest(bytes), "more causes are not listed"));
    }
    let mut times = Vec::new();
    while !heavy.is_empty() && times.len() < MOST_PROBES {
        times.push(probe(&client).await);
        sleep(PROBE_PAUSE).await;
        while let Some(ended) = heavy.try_join_next() {
            ended.unwrap();
        }
    }
    heavy.join_all().await;

    let peak_mib = server.kib("VmHWM") >> 10;
    times.sort();
    let median = times[times.len() / 2];
    println!("{} probes: median {median:?}, slowest {:?}; peak {peak_mib} MiB", times.len(), times.last().unwrap());
    assert!(peak_mib < shipped_number("limits: {memory: ") as u64, "{peak_mib} MiB");
}

#[tokio::test]
#[ignore = "keeps every processor busy for some seconds"]
async fn large_requests_that_wait_leave_memory_for_a_middling_one() {
    let mut flags = vec!["--crds=crds", "--crds=tests/webhook/costly.yaml", "--body-timeout=1m"];
    flags.extend(shipped_flags());
    let server = Server::start_crdc(&flags);
    let client = server.client();
    let costly = create(costly_grid()).to_string();
    let large = costly + &" ".repeat(shipped_number("--max-body-bytes=") - (1 << 20));
    let mut waiting = Vec::new();
    for _ in 0..12 {
        waiting.push(client.say(&(post_head(large.len()) + &large)).await);
    }
    assert!(client.http1().await.allows(&create(bulky_topic(600_000))).await);
}
