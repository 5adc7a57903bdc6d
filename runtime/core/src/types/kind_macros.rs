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

/// `new`, and whatever else needs the type of `spec`, if the kind has one.
#[doc(hidden)]
#[macro_export]
macro_rules! with_spec {
    ($name:ident) => {
        impl $name {
            /// An object that has only a name.
            pub fn new(name: impl ::std::convert::Into<::std::string::String>) -> Self {
                Self { metadata: $crate::support::named(name.into()), ..::std::default::Default::default() }
            }
        }
    };
    ($name:ident, $presence:ident, $spec:ty) => {
        impl $name {
            /// An object that has only a name and a spec.
            pub fn new(name: impl ::std::convert::Into<::std::string::String>, spec: $spec) -> Self {
                Self {
                    metadata: $crate::support::named(name.into()),
                    spec: ::std::convert::From::from(spec),
                    ..::std::default::Default::default()
                }
            }

            /// Replaces the spec whole. Unlike an assignment, it also drops what `unfit` keeps of the stored one.
            pub fn set_spec(&mut self, spec: $spec) {
                self.spec = ::std::convert::From::from(spec);
                self.unfit.remove("spec");
            }
        }

        $crate::has_spec!($name, $presence, $spec);
    };
}

#[cfg(feature = "kube")]
#[doc(hidden)]
#[macro_export]
macro_rules! has_spec {
    ($name:ident, required, $spec:ty) => {
        impl $crate::support::kube_core::object::HasSpec for $name {
            type Spec = $spec;

            fn spec(&self) -> &$spec {
                &self.spec
            }

            fn spec_mut(&mut self) -> &mut $spec {
                &mut self.spec
            }
        }
    };
    ($name:ident, optional, $spec:ty) => {
        /// An absent spec reads as an empty one, as it does in Go.
        impl $crate::support::kube_core::object::HasSpec for $name {
            type Spec = $spec;

            fn spec(&self) -> &$spec {
                static EMPTY: ::std::sync::OnceLock<$spec> = ::std::sync::OnceLock::new();
                match &self.spec {
                    ::std::option::Option::Some(spec) => spec,
                    ::std::option::Option::None => EMPTY.get_or_init(::std::default::Default::default),
                }
            }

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

            fn status(&self) -> ::std::option::Option<&$status> {
                self.status.as_ref()
            }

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
            fn condition(&self, type_: &str) -> ::std::option::Option<$crate::Condition> {
                $crate::support::conditions::find(&self.status, type_)
            }

            fn set_condition(&mut self, condition: $crate::Condition) -> bool {
                let condition = $crate::Conditions::next_condition(self, condition);
                $crate::support::conditions::set(&mut self.status, &condition)
            }

            fn remove_condition(&mut self, type_: &str) -> bool {
                $crate::support::conditions::remove(&mut self.status, type_)
            }

            fn generation_to_observe(&self) -> ::std::option::Option<i64> {
                self.metadata.generation
            }
        }
    };
}
