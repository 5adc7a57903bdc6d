//! Costly and oversized requests on loopback, against the limits that `deploy/` ships.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::webhook::client::{Client, hear, post_head};
use crate::webhook::reviews::{bulky_topic, create, review, topic};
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

fn grid(spec: Value) -> Value {
    json!({"apiVersion": "load.example.com/v1", "kind": "Grid", "metadata": {"name": "a"}, "spec": spec})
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
    let costly: Arc<str> = create(grid(json!({"rows": vec![vec![0; 300]; 10]}))).to_string().into();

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
async fn a_cheap_request_overtakes_costly_ones_that_came_first() {
    let server = Server::start_crdc(&["--crds=crds", "--crds=tests/webhook/costly.yaml"]);
    let client = server.client();
    let costly = create(grid(json!({"rows": vec![vec![0; 300]; 10]}))).to_string();
    let processors = std::thread::available_parallelism().unwrap().get();
    let mut waiting = Vec::new();
    for _ in 0..4 * processors {
        waiting.push(client.say(&(post_head(costly.len()) + &costly)).await);
    }
    probe(&client).await;
    // Had they held the workers, at least one of them would have been answered by now.
    assert_eq!(client.http1().await.metric("admission_duration_seconds_count").await, 1);
}

#[tokio::test]
#[ignore = "keeps every processor busy for some seconds"]
async fn a_middling_request_overtakes_large_ones_that_came_first() {
    let mut flags = vec!["--crds=crds", "--crds=tests/webhook/costly.yaml", "--body-timeout=1m"];
    flags.extend(shipped_flags());
    let server = Server::start_crdc(&flags);
    let client = server.client();
    let costly = create(grid(json!({"rows": vec![vec![0; 300]; 10]}))).to_string();
    let large = costly + &" ".repeat(shipped_number("--max-body-bytes=") - (1 << 20));
    let mut waiting = Vec::new();
    for _ in 0..12 {
        waiting.push(client.say(&(post_head(large.len()) + &large)).await);
    }
    let mut connection = client.http1().await;
    let before = connection.metric("admission_duration_seconds_count").await;
    assert!(connection.allows(&create(bulky_topic(600_000))).await);
    // Had it stood in line, all that were waiting would have been answered by now.
    assert!(connection.metric("admission_duration_seconds_count").await <= before + 3);
}
