//! Samples as proptest's strategies.

use std::fmt::Debug;
use std::marker::PhantomData;

use crdc_sample::{SampleError, Shrinker};
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{Reason, TestRunner};

use super::typed::{Sampled, sampled};

/// Valid objects. It is the strategy of `any::<K>()`.
pub fn objects<K: Sampled>() -> Objects<K> {
    Objects(PhantomData)
}

/// Pairs of a valid object and a valid update of it.
pub fn updates<K: Sampled>() -> Updates<K> {
    Updates(PhantomData)
}

/// What [`objects`] returns.
#[derive(Clone, Copy, Debug)]
pub struct Objects<K>(PhantomData<fn() -> K>);

/// What [`updates`] returns.
#[derive(Clone, Copy, Debug)]
pub struct Updates<K>(PhantomData<fn() -> K>);

/// A failing case, which is made smaller by steps that keep it valid.
#[derive(Clone, Debug)]
pub struct Shrinking<T> {
    shrinker: Shrinker<'static>,
    decode: fn(Vec<String>) -> T,
}

impl<T> Shrinking<T> {
    fn new(shrinker: Result<Shrinker<'static>, SampleError>, decode: fn(Vec<String>) -> T) -> Result<Self, Reason> {
        Ok(Self { shrinker: shrinker.map_err(|error| error.to_string())?, decode })
    }
}

impl<K: Sampled + Debug> Strategy for Objects<K> {
    type Tree = Shrinking<K>;
    type Value = K;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Shrinking::new(K::sampler().shrinker(any_seed(runner)?), |mut json| sampled(Ok(json.remove(0))))
    }
}

impl<K: Sampled + Debug> Strategy for Updates<K> {
    type Tree = Shrinking<(K, K)>;
    type Value = (K, K);

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let decode = |mut json: Vec<String>| (sampled(Ok(json.remove(0))), sampled(Ok(json.remove(0))));
        Shrinking::new(K::sampler().update_shrinker(any_seed(runner)?), decode)
    }
}

fn any_seed(runner: &mut TestRunner) -> Result<u64, Reason> {
    Ok(proptest::num::u64::ANY.new_tree(runner)?.current())
}

impl<T: Debug> ValueTree for Shrinking<T> {
    type Value = T;

    fn current(&self) -> T {
        (self.decode)(self.shrinker.current())
    }

    fn simplify(&mut self) -> bool {
        self.shrinker.simplify()
    }

    fn complicate(&mut self) -> bool {
        self.shrinker.complicate()
    }
}
