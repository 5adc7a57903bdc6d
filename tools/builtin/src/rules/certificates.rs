//! Requests for certificates. A request's signature is not verified.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::faults::Faults;
use crate::rules::Judged;

const SEQUENCE: u8 = 0x30;
const BIT_STRING: u8 = 0x03;

pub(super) fn spec(Judged { new: spec, .. }: Judged<'_>, faults: &mut Faults<'_, '_>) {
    let request = spec.get("request");
    if request.bytes().is_some_and(|pem| !is_request(&String::from_utf8_lossy(&pem))) {
        // It may be a private key, given by mistake.
        faults.forbidden(request, "must be a CERTIFICATE REQUEST in PEM");
    }
    let signer = spec.get("signerName");
    if signer.text() == "kubernetes.io/legacy-unknown" {
        faults.invalid(signer, "this signer takes no new requests");
    }
}

fn is_request(pem: &str) -> bool {
    let Some((_, block)) = pem.split_once("-----BEGIN ") else { return false };
    let body = block
        .strip_prefix("CERTIFICATE REQUEST-----")
        .and_then(|rest| rest.split_once("-----END CERTIFICATE REQUEST-----"));
    let Some((body, _)) = body else { return false };
    let base64: String = body.lines().filter(|line| !line.contains(':')).flat_map(str::split_whitespace).collect();
    BASE64_STANDARD.decode(base64).is_ok_and(|der| has_outline(&der).is_some())
}

/// What is asked for, an algorithm, and a signature.
fn has_outline(der: &[u8]) -> Option<()> {
    let (mut parts, after) = element(der, SEQUENCE)?;
    for tag in [SEQUENCE, SEQUENCE, BIT_STRING] {
        parts = element(parts, tag)?.1;
    }
    after.is_empty().then_some(())
}

/// The contents of the first element of DER, and what follows it.
fn element(der: &[u8], tag: u8) -> Option<(&[u8], &[u8])> {
    let (&short, rest) = der.strip_prefix(&[tag])?.split_first()?;
    if short < 0x80 {
        return rest.split_at_checked(short.into());
    }
    let (digits, rest) = rest.split_at_checked((short - 0x80).into())?;
    let length =
        digits.iter().try_fold(0_usize, |length, &digit| length.checked_mul(256)?.checked_add(digit.into()))?;
    rest.split_at_checked(length)
}
