//! `Webhook` inside someone else's server.

use axum::Router;
use axum::routing::get;
use crdc_runtime::webhook::Webhook;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};

use crate::crds;
use crate::webhook::client::Connection;
use crate::webhook::reviews::{bulky_topic, create, forbidden_move, topic};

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
