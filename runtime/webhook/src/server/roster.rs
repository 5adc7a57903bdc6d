//! The open connections. At the limit a new one takes the place of the least used, so that nobody can lock the health
//! checks out by holding connections open.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::JoinHandle;

use super::activity::Activity;

/// A connection that has done something within this time is not yet idle.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct Roster {
    /// Some may have ended since they were last looked at.
    members: Vec<Member>,
    limit: usize,
}

struct Member {
    activity: Arc<Activity>,
    task: JoinHandle<()>,
}

impl Roster {
    pub fn new(limit: usize) -> Self {
        Self { members: Vec::new(), limit }
    }

    /// Closes a connection if there is no room for another, and returns what it was doing.
    pub async fn make_room(&mut self) -> Option<Arc<Activity>> {
        if self.members.len() >= self.limit.min(self.members.capacity()) {
            self.members.retain(|member| !member.task.is_finished());
        }
        if self.members.len() < self.limit {
            return None;
        }
        let Member { activity, task } = self.members.swap_remove(self.least_used()?);
        task.abort();
        // Its file descriptor is free only once the task has been dropped.
        let _ = task.await;
        Some(activity)
    }

    /// The one that has been idle longest, or else the one that has been busy longest.
    fn least_used(&self) -> Option<usize> {
        let now = Instant::now();
        let rank = |position: &usize| {
            let activity = &self.members[*position].activity;
            let unchanged = now.saturating_duration_since(activity.changed());
            (!activity.is_busy() && unchanged > GRACE, unchanged)
        };
        (0..self.members.len()).max_by_key(rank)
    }

    pub fn add(&mut self, activity: Arc<Activity>, task: JoinHandle<()>) {
        self.members.push(Member { activity, task });
    }
}
