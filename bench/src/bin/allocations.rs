//! Prints how often crdc and kopium allocate to decode standard input, for the suite whose number is the argument.
//!
//! It is a program of its own, since counting would slow the contenders that allocate most.

use std::io::Read;

use crdc_bench::{Codec, STRUCTS};

fn main() {
    let suite: usize = std::env::args().nth(1).and_then(|number| number.parse().ok()).expect("a suite's number");
    let structs = STRUCTS[suite].as_ref().expect("the suite has structs");
    let mut json = Vec::new();
    std::io::stdin().read_to_end(&mut json).unwrap();
    let count = |codec: &Codec| allocation_counter::measure(|| assert!((codec.decode)(&json))).count_total;
    println!("{}", serde_json::json!([count(&structs.ours), structs.kopium.as_ref().map(count)]));
}
