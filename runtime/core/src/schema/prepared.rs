//! Defaults that have been parsed, filled in and judged once, so that each object only copies them.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ptr;

use crdc_document::Fragment;

use crate::release::Release;
use crate::shape::Field;

pub(crate) struct PreparedDefault {
    pub member: Fragment,
    /// What its rules take from the object's budget.
    pub cost: u64,
}

/// `None` if the default must be judged in each object.
pub(crate) type Prepare = fn(&'static Field, Release) -> Option<PreparedDefault>;

/// By the address of the field, which belongs to the validators of one release.
pub(crate) struct Prepared {
    known: HashMap<usize, Option<PreparedDefault>, BuildHasherDefault<AddressHasher>>,
    prepare: Prepare,
}

impl Prepared {
    pub fn new(prepare: Prepare) -> Self {
        Self { known: HashMap::default(), prepare }
    }

    #[inline]
    pub fn get(&mut self, field: &'static Field, release: Release) -> Option<&PreparedDefault> {
        field.1.default?;
        self.known.entry(ptr::from_ref(field).addr()).or_insert_with(|| (self.prepare)(field, release)).as_ref()
    }
}

/// No input chooses an address, so a multiplication is enough.
#[derive(Default)]
struct AddressHasher(u64);

impl Hasher for AddressHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(byte.into()));
    }

    #[inline]
    fn write_usize(&mut self, address: usize) {
        self.0 = (self.0 ^ address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
