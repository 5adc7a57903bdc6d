//! A Job's status, which must be one that a controller could have come to from the last.

use crdc_core::support::Change;

use super::indexes::Indexes;
use super::is_indexed;
use crate::constraints::unique;
use crate::faults::Faults;
use crate::rules::Judged;
use crate::spot::Spot;

const COMPLETE: &str = "Complete";
const FAILED: &str = "Failed";
const FAILING: &str = "FailureTarget";
const SUCCEEDING: &str = "SuccessCriteriaMet";

/// A write of the status. Most checks run only when it changes something that they read.
struct Step<'a> {
    spec: Spot<'a>,
    new: Spot<'a>,
    old: Spot<'a>,
}

pub(crate) fn status(Judged { new: status, old }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    unique(status.each("uncountedTerminatedPods.*.*"), faults);
    let Some(old) = old else { return };
    let step = Step { spec: status.owner().get("spec"), new: status, old };
    step.success(faults);
    if faults.has(Change::ManagedJobs) {
        step.conditions(faults);
        step.times(faults);
        step.counts(faults);
        step.indexes(faults);
    }
}

fn has_condition(status: Spot<'_>, kind: &str, value: &str) -> bool {
    status.get("conditions").items().any(|each| each.get("type").text() == kind && each.get("status").text() == value)
}

fn is(status: Spot<'_>, kind: &str) -> bool {
    has_condition(status, kind, "True")
}

fn is_finished(status: Spot<'_>) -> bool {
    is(status, COMPLETE) || is(status, FAILED)
}

impl Step<'_> {
    fn turns(&self, kind: &str) -> bool {
        is(self.new, kind) != is(self.old, kind)
    }

    fn changes(&self, name: &str, faults: &Faults<'_, '_>) -> bool {
        faults.differs(self.new.get(name), self.old.get(name))
    }

    /// The Job is finished, and either just now or with a change to this field.
    fn ends_with(&self, name: &str, faults: &Faults<'_, '_>) -> bool {
        is_finished(self.new) && (!is_finished(self.old) || self.changes(name, faults))
    }

    fn success(&self, faults: &mut Faults<'_, '_>) {
        let conditions = self.new.get("conditions");
        if !is(self.new, SUCCEEDING) {
            if is(self.old, SUCCEEDING) {
                faults.invalid(conditions, "SuccessCriteriaMet cannot be taken back");
            } else if self.spec.has("successPolicy") && is(self.new, COMPLETE) && !faults.has(Change::ManagedJobs) {
                faults.invalid(conditions, "Complete needs SuccessCriteriaMet");
            }
        } else if is(self.new, FAILED) || is(self.new, FAILING) {
            faults.invalid(conditions, "SuccessCriteriaMet cannot stand beside Failed or FailureTarget");
        } else if !self.spec.has("successPolicy") && !faults.has(Change::JobSuccessPolicy) {
            faults.invalid(conditions, "SuccessCriteriaMet needs a successPolicy");
        } else if is(self.old, COMPLETE) && !is(self.old, SUCCEEDING) {
            faults.invalid(conditions, "SuccessCriteriaMet cannot follow Complete");
        }
    }

    fn conditions(&self, faults: &mut Faults<'_, '_>) {
        let conditions = self.new.get("conditions");
        for kind in [COMPLETE, FAILED, FAILING].into_iter().filter(|kind| is(self.old, kind) && !is(self.new, kind)) {
            faults.invalid(conditions, &format!("{kind} cannot be taken back"));
        }
        for other in [FAILED, FAILING] {
            if is(self.new, COMPLETE) && is(self.new, other) && (self.turns(COMPLETE) || self.turns(other)) {
                faults.invalid(conditions, &format!("Complete cannot stand beside {other}"));
            }
        }
        for (end, start) in [(COMPLETE, SUCCEEDING), (FAILED, FAILING)] {
            if is(self.new, end) && self.turns(end) && !is(self.new, start) {
                faults.invalid(conditions, &format!("{end} needs {start}"));
            }
        }
    }

    fn times(&self, faults: &mut Faults<'_, '_>) {
        let start = self.new.get("startTime");
        let end = self.new.get("completionTime");
        let moves_start = self.changes("startTime", faults);
        let moves_end = self.changes("completionTime", faults);
        if (moves_end || self.turns(COMPLETE)) && end.exists() != is(self.new, COMPLETE) {
            faults.invalid(end, "must be set if the Job is Complete, and only then");
        }
        if (moves_start || moves_end) && start.instant().zip(end.instant()).is_some_and(|(start, end)| end < start) {
            faults.invalid(end, "must not be before startTime");
        }
        if end.exists() && self.old.has("completionTime") {
            faults.immutable(end, self.old.get("completionTime"));
        }
        let is_suspended = self.spec.get("suspend").is_true();
        let never_starts = is_suspended && self.spec.get("completions").int() == Some(0);
        if self.ends_with("startTime", faults) && !never_starts {
            faults.require(start, "a finished Job needs it");
        }
        let resumes = is(self.old, "Suspended") && has_condition(self.new, "Suspended", "False");
        if moves_start && self.old.has("startTime") && !is_suspended && !resumes {
            faults.invalid(start, "can only change while the Job is suspended");
        }
    }

    fn counts(&self, faults: &mut Faults<'_, '_>) {
        for name in ["active", "terminating"] {
            if self.new.get(name).int() > Some(0) && self.ends_with(name, faults) {
                faults.invalid(self.new.get(name), "must be 0 in a finished Job");
            }
        }
        let uncounted = self.new.get("uncountedTerminatedPods");
        if !uncounted.items().all(Spot::is_empty) && self.ends_with("uncountedTerminatedPods", faults) {
            faults.invalid(uncounted, "must be empty in a finished Job");
        }
        let ready = self.new.get("ready");
        if ready.int().zip(self.new.get("active").count()).is_some_and(|(ready, active)| ready > active)
            && (self.changes("ready", faults) || self.changes("active", faults))
        {
            faults.invalid(ready, "cannot be greater than active");
        }
        let is_elastic =
            is_indexed(self.spec) && self.spec.get("completions").int() == self.spec.get("parallelism").int();
        for name in ["failed", "succeeded"].into_iter().filter(|&name| name == "failed" || !is_elastic) {
            if let (Some(count), Some(before)) = (self.new.get(name).count(), self.old.get(name).count())
                && count < before
            {
                faults.invalid(self.new.get(name), &format!("cannot fall from {before}"));
            }
        }
    }

    fn indexes(&self, faults: &mut Faults<'_, '_>) {
        let sets =
            [("completedIndexes", is_indexed(self.spec)), ("failedIndexes", self.spec.has("backoffLimitPerIndex"))];
        let completions = self.spec.get("completions").int().unwrap_or(i64::from(i32::MAX));
        let mut has_changed = false;
        for (name, is_kept) in sets {
            let set = self.new.get(name);
            if set.exists() && self.changes(name, faults) {
                has_changed = true;
                if is_kept {
                    Indexes::checked(set, completions, faults);
                } else {
                    faults.invalid(set, "this Job keeps no such indexes");
                }
            }
        }
        if let [Some(completed), Some(failed)] =
            sets.map(|(name, _)| Indexes::parse(self.new.get(name).text(), completions))
            && has_changed
            && completed.overlaps(&failed)
        {
            faults.invalid(self.new.get("failedIndexes"), "must not overlap completedIndexes");
        }
    }
}
