//! The parts of timestamps and durations.

use crdc_document::go::text::quote;

use crate::cel::Val::{Duration, Int, String, Timestamp};
use crate::cel::{Cx, NO_OVERLOAD, Res, Val};
use crate::go::time::{Civil, Time};

macro_rules! parts {
    ($($name:ident: $of_timestamp:expr, $duration_unit:expr;)+) => {$(
        pub fn $name<'a>(cx: &Cx<'a>, args: &[Val<'a>]) -> Res<'a> {
            part(cx, args, $of_timestamp, $duration_unit)
        }
    )+};
}

parts! {
    get_full_year: |civil, _| civil.year, None;
    get_month: |civil, _| civil.month - 1, None;
    get_date: |civil, _| civil.day, None;
    get_day_of_month: |civil, _| civil.day - 1, None;
    get_day_of_year: |civil, _| civil.year_day - 1, None;
    get_day_of_week: |civil, _| civil.weekday, None;
    get_hours: |civil, _| civil.hour, Some(3_600_000_000_000);
    get_minutes: |civil, _| civil.minute, Some(60_000_000_000);
    get_seconds: |civil, _| civil.second, Some(1_000_000_000);
    get_milliseconds: |_, nanos| i64::from(nanos / 1_000_000), Some(1_000_000);
}

fn part<'a>(cx: &Cx<'a>, args: &[Val<'a>], of_timestamp: fn(Civil, u32) -> i64, duration_unit: Option<i64>) -> Res<'a> {
    let (time, offset) = match (args, duration_unit) {
        (&[Duration(nanos)], Some(unit)) => return Ok(Int(nanos / unit)),
        (&[Timestamp(time)], _) => (time, 0),
        (&[Timestamp(time), String(zone)], _) => (time, offset_in(cx, time, zone)?),
        _ => return Err(NO_OVERLOAD),
    };
    Ok(Int(of_timestamp(Time { offset, ..time }.civil(), time.nanos)))
}

/// Seconds east of UTC in a zone written `-08:00` or `Europe/Paris`.
fn offset_in<'a>(cx: &Cx<'a>, time: Time, zone: &str) -> Res<'a, i32> {
    let Some((hours, minutes)) = zone.split_once(':') else {
        let offset = if matches!(zone, "" | "UTC" | "Local") { Some(0) } else { named_offset(time, zone) };
        return offset.map_or_else(|| cx.fail(format_args!("unknown time zone {zone}")), Ok);
    };
    let number = |text: &str| match text.parse::<i32>() {
        Ok(number) => Ok(number),
        Err(_) => cx.fail(format_args!("strconv.Atoi: parsing {}: invalid syntax", quote(text))),
    };
    let hours = number(hours)?;
    let minutes = number(minutes)?;
    let minutes = if zone.starts_with('-') { minutes.wrapping_neg() } else { minutes };
    Ok(hours.wrapping_mul(60).wrapping_add(minutes).wrapping_mul(60))
}

#[cfg(feature = "time-zones")]
fn named_offset(time: Time, name: &str) -> Option<i32> {
    let zone = jiff::tz::TimeZone::get(name).ok().filter(|zone| zone.iana_name() == Some(name))?;
    let seconds = time.seconds.clamp(jiff::Timestamp::MIN.as_second(), jiff::Timestamp::MAX.as_second());
    Some(zone.to_offset(jiff::Timestamp::from_second(seconds).ok()?).seconds())
}

#[cfg(not(feature = "time-zones"))]
fn named_offset(_: Time, _: &str) -> Option<i32> {
    None
}

/// Wraps a zone argument, so that a rule which needs the zone database does not build without it.
#[cfg(feature = "time-zones")]
pub fn needs_the_time_zones_feature(zone: Val<'_>) -> Val<'_> {
    zone
}
