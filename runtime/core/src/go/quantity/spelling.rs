//! How Go writes a quantity that it has read.

use crdc_document::go::text::{split_digits, split_sign};

use super::{BINARY, DECIMAL, Quantity, Storage, Suffix};

impl Quantity {
    /// The text that `written` comes back as, once it is rounded up to whole units of `10^unit`.
    pub fn respell(written: &str, unit: i64) -> Option<String> {
        let exact = Quantity::parse(written).ok()?;
        let (padded, rest) = split_digits(split_sign(written).1);
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let is_binary = matches!(Suffix::parse(suffix), Ok(Suffix::PowerOfTwo(_)));
        if exact.storage == Storage::Int64 && exact.exponent >= unit {
            let digits = format!("{}{fraction}", padded.trim_start_matches('0'));
            if exact.keeps_its_text(&digits, padded.bytes().all(|digit| digit == b'0'), is_binary) {
                return Some(written.to_owned());
            }
        }
        let amount = exact.rounded_up(unit);
        if amount.mantissa == 0 {
            return Some("0".to_owned());
        }
        let binary = if is_binary { amount.in_powers_of_1024() } else { None };
        Some(binary.unwrap_or_else(|| amount.in_powers_of_1000(!is_binary && !DECIMAL.contains(&suffix))))
    }

    /// Go takes some texts to be canonical already, even with a `+` before them.
    fn keeps_its_text(self, digits: &str, is_below_one: bool, is_binary: bool) -> bool {
        if is_binary {
            return digits.parse::<i64>().is_ok_and(|number| number % 8 != 0);
        }
        self.exponent % 3 == 0 && !digits.ends_with("000") && !is_below_one
    }

    fn rounded_up(self, unit: i64) -> Quantity {
        if self.exponent >= unit {
            return self;
        }
        let divisor = 10u128.pow((unit - self.exponent).min(38) as u32);
        let mantissa = self.mantissa.unsigned_abs().div_ceil(divisor) as i128 * self.mantissa.signum();
        Quantity { mantissa, exponent: unit, ..self }
    }

    /// `None` for a fraction, or for less than 1024.
    fn in_powers_of_1024(self) -> Option<String> {
        let mut number = self.scaled(0).filter(|&whole| Quantity::from_int(whole).compare(self).is_eq())?;
        if number.unsigned_abs() < 1024 {
            return None;
        }
        let mut suffix = "";
        for larger in BINARY {
            if number % 1024 != 0 {
                break;
            }
            number /= 1024;
            suffix = larger;
        }
        Some(format!("{number}{suffix}"))
    }

    fn in_powers_of_1000(self, has_exponent: bool) -> String {
        let written = self.mantissa.to_string();
        let digits = written.trim_end_matches('0');
        let exponent = self.exponent + (written.len() - digits.len()) as i64;
        let zeros = exponent.rem_euclid(3);
        let suffix = match exponent - zeros {
            0 => String::new(),
            power if has_exponent => format!("e{power}"),
            power => DECIMAL.get((power / 3 + 3) as usize).copied().unwrap_or_default().to_owned(),
        };
        format!("{digits}{}{suffix}", "0".repeat(zeros as usize))
    }
}
