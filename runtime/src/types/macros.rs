//! The trait implementations of generated types. The optional ones follow this crate's features,
//! so generated code needs no `cfg` and no other dependency.
//!
//! In a dev build the functions that these macros write are `inline`, so that machine code is made only for the types that
//! a program uses. A release build would make a copy for each of its codegen units, so there they are not.

/// A struct below a kind: its name, its definition, its place in the schema, and its fields in the order of their keys.
#[doc(hidden)]
#[macro_export]
macro_rules! object {
    ($name:ident, $definition:ident, $place:literal $(, $mode:ident $field:ident = $key:literal)*) => {
        $crate::wire_object!($name $(, $mode $field = $key)*);
        $crate::blank_object!($name { $($mode $field),* });
        $crate::serde_by_wire!($name);
        $crate::json_schema!($name, $definition, $place);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! string_enum {
    ($name:ident, $definition:ident, $place:literal $(, $variant:ident = $text:literal)*) => {
        $crate::wire_enum!($name $(, $variant = $text)*);
        $crate::json_schema!($name, $definition, $place);

        impl $crate::support::Blank for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn blank() -> Self {
                Self::Unrecognized(::std::string::String::new())
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! wire_object {
    ($name:ident $(, $mode:ident $field:ident = $key:literal)*) => {
        impl $crate::support::Struct for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn show<'a>(&'a self, _to: &mut dyn $crate::support::Viewer<'a>) {
                $($crate::support::show::$mode(_to, $key, &self.$field);)*
            }

            #[cfg_attr(debug_assertions, inline)]
            fn offer(&mut self, to: &mut dyn $crate::support::Reader) {
                $crate::support::Reader::fill(to, &[$($key),*], &mut [$($crate::support::slot::$mode(&mut self.$field)),*]);
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! wire_enum {
    ($name:ident $(, $variant:ident = $text:literal)*) => {
        impl $name {
            /// As written in JSON.
            #[cfg_attr(debug_assertions, inline)]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Unrecognized(text) => text,
                }
            }
        }

        impl ::std::convert::From<&str> for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn from(text: &str) -> Self {
                match text {
                    $($text => Self::$variant,)*
                    other => Self::Unrecognized(::std::borrow::ToOwned::to_owned(other)),
                }
            }
        }

        /// Unlike `From<&str>`, it refuses a value that the CRD does not list.
        impl ::std::str::FromStr for $name {
            type Err = $crate::UnlistedValue;

            #[cfg_attr(debug_assertions, inline)]
            fn from_str(text: &str) -> ::std::result::Result<Self, $crate::UnlistedValue> {
                $crate::support::ensure_listed(text, &[$($text),*])?;
                ::std::result::Result::Ok(::std::convert::From::from(text))
            }
        }

        impl ::std::fmt::Display for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl $crate::support::Wire for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn view(&self) -> $crate::support::View<'_> {
                $crate::support::View::Text(self.as_str())
            }

            #[cfg_attr(debug_assertions, inline)]
            fn place(&mut self) -> $crate::support::Receiver<'_> {
                $crate::support::Receiver::Enum(self)
            }
        }

        $crate::serde_by_wire!($name);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! serde_by_wire {
    ($name:ident) => {
        $crate::serde_by_wire!($name, $crate::support::serialize_part, $crate::support::deserialize_part);
    };
    ($name:ident, $encode:expr, $decode:expr) => {
        impl $crate::support::serde::Serialize for $name {
            fn serialize<S: $crate::support::serde::Serializer>(
                &self,
                to: S,
            ) -> ::std::result::Result<S::Ok, S::Error> {
                $encode(self, to)
            }
        }

        impl<'de> $crate::support::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::support::serde::Deserializer<'de>>(
                from: D,
            ) -> ::std::result::Result<Self, D::Error> {
                $decode(from)
            }
        }
    };
}

/// For a struct that has a field with no `Hash`. Equal structs give equal JSON.
#[doc(hidden)]
#[macro_export]
macro_rules! hash_by_wire {
    ($name:ident) => {
        impl ::std::hash::Hash for $name {
            fn hash<H: ::std::hash::Hasher>(&self, state: &mut H) {
                ::std::hash::Hash::hash(&$crate::support::Wire::view(self).to_json(), state);
            }
        }
    };
}

/// A kind: its name, its definition, its validator, its scope, and its fields.
#[doc(hidden)]
#[macro_export]
macro_rules! resource {
    ($name:ident, $definition:ident, $validator:path, $scope:ident $(, $mode:ident $field:ident = $key:literal)*) => {
        $crate::wire_object!($name $(, $mode $field = $key)*);
        $crate::blank_object!($name { rest unfit $(, $mode $field)* });
        $crate::serde_by_wire!($name, $crate::support::serialize_kind, $crate::support::deserialize_kind);
        $crate::json_schema!($name, $definition, "");
        $crate::custom_resource_ext!($name, $definition);
        $crate::sampled!($name, $definition, $validator);
        $crate::arbitrary!($name);

        impl $name {
            /// Gives kube-apiserver's verdict on creating this object.
            #[cfg_attr(debug_assertions, inline)]
            pub fn validate(&self) -> ::std::result::Result<(), $crate::Invalid> {
                $crate::support::validate(self)
            }

            /// Gives the verdict on replacing `old` with this object: immutability, transition rules and ratcheting.
            #[cfg_attr(debug_assertions, inline)]
            pub fn validate_update(&self, old: &Self) -> ::std::result::Result<(), $crate::Invalid> {
                $crate::support::validate_update(self, old)
            }

            /// Gives the verdict on writing this object's status, through the subresource, over that of `old`.
            #[cfg_attr(debug_assertions, inline)]
            pub fn validate_status_update(&self, old: &Self) -> ::std::result::Result<(), $crate::Invalid> {
                $crate::support::validate_status_update(self, old)
            }

            /// This object with the schema's defaults filled in, as the server would return it.
            #[must_use]
            #[cfg_attr(debug_assertions, inline)]
            pub fn defaulted(&self) -> Self {
                $crate::support::defaulted(self)
            }

            /// The schema's default for the field at a path such as `spec.ports[*].protocol`.
            pub fn default_at<T: $crate::support::serde::de::DeserializeOwned>(
                path: &str,
            ) -> ::std::result::Result<T, $crate::DefaultError> {
                $crate::support::default_at(&$validator, &$definition, path)
            }

            /// The CRD with all its versions, and without extensions, so that a cluster accepts it.
            #[cfg_attr(debug_assertions, inline)]
            pub fn crd() -> $crate::support::CustomResourceDefinition {
                $definition.crd()
            }
        }

        $crate::kinded!($name, $definition, $validator, $crate::support::k8s_openapi::$scope);
    };
}

/// What a kind and its twin both are.
#[doc(hidden)]
#[macro_export]
macro_rules! kinded {
    ($name:ident, $definition:ident, $validator:path, $scope:ty) => {
        impl $crate::support::Kinded for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn definition(&self) -> &'static $crate::support::Definition {
                &$definition
            }

            #[cfg_attr(debug_assertions, inline)]
            fn validator(&self) -> &'static $crate::Validator {
                &$validator
            }

            #[cfg_attr(debug_assertions, inline)]
            fn object_meta(&self) -> &$crate::ObjectMeta {
                &self.metadata
            }

            #[cfg_attr(debug_assertions, inline)]
            fn unfit(&self) -> &$crate::Unfit {
                &self.unfit
            }

            #[cfg_attr(debug_assertions, inline)]
            fn unfit_mut(&mut self) -> &mut $crate::Unfit {
                &mut self.unfit
            }
        }

        // These two give it `kube::Resource`.
        impl $crate::support::k8s_openapi::Resource for $name {
            const API_VERSION: &'static str = $definition.api_version;
            const GROUP: &'static str = $definition.group;
            const KIND: &'static str = $definition.kind;
            const VERSION: &'static str = $definition.version;
            const URL_PATH_SEGMENT: &'static str = $definition.plural;
            type Scope = $scope;
        }

        $crate::has_metadata!($name);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! has_metadata {
    ($name:ident) => {
        impl $crate::support::k8s_openapi::Metadata for $name {
            type Ty = $crate::ObjectMeta;

            #[cfg_attr(debug_assertions, inline)]
            fn metadata(&self) -> &$crate::ObjectMeta {
                &self.metadata
            }

            #[cfg_attr(debug_assertions, inline)]
            fn metadata_mut(&mut self) -> &mut $crate::ObjectMeta {
                &mut self.metadata
            }
        }
    };
}

/// The enum of all kinds.
#[doc(hidden)]
#[macro_export]
macro_rules! any_resource {
    ($name:ident $(, $(#[$gate:meta])* $variant:ident($kind:ty))*) => {
        $crate::serde_by_wire!($name, |resource: &Self, to| $crate::support::serialize_kind(resource.inner(), to), Self::decode);

        #[allow(dead_code)]
        impl $name {
            /// Gives kube-apiserver's verdict on creating this object.
            #[cfg_attr(debug_assertions, inline)]
            pub fn validate(&self) -> ::std::result::Result<(), $crate::Invalid> {
                $crate::support::validate(self.inner())
            }

            /// Such as `messaging.example.com/v1`.
            #[cfg_attr(debug_assertions, inline)]
            pub fn api_version(&self) -> &'static str {
                self.inner().definition().api_version
            }

            /// Such as `Topic`.
            #[cfg_attr(debug_assertions, inline)]
            pub fn kind(&self) -> &'static str {
                self.inner().definition().kind
            }

            /// Name, namespace, labels and the rest.
            #[cfg_attr(debug_assertions, inline)]
            pub fn metadata(&self) -> &$crate::ObjectMeta {
                match *self {
                    $($(#[$gate])* Self::$variant(ref resource) => &resource.metadata,)*
                }
            }

            /// The same, to change.
            #[cfg_attr(debug_assertions, inline)]
            pub fn metadata_mut(&mut self) -> &mut $crate::ObjectMeta {
                match *self {
                    $($(#[$gate])* Self::$variant(ref mut resource) => &mut resource.metadata,)*
                }
            }

            #[cfg_attr(debug_assertions, inline)]
            fn inner(&self) -> &dyn $crate::support::Kinded {
                match *self {
                    $($(#[$gate])* Self::$variant(ref resource) => &**resource,)*
                }
            }

            fn decode<'de, D: $crate::support::serde::Deserializer<'de>>(
                from: D,
            ) -> ::std::result::Result<Self, D::Error> {
                use $crate::support::k8s_openapi::Resource;
                $crate::support::deserialize_any(from, const { &[$($(#[$gate])* (
                    <$kind>::API_VERSION,
                    <$kind>::KIND,
                    |json| $crate::support::decode_boxed(json).map(Self::$variant),
                )),*] })
            }
        }

        impl $crate::Validate for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn validate(&self) -> ::std::result::Result<(), $crate::Invalid> {
                $crate::support::validate(self.inner())
            }

            #[cfg_attr(debug_assertions, inline)]
            fn validate_update(&self, old: &Self) -> ::std::result::Result<(), $crate::Invalid> {
                $crate::support::validate_update(self.inner(), old.inner())
            }

            #[cfg_attr(debug_assertions, inline)]
            fn validate_status_update(&self, old: &Self) -> ::std::result::Result<(), $crate::Invalid> {
                $crate::support::validate_status_update(self.inner(), old.inner())
            }
        }

        $($(#[$gate])* impl ::std::convert::From<$kind> for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn from(resource: $kind) -> Self {
                Self::$variant(::std::boxed::Box::new(resource))
            }
        })*
    };
}

#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! json_schema {
    ($name:ident, $definition:ident, $place:literal) => {
        impl $crate::support::schemars::JsonSchema for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(::std::stringify!($name))
            }

            #[cfg_attr(debug_assertions, inline)]
            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(::std::any::type_name::<Self>())
            }

            #[cfg_attr(debug_assertions, inline)]
            fn json_schema(_: &mut $crate::support::schemars::SchemaGenerator) -> $crate::support::schemars::Schema {
                $definition.schema($place)
            }
        }
    };
}

#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! json_schema {
    ($($unused:tt)*) => {};
}

#[cfg(feature = "kube")]
#[doc(hidden)]
#[macro_export]
macro_rules! custom_resource_ext {
    ($name:ident, $definition:ident) => {
        impl $crate::support::kube_core::CustomResourceExt for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn crd() -> $crate::support::CustomResourceDefinition {
                $definition.crd()
            }

            #[cfg_attr(debug_assertions, inline)]
            fn crd_name() -> &'static str {
                $definition.name
            }

            #[cfg_attr(debug_assertions, inline)]
            fn api_resource() -> $crate::support::kube_core::ApiResource {
                $crate::support::kube_core::ApiResource::erase::<Self>(&())
            }

            #[cfg_attr(debug_assertions, inline)]
            fn shortnames() -> &'static [&'static str] {
                $definition.short_names
            }
        }
    };
}

#[cfg(not(feature = "kube"))]
#[doc(hidden)]
#[macro_export]
macro_rules! custom_resource_ext {
    ($($unused:tt)*) => {};
}
