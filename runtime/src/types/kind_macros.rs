//! The methods and traits of a kind that depend on which parts it has.

#[doc(hidden)]
#[macro_export]
macro_rules! listable {
    ($name:ident, $list_kind:literal) => {
        impl $crate::support::k8s_openapi::ListableResource for $name {
            const LIST_KIND: &'static str = $list_kind;
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! with_spec {
    ($name:ident, $spec:ty) => {
        impl $name {
            /// Replaces the spec whole. Unlike an assignment, it also drops what `unfit` keeps of the stored one.
            #[cfg_attr(debug_assertions, inline)]
            pub fn set_spec(&mut self, spec: $spec) {
                self.spec = ::std::convert::From::from(spec);
                self.unfit.remove("spec");
            }
        }
    };
}

#[cfg(feature = "kube")]
#[doc(hidden)]
#[macro_export]
macro_rules! has_spec {
    ($name:ident, required, $spec:ty) => {
        impl $crate::support::kube_core::object::HasSpec for $name {
            type Spec = $spec;

            #[cfg_attr(debug_assertions, inline)]
            fn spec(&self) -> &$spec {
                &self.spec
            }

            #[cfg_attr(debug_assertions, inline)]
            fn spec_mut(&mut self) -> &mut $spec {
                &mut self.spec
            }
        }
    };
    ($name:ident, optional, $spec:ty) => {
        /// An absent spec reads as an empty one, as it does in Go.
        impl $crate::support::kube_core::object::HasSpec for $name {
            type Spec = $spec;

            #[cfg_attr(debug_assertions, inline)]
            fn spec(&self) -> &$spec {
                static EMPTY: ::std::sync::OnceLock<$spec> = ::std::sync::OnceLock::new();
                match &self.spec {
                    ::std::option::Option::Some(spec) => spec,
                    ::std::option::Option::None => EMPTY.get_or_init(::std::default::Default::default),
                }
            }

            #[cfg_attr(debug_assertions, inline)]
            fn spec_mut(&mut self) -> &mut $spec {
                self.spec.get_or_insert_default()
            }
        }
    };
}

#[cfg(not(feature = "kube"))]
#[doc(hidden)]
#[macro_export]
macro_rules! has_spec {
    ($($unused:tt)*) => {};
}

#[cfg(feature = "kube")]
#[doc(hidden)]
#[macro_export]
macro_rules! has_status {
    ($name:ident, $status:ty) => {
        impl $crate::support::kube_core::object::HasStatus for $name {
            type Status = $status;

            #[cfg_attr(debug_assertions, inline)]
            fn status(&self) -> ::std::option::Option<&$status> {
                self.status.as_ref()
            }

            #[cfg_attr(debug_assertions, inline)]
            fn status_mut(&mut self) -> &mut ::std::option::Option<$status> {
                &mut self.status
            }
        }
    };
}

#[cfg(not(feature = "kube"))]
#[doc(hidden)]
#[macro_export]
macro_rules! has_status {
    ($($unused:tt)*) => {};
}

/// A kind that has `status.conditions`, in whichever form its CRD gives them.
#[doc(hidden)]
#[macro_export]
macro_rules! has_conditions {
    ($name:ident) => {
        impl $crate::Conditions for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn condition(&self, type_: &str) -> ::std::option::Option<$crate::Condition> {
                $crate::support::conditions::find(&self.status, type_)
            }

            #[cfg_attr(debug_assertions, inline)]
            fn set_condition(&mut self, condition: $crate::Condition) -> bool {
                let condition = $crate::Conditions::next_condition(self, condition);
                $crate::support::conditions::set(&mut self.status, &condition)
            }

            #[cfg_attr(debug_assertions, inline)]
            fn remove_condition(&mut self, type_: &str) -> bool {
                $crate::support::conditions::remove(&mut self.status, type_)
            }

            #[cfg_attr(debug_assertions, inline)]
            fn generation_to_observe(&self) -> ::std::option::Option<i64> {
                self.metadata.generation
            }
        }
    };
}

/// A kind in whose status a condition cannot be set alone, since the status or a condition requires other fields.
#[doc(hidden)]
#[macro_export]
macro_rules! shows_conditions {
    ($name:ident) => {
        impl $name {
            /// The condition of this type.
            #[cfg_attr(debug_assertions, inline)]
            pub fn condition(&self, type_: &str) -> ::std::option::Option<$crate::Condition> {
                $crate::support::conditions::find(&self.status, type_)
            }

            /// Whether the condition of this type is there, and `True`.
            #[cfg_attr(debug_assertions, inline)]
            pub fn is_condition_true(&self, type_: &str) -> bool {
                self.condition(type_).is_some_and(|condition| condition.status == $crate::ConditionStatus::True)
            }

            /// `condition` as it should be stored next, with its transition time and the observed generation.
            #[cfg_attr(debug_assertions, inline)]
            pub fn next_condition(&self, condition: $crate::Condition) -> $crate::Condition {
                let stored = self.condition(&condition.r#type);
                $crate::support::conditions::succeeding(stored, condition, self.metadata.generation)
            }
        }
    };
}

#[cfg(feature = "sample")]
#[doc(hidden)]
#[macro_export]
macro_rules! sampled {
    ($name:ident, $definition:ident, $validator:path) => {
        impl $crate::sample::Sampled for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn sampler() -> &'static $crate::sample::Sampler {
                static SAMPLER: ::std::sync::OnceLock<$crate::sample::Sampler> = ::std::sync::OnceLock::new();
                SAMPLER.get_or_init(|| $crate::support::sampler_of(&$validator, &$definition))
            }
        }

        impl $name {
            /// A valid object, which is the same for a seed on every machine.
            ///
            /// # Panics
            ///
            /// With the rules that are in the way, if none is found.
            #[track_caller]
            #[cfg_attr(debug_assertions, inline)]
            pub fn sample(seed: u64) -> Self {
                $crate::support::sampled(Self::sampler().sample(seed))
            }

            /// The smallest valid object, with readable values.
            ///
            /// # Panics
            ///
            /// With the rules that are in the way, if none is found.
            #[track_caller]
            #[cfg_attr(debug_assertions, inline)]
            pub fn example() -> Self {
                $crate::support::sampled(Self::sampler().example())
            }

            /// Another object that may replace this one.
            ///
            /// # Panics
            ///
            /// If the server would not take this one back as it is.
            #[must_use]
            #[track_caller]
            #[cfg_attr(debug_assertions, inline)]
            pub fn sample_update(&self, seed: u64) -> Self {
                let old = $crate::support::encode_resource(self).to_string();
                $crate::support::sampled(Self::sampler().update(&old, seed))
            }

            /// Makes objects of this kind as JSON, and so invalid ones too.
            #[cfg_attr(debug_assertions, inline)]
            pub fn sampler() -> &'static $crate::sample::Sampler {
                <Self as $crate::sample::Sampled>::sampler()
            }
        }
    };
}

#[cfg(not(feature = "sample"))]
#[doc(hidden)]
#[macro_export]
macro_rules! sampled {
    ($($unused:tt)*) => {};
}

#[cfg(feature = "proptest")]
#[doc(hidden)]
#[macro_export]
macro_rules! arbitrary {
    ($name:ident) => {
        impl $crate::support::proptest::arbitrary::Arbitrary for $name {
            type Parameters = ();
            type Strategy = $crate::sample::Objects<Self>;

            #[cfg_attr(debug_assertions, inline)]
            fn arbitrary_with((): ()) -> Self::Strategy {
                $crate::sample::objects()
            }
        }
    };
}

#[cfg(not(feature = "proptest"))]
#[doc(hidden)]
#[macro_export]
macro_rules! arbitrary {
    ($($unused:tt)*) => {};
}
