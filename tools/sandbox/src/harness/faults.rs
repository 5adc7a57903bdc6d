//! What goes wrong between an operator and any cluster, sooner or later.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use http::{Response, StatusCode};
use tokio::time::sleep;

use super::locked;
use crate::server::route::Call;
use crate::server::{Failure, Payload};

/// Between one `settle` and the next. With no limit, no operator could ever be done.
const MOST_FAULTS: usize = 5;
/// A seed picks one. Rare faults let an operator get far, and frequent ones strike together.
const PERCENTAGES: [u8; 3] = [10, 25, 50];
const LONGEST_LAG_SECONDS: u64 = 30;

/// What happens to a write.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// It fails, and has no effect.
    Failure,
    /// It takes effect, but the operator hears that it failed.
    LostAnswer,
    /// Somebody else seems to have written first.
    Conflict,
}

/// What happens to an event of a watch.
enum Mishap {
    /// It comes late, and so do those behind it. Meanwhile the operator's cache is stale.
    Lag(Duration),
    /// It never comes, nor do any for this long. Then the watch expires.
    Gap(Duration),
}

#[derive(Default)]
pub(super) struct Faults {
    dice: Option<Dice>,
    /// A sentence for each so far.
    pub dealt: Vec<String>,
}

struct Dice {
    seed: u64,
    random: fastrand::Rng,
    percentage: u8,
    left: usize,
}

impl Fault {
    pub fn response(self) -> Response<Payload> {
        let failure = match self {
            Self::Conflict => {
                Failure::new(StatusCode::CONFLICT, "Conflict", "the object has been modified (a fault of the sandbox)")
            }
            Self::Failure | Self::LostAnswer => {
                Failure::declared_internal("the request timed out (a fault of the sandbox)")
            }
        };
        failure.into_response()
    }
}

impl Faults {
    pub fn seeded(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let percentage = PERCENTAGES[usize::from(random.u8(..3))];
        Self { dice: Some(Dice { seed, random, percentage, left: MOST_FAULTS }), dealt: Vec::new() }
    }

    pub fn allow_more(&mut self) {
        if let Some(dice) = &mut self.dice {
            dice.left = MOST_FAULTS;
        }
    }

    /// Empty if there is no seed.
    pub fn report(&self) -> String {
        let Some(Dice { seed, .. }) = self.dice else { return String::new() };
        let dealt: String = self.dealt.iter().map(|fault| format!("  {fault}\n")).collect();
        format!("the sandbox had the seed {seed}, and {} fault(s):\n{dealt}", self.dealt.len())
    }

    /// The source of chance, if a fault is due.
    fn strike(&mut self) -> Option<&mut fastrand::Rng> {
        let dice = self.dice.as_mut().filter(|dice| dice.left > 0)?;
        if dice.random.u8(..100) >= dice.percentage {
            return None;
        }
        dice.left -= 1;
        Some(&mut dice.random)
    }

    pub fn for_request(&mut self, call: &Call, body: &[u8]) -> Option<Fault> {
        let random = Some(&mut *self).filter(|_| call.verb.is_write())?.strike()?;
        // Only a write that names a version can meet a conflict.
        let sent = serde_json::from_slice::<serde_json::Value>(body).unwrap_or_default();
        let names_version = sent["metadata"]["resourceVersion"].is_string();
        let (fault, outcome) = match random.u8(..if names_version { 4 } else { 2 }) {
            0 => (Fault::Failure, "failed"),
            1 => (Fault::LostAnswer, "took effect, but seemed to fail"),
            _ => (Fault::Conflict, "met a conflict"),
        };
        let target = [&call.plural, &call.name, &call.subresource].into_iter().filter(|part| !part.is_empty());
        self.dealt.push(format!(
            "{} {} {outcome}",
            call.verb,
            target.map(String::as_str).collect::<Vec<_>>().join("/")
        ));
        Some(fault)
    }

    fn for_event(&mut self, plural: &str) -> Option<Mishap> {
        let random = self.strike()?;
        let seconds = random.u64(1..=LONGEST_LAG_SECONDS);
        let (mishap, outcome): (fn(_) -> _, _) =
            if random.bool() { (Mishap::Lag, "lagged") } else { (Mishap::Gap, "missed events") };
        self.dealt.push(format!("the watch of {plural} {outcome} for {seconds} s"));
        Some(mishap(Duration::from_secs(seconds)))
    }
}

pub(super) fn in_watch(
    faults: &Arc<Mutex<Faults>>,
    call: &Call,
    events: BoxStream<'static, Bytes>,
) -> BoxStream<'static, Bytes> {
    let start = Some((events, faults.clone(), call.plural.clone()));
    let next = async |watch: Option<(BoxStream<'static, Bytes>, Arc<Mutex<Faults>>, String)>| {
        let (mut events, faults, plural) = watch?;
        let event = events.next().await?;
        let is_change = ["ADDED", "MODIFIED", "DELETED"]
            .iter()
            .any(|what| event.starts_with(format!(r#"{{"type":"{what}""#).as_bytes()));
        let mishap = if is_change { locked(&faults).for_event(&plural) } else { None };
        match mishap {
            None => {}
            Some(Mishap::Lag(time)) => sleep(time).await,
            Some(Mishap::Gap(time)) => {
                sleep(time).await;
                return Some((
                    Failure::expired("too old resource version (a fault of the sandbox)".to_owned()).event(),
                    None,
                ));
            }
        }
        Some((event, Some((events, faults, plural))))
    };
    stream::unfold(start, next).boxed()
}
