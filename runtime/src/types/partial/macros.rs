//! The methods and traits of twins.

/// The twin of a struct below a kind: its name, that struct's, and its fields.
#[doc(hidden)]
#[macro_export]
macro_rules! partial_object {
    ($name:ident, $full:ident $(, $mode:ident $field:ident = $key:literal)*) => {
        $crate::wire_object!($name $(, $mode $field = $key)*);
        $crate::blank_object!($name);
        $crate::serde_by_wire!($name);

        impl ::std::convert::From<$full> for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn from(full: $full) -> Self {
                $crate::support::twin_of_part(&full)
            }
        }

        /// Fails if a required field is not set.
        impl ::std::convert::TryFrom<$name> for $full {
            type Error = $crate::FieldError;

            #[cfg_attr(debug_assertions, inline)]
            fn try_from(twin: $name) -> ::std::result::Result<Self, $crate::FieldError> {
                $crate::support::part_of_twin(&twin)
            }
        }
    };
}

/// The twin of a kind: its name, the kind's, its definition, its validator, and its fields.
#[doc(hidden)]
#[macro_export]
macro_rules! partial_resource {
    (
        $name:ident, $full:ident, $definition:ident, $validator:path
        $(, $mode:ident $field:ident = $key:literal)*
    ) => {
        $crate::wire_object!($name $(, $mode $field = $key)*);
        $crate::blank_object!($name);
        $crate::serde_by_wire!($name, $crate::support::serialize_kind, $crate::support::deserialize_kind);

        impl $full {
            /// A twin that has only a name, for server-side apply.
            pub fn partial(name: impl ::std::convert::Into<::std::string::String>) -> $name {
                $name { metadata: $crate::support::named(name.into()), ..::std::default::Default::default() }
            }

            /// What `manager` has applied and still owns, to edit and apply again.
            ///
            /// `None` if that is not known: this object has no `managedFields`, or `manager` applied another version.
            #[cfg_attr(debug_assertions, inline)]
            pub fn extract(&self, manager: &str) -> ::std::option::Option<$name> {
                $crate::support::extract_twin(self, manager, "")
            }

            /// The same, for what was applied through the status subresource.
            #[cfg_attr(debug_assertions, inline)]
            pub fn extract_status(&self, manager: &str) -> ::std::option::Option<$name> {
                $crate::support::extract_twin(self, manager, "status")
            }

            /// Sets what `twin` sets, by the CRD's list and map types, as a manager's first forced apply would.
            ///
            /// Fails, and changes nothing, if the result would lack a required field.
            #[cfg_attr(debug_assertions, inline)]
            pub fn merge(&mut self, twin: &$name) -> ::std::result::Result<(), $crate::FieldError> {
                $crate::support::merge_twin(self, twin)
            }
        }

        impl $name {
            /// Gives kube-apiserver's verdict on applying this where no such object exists yet.
            #[cfg_attr(debug_assertions, inline)]
            pub fn validate(&self) -> ::std::result::Result<(), $crate::Invalid> {
                $crate::support::validate(self)
            }

            /// Sets the namespace.
            #[must_use]
            pub fn with_namespace(mut self, namespace: impl ::std::convert::Into<::std::string::String>) -> Self {
                self.metadata.namespace = ::std::option::Option::Some(namespace.into());
                self
            }

            /// Adds a label.
            #[must_use]
            pub fn with_label(
                mut self,
                key: impl ::std::convert::Into<::std::string::String>,
                value: impl ::std::convert::Into<::std::string::String>,
            ) -> Self {
                self.metadata.labels.get_or_insert_default().insert(key.into(), value.into());
                self
            }

            /// Adds an annotation.
            #[must_use]
            pub fn with_annotation(
                mut self,
                key: impl ::std::convert::Into<::std::string::String>,
                value: impl ::std::convert::Into<::std::string::String>,
            ) -> Self {
                self.metadata.annotations.get_or_insert_default().insert(key.into(), value.into());
                self
            }

            /// Adds a finalizer, unless it is there.
            #[must_use]
            pub fn with_finalizer(mut self, finalizer: impl ::std::convert::Into<::std::string::String>) -> Self {
                $crate::support::add_finalizer(&mut self.metadata, finalizer.into());
                self
            }

            /// Adds an owner, in place of any that has its `uid`.
            #[must_use]
            #[cfg_attr(debug_assertions, inline)]
            pub fn with_owner(
                mut self,
                owner: $crate::k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference,
            ) -> Self {
                $crate::support::add_owner(&mut self.metadata, owner);
                self
            }
        }

        /// Every field that the object would send is set, except `managedFields`.
        impl ::std::convert::From<$full> for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn from(full: $full) -> Self {
                $crate::support::twin_of_kind(&full)
            }
        }

        /// Fails if a required field is not set.
        impl ::std::convert::TryFrom<$name> for $full {
            type Error = $crate::FieldError;

            #[cfg_attr(debug_assertions, inline)]
            fn try_from(twin: $name) -> ::std::result::Result<Self, $crate::FieldError> {
                $crate::support::kind_of_twin(&twin)
            }
        }

        $crate::kinded!($name, $definition, $validator, <$full as $crate::k8s_openapi::Resource>::Scope);
    };
}
