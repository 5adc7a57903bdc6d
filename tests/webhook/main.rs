//! `serve` as a process on loopback, and `Webhook` as a service.

#![cfg(unix)]

mod admission;
mod client;
mod cluster;
mod lifecycle;
mod limits;
#[cfg(target_os = "linux")]
mod load;
mod mounting;
mod reviews;
mod routes;
mod server;
