//! What a pod's containers need at most, at one time.

use std::collections::BTreeMap;
use std::fmt;

use crdc_core::go::quantity::Quantity;

use crate::spot::Spot;

/// An amount of one resource.
#[derive(Clone, Copy, Default)]
pub(super) struct Total {
    pub thousandths: i64,
    /// Its parts are written in powers of two, such as `Mi`.
    is_binary: bool,
}

/// By the resource's name. `list` is `requests` or `limits`.
pub(super) fn of<'a>(spec: Spot<'a>, list: &'a str) -> BTreeMap<&'a str, Total> {
    let mut running = BTreeMap::<_, Total>::new();
    let mut peaks = BTreeMap::<_, Total>::new();
    // A sidecar runs beside all that starts after it, and any other init container ends first.
    let starting = spec.get("initContainers").items().map(|init| (init, init.get("restartPolicy").text() == "Always"));
    for (container, stays) in starting.chain(spec.get("containers").items().map(|container| (container, true))) {
        for amount in container.get("resources").get(list).items() {
            let Some(thousandths) = amount.thousandths() else { continue };
            let before = running.get(amount.key()).copied().unwrap_or_default();
            let is_binary = if before.thousandths == 0 { amount.text().ends_with('i') } else { before.is_binary };
            let total = Total { thousandths: before.thousandths.saturating_add(thousandths), is_binary };
            if stays {
                running.insert(amount.key(), total);
            }
            if peaks.get(amount.key()).is_none_or(|peak| peak.thousandths < total.thousandths) {
                peaks.insert(amount.key(), total);
            }
        }
    }
    peaks
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const KIBI: i64 = 1024 * 1000;
        let written = match self.thousandths {
            whole if self.is_binary && whole % KIBI == 0 => format!("{}Ki", whole / KIBI),
            thousandths => format!("{thousandths}m"),
        };
        f.write_str(&Quantity::respell(&written, -3).unwrap_or(written))
    }
}
