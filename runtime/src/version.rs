//! Which runtimes generated code accepts.

/// Cargo's rule for `^wanted`. A pre-release satisfies only itself.
pub(crate) const fn satisfies(version: &str, wanted: &str) -> bool {
    match (numbers(version), numbers(wanted)) {
        (Some([0, 0, patch]), Some([0, 0, wanted_patch])) => patch == wanted_patch,
        (Some([0, minor, patch]), Some([0, wanted_minor, wanted_patch])) => {
            minor == wanted_minor && patch >= wanted_patch
        }
        (Some([major, minor, patch]), Some([wanted_major, wanted_minor, wanted_patch])) => {
            major == wanted_major && (minor > wanted_minor || minor == wanted_minor && patch >= wanted_patch)
        }
        _ => version.as_bytes().eq_ignore_ascii_case(wanted.as_bytes()),
    }
}

/// Written with what a constant can call.
const fn numbers(version: &str) -> Option<[u64; 3]> {
    let mut numbers = [0_u64; 3];
    let mut part = 0;
    let mut rest = version.as_bytes();
    while let [byte, after @ ..] = rest {
        match *byte {
            b'0'..=b'9' => numbers[part] = numbers[part].saturating_mul(10).saturating_add((*byte - b'0') as u64),
            b'.' if part < 2 => part += 1,
            _ => return None,
        }
        rest = after;
    }
    Some(numbers)
}

#[cfg(test)]
mod tests {
    use super::satisfies;

    #[test]
    fn a_later_compatible_runtime_is_accepted_and_no_other() {
        for (runtime, generator) in
            [("0.2.0", "0.2.0"), ("0.2.10", "0.2.9"), ("1.3.0", "1.2.5"), ("1.0.0-a", "1.0.0-a")]
        {
            assert!(satisfies(runtime, generator), "{runtime} for {generator}");
        }
        let refused = [
            ("0.2.0", "0.1.0"),
            ("0.2.0", "0.2.1"),
            ("0.3.0", "0.2.0"),
            ("1.2.0", "0.2.0"),
            ("1.2.9", "1.3.0"),
            ("0.0.2", "0.0.1"),
            ("1.0.0-b", "1.0.0-a"),
        ];
        for (runtime, generator) in refused {
            assert!(!satisfies(runtime, generator), "{runtime} for {generator}");
        }
    }
}
