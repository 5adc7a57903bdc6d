//! JSON lines on standard error, written by a thread of their own so that a slow reader holds up no request.

use std::io::{self, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

use crdc_core::go::time::Time;
use crdc_document::escape::printable;
use crdc_document::write_string;

const QUEUED_LINES: usize = 4096;
/// Clients choose some of the values.
const VALUE_BYTES: usize = 512;

enum LogMessage {
    Line(String),
    Flush(mpsc::Sender<()>),
}

pub(super) struct Log {
    queue: Option<SyncSender<LogMessage>>,
    pub dropped: AtomicU64,
}

impl Log {
    pub fn silent() -> Self {
        Self { queue: None, dropped: AtomicU64::new(0) }
    }

    pub fn to_stderr() -> io::Result<Self> {
        let (queue, entries) = mpsc::sync_channel(QUEUED_LINES);
        thread::Builder::new().name("log".to_owned()).spawn(move || {
            for entry in entries {
                match entry {
                    LogMessage::Line(line) => drop(io::stderr().write_all(line.as_bytes())),
                    LogMessage::Flush(done) => drop(done),
                }
            }
        })?;
        Ok(Self { queue: Some(queue), ..Self::silent() })
    }

    pub fn info(&self, event: &str, fields: &[(&str, &str)]) {
        self.write("info", event, fields);
    }

    pub fn warn(&self, event: &str, fields: &[(&str, &str)]) {
        self.write("warn", event, fields);
    }

    pub fn error(&self, event: &str, fields: &[(&str, &str)]) {
        self.write("error", event, fields);
    }

    /// Gives the queued lines a second to get out.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        if self.queue.as_ref().is_some_and(|queue| queue.try_send(LogMessage::Flush(done)).is_ok()) {
            let _ = wait.recv_timeout(Duration::from_secs(1));
        }
    }

    fn write(&self, level: &str, event: &str, fields: &[(&str, &str)]) {
        let Some(queue) = &self.queue else { return };
        let mut line = format!(r#"{{"time":"{}","level":"{level}","event":"{event}""#, now());
        for (name, value) in fields.iter().filter(|(_, value)| !value.is_empty()) {
            line.extend([",\"", name, "\":"]);
            write_string(&mut line, &printable(&value[..value.floor_char_boundary(VALUE_BYTES)]));
        }
        line.push_str("}\n");
        if queue.try_send(LogMessage::Line(line)).is_err() {
            self.dropped.fetch_add(1, Relaxed);
        }
    }
}

fn now() -> Time {
    let since = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Time { seconds: since.as_secs() as i64, nanos: since.subsec_millis() * 1_000_000, offset: 0 }
}
