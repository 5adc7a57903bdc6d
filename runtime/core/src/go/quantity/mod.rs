//! apimachinery's `resource.Quantity`.

mod spelling;

use std::cmp::Ordering;
use std::io::Write;

use crdc_document::go::text::{all_digits, split_digits, split_sign};

/// The value `mantissa * 10^exponent`.
///
/// Go's precision is unbounded. Here digits past the first 37 are dropped, so values and sums that differ only
/// there compare equal. Everything below 10^28 is exact, as is any greater value with few enough digits.
#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    mantissa: i128,
    exponent: i64,
    storage: Storage,
}

/// How Go would hold the value, which shows in `as_integer` and in the rounding of `as_approximate_float`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Storage {
    Int64,
    /// A big integer that counts units of `10^unit`.
    Decimal {
        unit: i64,
    },
}

const DIGITS: u32 = 37;
const MANTISSA_LIMIT: i128 = 10i128.pow(DIGITS);
const NANO: i64 = -9;
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const BAD_SHAPE: &str = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";

#[derive(Clone, Copy)]
enum Suffix {
    PowerOfTen(i32),
    PowerOfTwo(u32),
}

impl Suffix {
    fn parse(text: &str) -> Result<Suffix, &'static str> {
        if let Some(rank) = DECIMAL.iter().position(|&name| name == text) {
            return Ok(Suffix::PowerOfTen(rank as i32 * 3 - 9));
        }
        if let Some(rank) = BINARY.iter().position(|&name| name == text) {
            return Ok(Suffix::PowerOfTwo(rank as u32 * 10 + 10));
        }
        if !all_digits(split_sign(text.trim_start_matches(|c| "eEinumkKMGTP".contains(c))).1) {
            return Err(BAD_SHAPE);
        }
        let exponent = text.strip_prefix(['e', 'E']).and_then(|digits| digits.parse::<i64>().ok());
        // Go truncates the exponent too: 1e4294967296 is 1.
        exponent.map(|exponent| Suffix::PowerOfTen(exponent as i32)).ok_or("unable to parse quantity's suffix")
    }
}

