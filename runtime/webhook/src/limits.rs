//! What one client may cost.

use std::time::Duration;

use crdc_document::MAX_DEPTH;

#[derive(Clone, Copy)]
pub struct Limits {
    pub body_bytes: usize,
    /// For all large bodies and answers together.
    pub buffered_bytes: usize,
    pub depth: usize,
    pub connections: usize,
    pub handshake_time: Duration,
    pub header_time: Duration,
    pub body_time: Duration,
    pub idle_time: Duration,
    pub drain_delay: Duration,
    pub drain_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            // A review holds two objects of up to 3 MiB, which grow when Go escapes them.
            body_bytes: 16 << 20,
            buffered_bytes: 512 << 20,
            depth: MAX_DEPTH,
            // Below the usual limit of 1,024 open files.
            connections: 1000,
            handshake_time: Duration::from_secs(10),
            header_time: Duration::from_secs(10),
            body_time: Duration::from_secs(10),
            // kube-apiserver drops a connection after 90 s. If it closes first, no request is lost to the race.
            idle_time: Duration::from_secs(120),
            drain_delay: Duration::from_secs(2),
            drain_time: Duration::from_secs(20),
        }
    }
}
