//! Requests that would take many times their size to judge, against the memory that `deploy/` ships.

use crdc_testkit::Random;
use serde_json::{Value, json};

use crate::webhook::overload::{shipped_flags, shipped_number};
use crate::webhook::reviews::{create, update, with};
use crate::webhook::server::Server;

/// Of the shipped limit, what the long lane and the program itself may take.
const MOST_MIB: u64 = 256 + 48;

/// Each `"…"` in it is to be replaced.
fn pit(spec: Value) -> Value {
    json!({"apiVersion": "load.example.com/v1", "kind": "Pit", "metadata": {"name": "a"}, "spec": spec})
}

fn filled(review: Value, filling: &str) -> String {
    review.to_string().replace("\"…\"", filling)
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

fn text(piece: &str, count: usize) -> String {
    format!("\"{}\"", piece.repeat(count))
}

/// Some are just within what the webhook takes on, and some far past it.
fn requests() -> Vec<(&'static str, String)> {
    let field = |name: &str| create(pit(json!({name: "…"})));
    let changed = |name: &str| update(pit(json!({name: "…"})), pit(json!({name: "…"})));
    let looped = |name: &str| create(pit(json!({"loop": {"turns": vec![0; 2000], name: "…"}})));
    let numbers: Vec<_> = (0..550_000).collect();
    let status = update(with(pit(json!({})), "status.a", 1), pit(json!({"indexed": "…"})));
    let rotated = update(pit(json!({"indexed": "…"})), pit(json!({"indexed": vec![1; 20]})));
    vec![
        ("defaults", filled(field("defaulted"), &list("{}", 2_700_000))),
        ("defaults, old and new", filled(changed("defaulted"), &list("{}", 400_000))),
        ("a set", filled(changed("ruled"), &json!(numbers).to_string())),
        ("pairs", filled(changed("indexed"), &list("0", 830_000))),
        ("an index", filled(rotated, &list("0", 1_660_000))),
        ("a copy for the status", filled(with(status, "request.subResource", "status"), &list("0", 1_660_000))),
        ("a quoted list", filled(field("quoted"), &list("{}", 1_500_000))),
        ("a quoted text", filled(field("quoted"), &format!("[{}]", text("<", 8_000_000)))),
        ("a text in three messages", filled(field("matched"), &text("\x7f", 8_000_000))),
        ("a name", filled(create(with(pit(json!({})), "metadata.name", "…")), &text("\x7f", 8_000_000))),
        ("owners", filled(create(with(pit(json!({})), "metadata.ownerReferences", "…")), &list("{}", 1_500_000))),
        ("split", filled(field("split"), &text("a", 4_900_000))),
        ("replace", filled(field("replaced"), &text("a", 20_000))),
        ("a pattern of classes", filled(field("pattern"), &text("\\\\pL", 20_000))),
        ("a pattern of groups", filled(field("pattern"), &text("(a|.)", 700_000))),
        ("a pattern of counts", filled(field("pattern"), &text("(a?){800}", 800))),
        ("a query", filled(field("url"), &format!("\"/?{}\"", "a&".repeat(3_900_000)))),
        ("format", filled(looped("formatted"), &text("a", 1_000_000))),
        ("base64", filled(looped("decoded"), &text("aaaa", 250_000))),
        ("errors", filled(looped("missing"), &text("a", 1_000_000))),
    ]
}

#[tokio::test]
#[ignore = "keeps a processor busy for a minute"]
async fn no_request_takes_more_than_its_lane_has() {
    let mut flags = vec!["--crds=tests/webhook/hungry.yaml", "--body-timeout=1m"];
    flags.extend(shipped_flags());
    let mut greedy = Vec::new();
    for (name, body) in requests() {
        assert!(body.len() <= shipped_number("--max-body-bytes="), "{name}");
        let server = Server::start_crdc(&flags);
        let reply = server.client().http1().await.post(&body).await;
        let is_answered = reply.code == 200 || reply.text.contains("judging it takes more than the limit");
        assert!(is_answered && reply.text.len() < 1 << 20, "{name}: {} {:.300}", reply.code, reply.text);
        let peak_mib = server.kib("VmHWM") >> 10;
        println!("{name}: {}, {peak_mib} MiB", reply.code);
        if peak_mib > MOST_MIB {
            greedy.push(name);
        }
    }
    assert!(greedy.is_empty(), "{greedy:?}");
}

#[tokio::test]
#[ignore = "keeps a processor busy for some seconds"]
async fn the_densest_update_that_etcd_stores_is_judged() {
    let mut flags = vec!["--crds=tests/webhook/hungry.yaml", "--body-timeout=1m"];
    flags.extend(shipped_flags());
    let server = Server::start_crdc(&flags);
    let object = with(pit(json!({"defaulted": []})), "spec.defaulted", json!([{"a": "…"}]));
    let body = filled(update(object.clone(), object), &list("0", (1536 << 10) / 2));
    let reply = server.client().http1().await.post(&body).await;
    assert!(reply.text.contains(r#""allowed":true"#), "{:.300}", reply.text);
}

#[tokio::test]
#[ignore = "keeps a processor busy for a minute"]
async fn many_patterns_share_one_bound_on_their_caches() {
    let mut properties = json!({});
    let mut spec = json!({});
    let mut random = Random(1);
    let noise: String = (0..20_000).map(|_| *random.pick(&['a', 'b'])).collect();
    for number in 0..60 {
        // Nearly every character leads such a pattern to a new state.
        properties[number.to_string()] =
            json!({"type": "string", "pattern": format!("^[ab]*a[ab]{{20}}c{{0,{number}}}$")});
        spec[number.to_string()] = json!(noise);
    }
    let overlay = json!({"apiVersion": "crdc/v1", "kind": "Overlay", "crd": "pits.load.example.com", "fields": {"spec": {"properties": properties}}});
    let file = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    std::fs::write(&file, overlay.to_string()).unwrap();
    let server = Server::start_crdc(&["--crds=tests/webhook/hungry.yaml", "--crds", file.path().to_str().unwrap()]);
    assert_eq!(server.client().http1().await.post(&create(pit(spec)).to_string()).await.code, 200);
    let kept_mib = server.kib("VmRSS") >> 10;
    println!("{kept_mib} MiB");
    assert!(kept_mib < 80, "{kept_mib} MiB");
}
