//! Collecting faults in bounded memory: past a limit they are only counted.

use crdc_document::{Id, Node};

use crate::fault::{Fault, Stage};
use crate::release::Release;
use crate::verdict::{Cause, Reason};

/// The most causes, or warnings, that are listed for one object.
pub const MOST_LISTED: usize = 1000;
/// No more are listed once their text has passed this.
pub(crate) const MOST_LISTED_BYTES: usize = 256 << 10;
/// A longer message loses its middle, which is a part of the value that it quotes.
const LONGEST_MESSAGE: usize = 32 << 10;
/// The same for those that are listed past the limit, of which there may be one for each value.
const LONGEST_SURPLUS_MESSAGE: usize = 512;

/// Says whether a fault of this stage, at this anchor, is none.
pub(crate) type Excuse = Box<dyn FnMut(Stage, Node<'_>) -> bool + Send>;

#[derive(Default)]
pub(crate) struct FaultList {
    /// The first of each stage is here even past the limit, since later steps ask which stages found any.
    listed: Vec<Fault>,
    tally: Tally,
    pub excuse: Option<Excuse>,
    pub is_unlimited: bool,
    /// Any fault settles the verdict, and nothing else is wanted. So it is not worded, and ends the search.
    pub is_verdict_only: bool,
    /// Where a path is spelt, kept from one fault to the next.
    pub path: String,
    /// Whose words they are in.
    pub release: Release,
    /// While unlimited: the anchor of each failed junctor, with each value that any of its branches objects to.
    pub disputed: Vec<(Id, Id)>,
}

#[derive(Default)]
struct Tally {
    listed_bytes: usize,
    has_listed: [bool; Stage::COUNT],
    unlisted: [u32; Stage::COUNT],
    unlisted_stop_rules: bool,
}

impl FaultList {
    #[inline]
    pub fn clear(&mut self) {
        if !self.listed.is_empty() {
            self.listed.clear();
            self.disputed.clear();
            self.tally = Tally::default();
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    #[inline]
    pub fn listed(&self) -> &[Fault] {
        &self.listed
    }

    pub fn take_listed(&mut self) -> Vec<Fault> {
        self.tally = Tally::default();
        std::mem::take(&mut self.listed)
    }

    /// The faults stay, without their words.
    pub fn take_causes(&mut self) -> Vec<Cause> {
        let take = |fault: &mut Fault| std::mem::replace(&mut fault.cause, Cause::wordless(Reason::Invalid));
        self.listed.iter_mut().map(take).collect()
    }

    pub fn unlisted(&self) -> usize {
        self.tally.unlisted.iter().map(|&count| count as usize).sum()
    }

    #[inline]
    pub fn has(&self, stage: Stage) -> bool {
        self.tally.has_listed[stage as usize]
    }

    #[inline]
    pub fn stop_rules(&self) -> bool {
        self.tally.unlisted_stop_rules || self.listed.iter().any(|fault| fault.cause.reason.stops_rules())
    }

    /// Whether there is no point in looking further.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.is_verdict_only && !self.is_empty()
    }

    /// Whether a fault is to be worded and given to [`FaultList::list`]. If not, it has been dealt with.
    pub fn wants(&mut self, stage: Stage, anchor: Node<'_>, reason: Reason) -> bool {
        if self.is_verdict_only {
            if self.is_empty() {
                self.listed.push(Fault::new(stage, anchor, Cause::wordless(reason)));
            }
            return false;
        }
        if let Some(excuse) = &mut self.excuse
            && excuse(stage, anchor)
        {
            return false;
        }
        let has_room = self.listed.len() < MOST_LISTED && self.tally.listed_bytes < MOST_LISTED_BYTES;
        if has_room || self.is_unlimited || !self.has(stage) {
            return true;
        }
        let count = &mut self.tally.unlisted[stage as usize];
        *count = count.saturating_add(1);
        self.tally.unlisted_stop_rules |= reason.stops_rules();
        false
    }

    /// For a caller that wants to know where every fault is, and nothing more.
    pub fn unlimited_and_brief(release: Release) -> Self {
        let tally = Tally { listed_bytes: MOST_LISTED_BYTES, ..Tally::default() };
        Self { is_unlimited: true, release, tally, ..Self::default() }
    }

    /// How long the next message may be, if it is listed only because there is no limit.
    pub fn surplus_room(&self) -> Option<usize> {
        let is_surplus = self.is_unlimited && self.tally.listed_bytes >= MOST_LISTED_BYTES;
        is_surplus.then_some(LONGEST_SURPLUS_MESSAGE)
    }

    pub fn list(&mut self, mut fault: Fault) {
        shorten(&mut fault.cause, self.surplus_room().unwrap_or(LONGEST_MESSAGE));
        self.tally.count(&fault);
        self.listed.push(fault);
    }

    /// For a fault that is worded already. `node` is its anchor.
    pub fn add(&mut self, node: Node<'_>, fault: Fault) {
        if self.wants(fault.stage, node, fault.cause.reason) {
            self.list(fault);
        }
    }

    /// Withdraws the listed faults that `is_kept` refuses, and the unlisted ones of every stage but `counted`.
    pub fn retain(&mut self, counted: Option<Stage>, is_kept: impl FnMut(&Fault) -> bool) {
        self.listed.retain(is_kept);
        let before = std::mem::take(&mut self.tally);
        for fault in &self.listed {
            self.tally.count(fault);
        }
        if let Some(stage) = counted {
            self.tally.unlisted[stage as usize] = before.unlisted[stage as usize];
        }
    }
}

impl Tally {
    fn count(&mut self, fault: &Fault) {
        self.listed_bytes += fault.cause.field.len() + fault.cause.message.len();
        self.has_listed[fault.stage as usize] = true;
    }
}

fn shorten(cause: &mut Cause, longest: usize) {
    let message = &cause.message;
    if message.len() > longest {
        let head = &message[..message.floor_char_boundary(longest / 2)];
        let tail = &message[message.ceil_char_boundary(message.len() - longest / 2)..];
        cause.message = format!("{head}…{tail}");
    }
}
