//! `Webhook` inside someone else's server.

use std::sync::mpsc;
use std::task::{Context, Waker};

use axum::Router;
use axum::routing::get;
use crdc_runtime::webhook::Webhook;
use hyper::Request;
use hyper::server::conn::http1;
use hyper::service::Service;
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};

use crate::crds;
use crate::webhook::client::Connection;
use crate::webhook::reviews::{bulky_topic, costly_grid, create, forbidden_move, grid, topic};

#[tokio::test]
async fn it_mounts_in_axum_and_clones_share_their_metrics() {
    let webhook = Webhook::new(&crds::VALIDATOR);
    let app = Router::new()
        .route("/own", get(async || "the operator's own"))
        .route_service("/validate", webhook.clone())
        .nest_service("/admission", webhook);
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(axum::serve(listener, app).into_future());

    let mut connection = Connection::http1(TcpStream::connect(address).await.unwrap()).await;
    assert_eq!(connection.get("/own").await.text, "the operator's own");
    assert!(!connection.allows(&forbidden_move()).await);
    let nested = connection.send("POST", "/admission/validate", &create(topic()).to_string()).await;
    assert!(nested.text.contains(r#""allowed":true"#), "{nested:?}");
    assert!(connection.get("/admission/metrics").await.text.contains("duration_seconds_count 2\n"));
}

#[tokio::test]
async fn it_mounts_in_hyper() {
    let (near, far) = tokio::io::duplex(4096);
    tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(far), Webhook::new(&crds::VALIDATOR)));
    let mut connection = Connection::http1(near).await;
    assert!(connection.allows(&create(bulky_topic(100_000))).await);
    assert!(!connection.allows(&forbidden_move()).await);
}

#[test]
fn a_costly_request_leaves_the_async_worker_and_a_cheap_one_needs_no_other_thread() {
    let webhook = Webhook::new(crdc::Config::new("tests/webhook/costly.yaml").link().unwrap().validator);
    let post = |object| webhook.call(Request::post("/validate").body(create(object).to_string()).unwrap());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().max_blocking_threads(1).build().unwrap();
    // While the only other thread is held, just the async worker can answer.
    let (release, held) = mpsc::channel::<()>();
    runtime.spawn_blocking(move || held.recv());
    runtime.block_on(async {
        let mut context = Context::from_waker(Waker::noop());
        let mut costly = post(costly_grid());
        assert!(costly.as_mut().poll(&mut context).is_pending());
        assert!(post(grid(json!({"cells": [1]}))).as_mut().poll(&mut context).is_ready());
        drop(release);
        assert!(costly.await.unwrap().body().contains(r#""allowed":true"#));
    });
}
