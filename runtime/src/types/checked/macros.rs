//! The trait implementations of checked views. Each field comes with the method of `Stored` that reads it.

#[doc(hidden)]
#[macro_export]
macro_rules! checked_object {
    ($name:ident $(, $field:ident = $read:ident($($path:expr)?))*) => {
        impl $crate::support::checked::Checked for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn check(stored: &$crate::support::checked::Stored<'_>) -> ::std::result::Result<Self, $crate::Cause> {
                stored.ensure_object()?;
                ::std::result::Result::Ok(Self { $($field: stored.$read($(&$path)?)?),* })
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! checked_enum {
    ($name:ident $(, $variant:ident = $text:literal)*) => {
        impl $name {
            /// As written in JSON.
            #[cfg_attr(debug_assertions, inline)]
            pub fn as_str(&self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl ::std::fmt::Display for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl $crate::support::checked::Checked for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn check(stored: &$crate::support::checked::Stored<'_>) -> ::std::result::Result<Self, $crate::Cause> {
                ::std::result::Result::Ok([$(Self::$variant),*][stored.position_in(&[$($text),*])?])
            }
        }
    };
}

/// Each variant comes with its sign and its fields. The one field of a tuple variant is called `0`.
#[doc(hidden)]
#[macro_export]
macro_rules! checked_choice {
    ($name:ident $(, $sign:ident($shown:expr) => $variant:ident { $($field:tt = $read:ident($($path:expr)?)),* })*) => {
        impl $crate::support::checked::Choice for $name {
            const SIGNS: &'static [$crate::support::checked::Sign] =
                &[$($crate::support::checked::Sign::$sign(&$shown)),*];

            #[allow(clippy::init_numbered_fields)]
            #[cfg_attr(debug_assertions, inline)]
            fn variant(
                position: usize,
                object: &$crate::support::checked::Stored<'_>,
            ) -> ::std::result::Result<Self, $crate::Cause> {
                let readers: &[fn(&$crate::support::checked::Stored<'_>) -> ::std::result::Result<Self, $crate::Cause>] =
                    &[$(|object| ::std::result::Result::Ok(Self::$variant { $($field: object.$read($(&$path)?)?),* })),*];
                readers[position](object)
            }
        }

        impl $crate::support::checked::Checked for $name {
            #[cfg_attr(debug_assertions, inline)]
            fn check(stored: &$crate::support::checked::Stored<'_>) -> ::std::result::Result<Self, $crate::Cause> {
                stored.choice()
            }
        }
    };
}

/// A kind, its view, and the view of its status if it has one.
#[doc(hidden)]
#[macro_export]
macro_rules! checked_resource {
    ($kind:ty, $view:ident $(, $status:ty)?) => {
        impl $kind {
            /// This object with its defaults filled in, and each field in the type that the schema describes.
            ///
            /// It fails only where a stored value cannot be had in that type. It does not validate.
            #[cfg_attr(debug_assertions, inline)]
            pub fn checked(&self) -> ::std::result::Result<$view, $crate::FieldError> {
                $crate::support::checked::check_kind(self)
            }

            $(
                /// The same for the status, which [`checked`](Self::checked) leaves out.
                #[cfg_attr(debug_assertions, inline)]
                pub fn checked_status(&self) -> ::std::result::Result<$status, $crate::FieldError> {
                    $crate::support::checked::check_status(self)
                }
            )?
        }

        impl $crate::k8s_openapi::Resource for $view {
            const API_VERSION: &'static str = <$kind as $crate::k8s_openapi::Resource>::API_VERSION;
            const GROUP: &'static str = <$kind as $crate::k8s_openapi::Resource>::GROUP;
            const KIND: &'static str = <$kind as $crate::k8s_openapi::Resource>::KIND;
            const VERSION: &'static str = <$kind as $crate::k8s_openapi::Resource>::VERSION;
            const URL_PATH_SEGMENT: &'static str = <$kind as $crate::k8s_openapi::Resource>::URL_PATH_SEGMENT;
            type Scope = <$kind as $crate::k8s_openapi::Resource>::Scope;
        }

        $crate::has_metadata!($view);
    };
}
