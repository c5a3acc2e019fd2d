//! Macros that declare a part of a game's rules together with the code that reads it.

/// Declares structs for tables whose values are all whole numbers, each with its range.
#[macro_export]
macro_rules! numbers {
    ($($name:ident { $($key:ident: $range:expr),* })*) => {$(
        #[derive(Clone, Debug, serde::Serialize)]
        pub(crate) struct $name {
            $(pub(crate) $key: i32),*
        }

        impl $name {
            fn read(table: &$crate::Node) -> Result<$name, $crate::Diagnostic> {
                Ok($name { $($key: table.need_number(stringify!($key).trim_start_matches("r#"), $range)?),* })
            }
        }
    )*};
}

/// Declares a struct for rules that are each on or off. A field has the name of its key.
#[macro_export]
macro_rules! switches {
    ($(#[$doc:meta])* $name:ident { $($key:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, serde::Serialize)]
        pub(crate) struct $name {
            $(pub(crate) $key: bool,)*
        }

        impl $name {
            pub(crate) const KEYS: &[&str] = &[$(stringify!($key),)*];

            pub(crate) fn read(table: &$crate::Node) -> Result<$name, $crate::Diagnostic> {
                Ok($name { $($key: table.need(stringify!($key))?.boolean()?,)* })
            }

            /// The keys of the switches that are on.
            pub(crate) fn on(self) -> impl Iterator<Item = &'static str> {
                Self::KEYS.iter().zip([$(self.$key,)*]).filter_map(|(&key, on)| on.then_some(key))
            }
        }
    };
}

/// Declares enums whose cases users write by name. After an enum's name comes what errors call it,
/// and after each case comes the name that users write.
#[macro_export]
macro_rules! words {
    ($($(#[$doc:meta])* $name:ident $kind:literal { $($case:ident $id:literal),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        pub(crate) enum $name {
            $($case),*
        }

        impl $name {
            pub(crate) const ALL: &[$name] = &[$($name::$case),*];
            pub(crate) const IDS: &[&str] = &[$($id),*];

            pub(crate) fn id(self) -> &'static str {
                $name::IDS[self as usize]
            }

            pub(crate) fn read(node: &$crate::Node) -> Result<$name, $crate::Diagnostic> {
                Ok($name::ALL[node.one_of($kind, $name::IDS.iter().copied())?])
            }
        }
    )*};
}