impl Quantity {
    pub fn parse(text: &str) -> Result<Quantity, &'static str> {
        if text.is_empty() {
            return Err(BAD_SHAPE);
        }
        let (negative, rest) = split_sign(text);
        let (padded, rest) = split_digits(rest);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let suffix = Suffix::parse(rest)?;
        let whole = padded.trim_start_matches('0');
        let magnitude = match (Quantity::short(whole, fraction, suffix), suffix) {
            (Some(short), _) => short,
            _ if padded.is_empty() && fraction.is_empty() => {
                return Err("unable to parse numeric part of quantity");
            }
            (None, Suffix::PowerOfTen(power)) => Quantity::long_decimal(whole, fraction, power.into()),
            (None, Suffix::PowerOfTwo(power)) => Quantity::long_binary(whole, fraction, power),
        };
        Ok(if negative { magnitude.negated() } else { magnitude })
    }

    /// Go picks an int64 by counting digits, so `1Ei` misses it although it would fit.
    fn short(whole: &str, fraction: &str, suffix: Suffix) -> Option<Quantity> {
        let length = whole.len().max(1) + fraction.len();
        let (shift, exponent) = match suffix {
            Suffix::PowerOfTen(power) if length <= 18 => (0, power.wrapping_sub(fraction.len() as i32).into()),
            Suffix::PowerOfTwo(power) if fraction.is_empty() && length + power as usize * 3 / 10 <= 14 => (power, 0),
            _ => return None,
        };
        let mantissa = digits(whole, fraction).fold(0, |sum, digit| sum * 10 + digit) << shift;
        if exponent >= NANO { Some(Quantity { mantissa, exponent, storage: Storage::Int64 }) } else { None }
    }

    /// Rounds up to whole nanos.
    fn long_decimal(whole: &str, fraction: &str, power: i64) -> Quantity {
        let mut place = whole.len() as i64 + power;
        let mut mantissa = 0;
        let mut exponent = NANO;
        let mut rounds_up = false;
        for digit in digits(whole, fraction) {
            place -= 1;
            if mantissa >= MANTISSA_LIMIT / 10 && exponent > NANO {
                break;
            } else if place >= NANO {
                mantissa = mantissa * 10 + digit;
                exponent = place;
            } else {
                rounds_up |= digit != 0;
            }
        }
        mantissa += i128::from(rounds_up);
        let unit = if mantissa == 0 { power - fraction.len() as i64 } else { NANO };
        Quantity { mantissa, exponent, storage: Storage::Decimal { unit } }
    }

    /// Rounds up to whole nanos, and caps at the greatest int64.
    fn long_binary(whole: &str, fraction: &str, power: u32) -> Quantity {
        let (nano_digits, tail) = fraction.split_at(fraction.len().min(9));
        // Long multiplication from the right keeps a tail of any length exact.
        let (carry, rounds_up) = digits(tail, "").rfold((0, false), |(carry, inexact), digit| {
            let product = (digit << power) + carry;
            (product / 10, inexact || product % 10 != 0)
        });
        let mantissa = digits(whole, nano_digits)
            .chain(std::iter::repeat_n(0, 9 - nano_digits.len()))
            .fold(0i128, |sum, digit| sum.saturating_mul(10).saturating_add(digit))
            .saturating_mul(1 << power)
            .saturating_add(carry + i128::from(rounds_up));
        if mantissa > i128::from(i64::MAX) * 1_000_000_000 {
            return Quantity { storage: Storage::Decimal { unit: 0 }, ..Quantity::from_int(i64::MAX) };
        }
        let unit = if mantissa == 0 { -(fraction.len() as i64) } else { NANO };
        Quantity { mantissa, exponent: NANO, storage: Storage::Decimal { unit } }
    }

    pub fn from_int(value: i64) -> Quantity {
        Quantity { mantissa: value.into(), exponent: 0, storage: Storage::Int64 }
    }

    pub fn sign(self) -> i64 {
        self.mantissa.signum() as i64
    }

    /// `AsInt64`, which depends on the spelling: `1.5k` is an integer, `1000m` and `1.0` are not.
    pub fn as_integer(self) -> Option<i64> {
        if self.storage == Storage::Int64 && self.exponent >= 0 { self.int64_in_units_of(0) } else { None }
    }

    /// `ScaledValue`: how many units of `10^unit`, rounded away from zero. `None` where Go overflows.
    pub fn scaled(self, unit: i64) -> Option<i64> {
        if self.exponent >= unit {
            return self.int64_in_units_of(unit);
        }
        let divisor = 10u128.pow((unit - self.exponent).min(38) as u32);
        let magnitude = i128::try_from(self.mantissa.unsigned_abs().div_ceil(divisor)).ok()?;
        (magnitude * self.mantissa.signum()).try_into().ok()
    }

    fn int64_in_units_of(self, unit: i64) -> Option<i64> {
        // Twenty places overflow everything but zero.
        self.mantissa.checked_mul(10i128.pow((self.exponent - unit).min(20) as u32))?.try_into().ok()
    }

    fn unit(self) -> i64 {
        match self.storage {
            Storage::Int64 => self.exponent,
            Storage::Decimal { unit } => unit,
        }
    }

    pub fn as_approximate_float(self) -> f64 {
        let unit = self.unit();
        // `math.Pow10` combines two table entries, so it is not always the nearest float.
        let scale = match unit {
            ..-323 => 0.0,
            -323..0 => nearest_float(1, unit / 32 * 32) / nearest_float(1, -unit % 32),
            0..=308 => nearest_float(1, unit / 32 * 32) * nearest_float(1, unit % 32),
            _ => f64::INFINITY,
        };
        nearest_float(self.mantissa, self.exponent - unit) * scale
    }

    pub fn plus(self, other: Quantity) -> Quantity {
        self.int64_sum(other).unwrap_or_else(|| self.decimal_sum(other))
    }

    pub fn minus(self, other: Quantity) -> Quantity {
        // Go's int64 negation wraps, so subtracting the least int64 adds it if that fits.
        let wrapped = if other.mantissa == i64::MIN.into() { other } else { other.negated() };
        self.int64_sum(wrapped).unwrap_or_else(|| self.decimal_sum(other.negated()))
    }

    fn negated(self) -> Quantity {
        Quantity { mantissa: -self.mantissa, ..self }
    }

    fn int64_sum(self, other: Quantity) -> Option<Quantity> {
        if self.storage != Storage::Int64 || other.storage != Storage::Int64 {
            return None;
        } else if other.mantissa == 0 {
            return Some(self);
        } else if self.mantissa == 0 {
            return Some(other);
        }
        let exponent = self.exponent.min(other.exponent);
        let sum = self.int64_in_units_of(exponent)?.checked_add(other.int64_in_units_of(exponent)?)?;
        Some(Quantity { exponent, ..Quantity::from_int(sum) })
    }

    fn decimal_sum(self, other: Quantity) -> Quantity {
        let storage = Storage::Decimal { unit: self.unit().min(other.unit()) };
        let (mut coarse, fine) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        if coarse.mantissa == 0 {
            return Quantity { storage, ..fine };
        }
        while coarse.exponent > fine.exponent && coarse.mantissa.abs() < MANTISSA_LIMIT / 10 {
            coarse.mantissa *= 10;
            coarse.exponent -= 1;
        }
        let mantissa = coarse.mantissa + fine.mantissa / 10i128.pow((coarse.exponent - fine.exponent).min(38) as u32);
        if mantissa.abs() > MANTISSA_LIMIT {
            return Quantity { mantissa: mantissa / 10, exponent: coarse.exponent + 1, storage };
        }
        Quantity { mantissa, exponent: coarse.exponent, storage }
    }

    pub fn compare(self, other: Quantity) -> Ordering {
        let size = |quantity: Quantity| {
            let magnitude = quantity.mantissa.unsigned_abs();
            let top = magnitude.checked_ilog10()?;
            Some((quantity.exponent + i64::from(top), magnitude * 10u128.pow(DIGITS - top)))
        };
        let by_size = size(self).cmp(&size(other));
        self.sign().cmp(&other.sign()).then(if self.mantissa < 0 { by_size.reverse() } else { by_size })
    }
}

