//! The structs that are measured, for both the program that times them and the one that counts allocations.

use std::hint::black_box;

use crdc_runtime::Validate;
use kube::core::WatchEvent;
use serde::Serialize;
use serde::de::DeserializeOwned;

include!(concat!(env!("OUT_DIR"), "/structs.rs"));

/// Does one thing to an object that is decoded already, and says whether that went well.
pub type Work = Box<dyn Fn() -> bool>;

/// Reads JSON, and says whether that went well.
pub type Decoder = fn(&[u8]) -> bool;

pub struct Codec {
    pub decode: Decoder,
    pub decode_event: Decoder,
    pub encoder: fn(&[u8]) -> Work,
}

impl Codec {
    pub const fn of<T: Serialize + DeserializeOwned + 'static>() -> Self {
        Self {
            decode: |json| black_box(serde_json::from_slice::<T>(json)).is_ok(),
            decode_event: |json| black_box(serde_json::from_slice::<WatchEvent<T>>(json)).is_ok(),
            encoder: |json| {
                let object: T = serde_json::from_slice(json).unwrap();
                Box::new(move || black_box(serde_json::to_vec(&object)).is_ok())
            },
        }
    }
}

pub struct Structs {
    pub ours: Codec,
    pub kopium: Option<Codec>,
    pub validator: fn(&[u8]) -> Work,
    /// Whether the fields hold all of an object, which then has no unknown field and no null.
    pub fits: fn(&[u8]) -> bool,
}

impl Structs {
    const fn of<T: crdc_runtime::support::Kinded + Serialize + DeserializeOwned + 'static>(
        kopium: Option<Codec>,
    ) -> Self {
        Self {
            ours: Codec::of::<T>(),
            kopium,
            fits: |json| serde_json::from_slice::<T>(json).is_ok_and(|object| object.unfit().is_empty()),
            validator: |json| {
                let object: T = serde_json::from_slice(json).unwrap();
                Box::new(move || Validate::validate(&object).is_ok())
            },
        }
    }
}
