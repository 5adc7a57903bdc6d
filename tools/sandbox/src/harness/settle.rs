//! Running an operator until it is quiet.

use std::collections::HashMap;
use std::time::Duration;

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::time::{Instant, timeout_at};

use super::backend::Backend;
use super::journal::Entry;
use super::{Error, Request, Shared, locked};
use crate::server::{NOT_MODELLED, Verb};

/// Twice the five minutes after which operators usually look again.
const QUIET: Duration = Duration::from_secs(600);
/// An operator is restless once it has written one object this often, has written at all this often, or has made this
/// many requests in no time.
const MOST_WRITES_TO_ONE: usize = 100;
const MOST_WRITES: usize = 10_000;
const MOST_REQUESTS_AT_ONCE: usize = 20_000;
/// How many of the requests that repeat are named.
const MOST_NAMED: usize = 5;

/// Lets the clock run again when it is dropped.
struct Pause;

impl Drop for Pause {
    fn drop(&mut self) {
        if Handle::try_current().is_ok() && !std::thread::panicking() {
            tokio::time::resume();
        }
    }
}

/// What an operator has done in one `settle`.
#[derive(Default)]
struct Tally {
    writes: HashMap<Request, usize>,
    write_count: usize,
    /// All that it has asked since the clock last moved.
    at_once: HashMap<Request, usize>,
    at_once_count: usize,
}

pub(super) async fn until_quiet(shared: &Shared) -> Result<(), Error> {
    let _pause = pause()?;
    if let Backend::Real(cluster) = &shared.backend {
        // The test may just have deleted something.
        cluster.hold_clock(Verb::Delete);
        cluster.await_namespaces().await;
    }
    let mut tally = Tally::default();
    let mut last_look = Instant::now();
    let mut deadline = last_look + QUIET;
    loop {
        if std::mem::replace(&mut last_look, Instant::now()) != last_look {
            tally = Tally { writes: tally.writes, write_count: tally.write_count, ..Tally::default() };
        }
        let writes_before = tally.write_count;
        tally.catch_up(shared)?;
        if tally.write_count > writes_before {
            deadline = last_look + QUIET;
        }
        if timeout_at(deadline, shared.answered.notified()).await.is_err() || last_look >= deadline {
            return Ok(());
        }
    }
}

/// `None` if the clock is paused already.
fn pause() -> Result<Option<Pause>, Error> {
    if Handle::current().runtime_flavor() != RuntimeFlavor::CurrentThread {
        return Err(Error::Usage(
            "settle pauses the clock, so it needs a runtime with one thread, as #[tokio::test] has".to_owned(),
        ));
    }
    let before = Instant::now();
    std::thread::sleep(Duration::from_micros(2));
    if Instant::now() == before {
        return Ok(None);
    }
    tokio::time::pause();
    Ok(Some(Pause))
}

impl Tally {
    fn catch_up(&mut self, shared: &Shared) -> Result<(), Error> {
        let mut journal = locked(&shared.journal);
        let first = journal.settled;
        journal.settled = journal.entries.len();
        for Entry { request, is_activity } in &journal.entries[first..] {
            if request.code == NOT_MODELLED {
                return Err(Error::NotModelled(request.clone().into()));
            }
            if let Some(counts) = self.count(request, *is_activity) {
                return Err(Error::Restless { repeated: commonest(counts), faults: locked(&shared.faults).report() });
            }
        }
        Ok(())
    }

    /// Returns the counts that show the operator to be restless, once there are such.
    fn count(&mut self, request: &Request, is_activity: bool) -> Option<&HashMap<Request, usize>> {
        if is_activity {
            let repeats = self.writes.entry(request.clone()).or_default();
            *repeats += 1;
            self.write_count += 1;
            let makes_another = request.verb == Verb::Create && request.message.is_empty();
            if *repeats >= MOST_WRITES_TO_ONE && !makes_another || self.write_count >= MOST_WRITES {
                return Some(&self.writes);
            }
        }
        *self.at_once.entry(request.clone()).or_default() += 1;
        self.at_once_count += 1;
        (self.at_once_count >= MOST_REQUESTS_AT_ONCE).then_some(&self.at_once)
    }
}

fn commonest(counts: &HashMap<Request, usize>) -> Vec<(Request, usize)> {
    let mut repeated: Vec<_> = counts.iter().map(|(request, &count)| (request.clone(), count)).collect();
    repeated.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    let most = repeated.first().map_or(0, |first| first.1);
    repeated.retain(|(_, count)| count * 10 >= most);
    repeated.truncate(MOST_NAMED);
    repeated
}