fn digits(whole: &str, fraction: &str) -> impl DoubleEndedIterator<Item = i128> {
    whole.bytes().chain(fraction.bytes()).map(|digit| i128::from(digit - b'0'))
}

/// Goes through text because the float parser rounds only once.
fn nearest_float(mantissa: i128, exponent: i64) -> f64 {
    if exponent == 0 {
        return mantissa as f64;
    }
    let mut buffer = [b' '; 64];
    let _ = write!(&mut buffer[..], "{mantissa}e{exponent}");
    str::from_utf8(buffer.trim_ascii_end()).ok().and_then(|text| text.parse().ok()).unwrap_or(f64::NAN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(quantity: Quantity) -> String {
        let integer = quantity.as_integer();
        let approximate = crdc_document::go::text::float(quantity.as_approximate_float());
        format!("{} {} {} {approximate}", quantity.sign(), integer.unwrap_or(0), integer.is_some())
    }

    #[test]
    fn spelling_shows() {
        let cases = [
            ("2.5k", "1 2500 true 2500"),
            ("2000m", "1 0 false 2"),
            ("3Ki", "1 3072 true 3072"),
            ("1.5Ki", "1 0 false 1536"),
            ("9Ei", "1 0 false 9.223372036854776e+18"),
            ("-1e-20", "-1 0 false -1e-09"),
            ("1e40", "1 0 false 1e+40"),
            ("k", "0 0 true 0"),
            ("Ei", "unable to parse numeric part of quantity"),
            ("1kk", "unable to parse quantity's suffix"),
            ("1 k", "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"),
        ];
        for (text, expected) in cases {
            let answer = Quantity::parse(text).map_or_else(str::to_owned, describe);
            assert_eq!(answer, expected, "{text:?}");
        }
    }

    #[test]
    fn adds_subtracts_and_compares() {
        let cases = [
            ("1k", "1", "1 1000 true 1000 1 1001 true 1001 1 999 true 999 1"),
            ("1Ki", "1024", "1 1024 true 1024 1 2048 true 2048 0 0 true 0 0"),
            ("0.5", "-500m", "1 0 false 0.5 0 0 false 0 1 0 false 1 1"),
            ("9e18", "9000000000000000001", "1 9000000000000000000 true 9e+18 1 0 false 1.8e+19 -1 0 false -1 -1"),
        ];
        for (text, other, expected) in cases {
            let a = Quantity::parse(text).unwrap();
            let b = Quantity::parse(other).unwrap();
            let answer = format!("{} {}", [a, a.plus(b), a.minus(b)].map(describe).join(" "), a.compare(b) as i8);
            assert_eq!(answer, expected, "{text:?}");
        }
    }
}
