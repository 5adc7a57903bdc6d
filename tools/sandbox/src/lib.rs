//! A Kubernetes API server in memory, for testing a whole operator. It gives a real server's answers.
//!
//! ```
//! # static VALIDATOR: crdc_core::Validator = crdc_core::Validator::new(&[]);
//! # async fn operator(_: kube::Client) {}
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), crdc_sandbox::Error> {
//! use k8s_openapi::api::core::v1::Service;
//! use serde_json::json;
//!
//! let sandbox = crdc_sandbox::Sandbox::new(&VALIDATOR);
//! tokio::spawn(operator(sandbox.client()));
//! let spec = json!({"ports": [{"port": 80}]});
//! sandbox.apply(&json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "shop"}, "spec": spec})).await?;
//! sandbox.settle().await?;
//!
//! let service = sandbox.get::<Service>("default", "shop")?;
//! assert_eq!(service.spec.unwrap().type_.as_deref(), Some("ClusterIP"));
//! # Ok(())
//! # }
//! ```

#![deny(missing_docs)]

#[cfg(feature = "kube")]
mod harness;
#[cfg(feature = "serve")]
mod listener;
#[cfg(any(feature = "kube", feature = "serve"))]
mod port;
mod server;

#[cfg(feature = "kube")]
pub use harness::{Error, Request, Sandbox, Seeds, seeds};
#[cfg(feature = "serve")]
#[doc(hidden)]
pub use listener::Listener;
#[doc(hidden)]
pub use server::{Payload, Server, Verb};
