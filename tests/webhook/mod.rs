//! `serve` as a process on loopback, and `Webhook` as a service.

#![cfg(unix)]

mod admission;
mod client;
mod cluster;
mod conversion;
mod converter;
#[cfg(target_os = "linux")]
mod hunger;
mod lifecycle;
mod limits;
#[cfg(target_os = "linux")]
mod load;
mod mounting;
#[cfg(target_os = "linux")]
mod overload;
mod reviews;
mod routes;
mod server;
mod ways_round;
