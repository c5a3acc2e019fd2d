//! Lets serde fill a struct through the methods of [`Node`], so that each mistake keeps its place.

use std::cell::Cell;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IgnoredAny, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer};

use crate::diagnostic::Diagnostic;
use crate::names;
use crate::node::{Node, Value};

impl Node {
    /// Decodes this node as a `T`.
    ///
    /// A field of type [`Node`] is kept undecoded, with its place, for checks that need more context.
    /// Mark structs `#[serde(deny_unknown_fields)]`, and avoid `flatten` and `untagged`, which lose
    /// the places.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        T::deserialize(self).map_err(|mistake| self.locate(mistake))
    }
}

thread_local! {
    /// The node that serde last skipped. Serde's data model cannot carry a `Node`, so it is passed here.
    static SKIPPED: Cell<Option<Node>> = const { Cell::new(None) };
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Node, D::Error> {
        SKIPPED.set(None);
        IgnoredAny::deserialize(deserializer)?;
        SKIPPED.take().ok_or_else(|| de::Error::custom("only `Node::decode` can give a node"))
    }
}

impl de::Error for Diagnostic {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Diagnostic::new(message.to_string())
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Diagnostic::unknown("name", name, known.iter().copied())
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Diagnostic::unknown("key", key, known.iter().copied())
    }

    fn missing_field(key: &'static str) -> Self {
        names::missing(key)
    }
}

impl IntoDeserializer<'_, Diagnostic> for &Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Methods that make sure of the node's kind first, since that gives plainer messages than serde's.
macro_rules! checked {
    ($($method:ident($($unused:ty),*) => $check:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Decoded<'de, V> {
            $check(self)?;
            self.deserialize_any(visitor)
        }
    )*};
}

/// Methods that take a whole number, however it is written, within the range of its type.
macro_rules! integers {
    ($($method:ident($least:expr, $most:expr);)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Decoded<'de, V> {
            let number = self.integer_in($least.into()..=$most.into())?;
            visitor.visit_i64(number).map_err(|mistake| self.locate(mistake))
        }
    )*};
}

type Decoded<'de, V> = Result<<V as Visitor<'de>>::Value, Diagnostic>;

impl<'de> Deserializer<'de> for &Node {
    type Error = Diagnostic;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<'de, V> {
        match self.value() {
            Value::Boolean(value) => visitor.visit_bool(*value),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Value::Table(entries) => {
                MapDeserializer::new(entries.iter().map(|(key, value)| (key, value)))
                    .deserialize_any(visitor)
            }
        }
        .map_err(|mistake| self.locate(mistake))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Decoded<'de, V> {
        visitor.visit_some(self).map_err(|mistake| self.locate(mistake))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<'de, V> {
        SKIPPED.set(Some(self.clone()));
        visitor.visit_unit()
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Decoded<'de, V> {
        match self.as_table() {
            None => {
                let index = self.one_of("name", variants.iter().copied())?;
                visitor.visit_enum(variants[index].into_deserializer())
            }
            Some([(key, value)]) => visitor.visit_enum(MapAccessDeserializer::new(
                MapDeserializer::new(std::iter::once((key, value))),
            )),
            Some(entries) => {
                Err(self.error(format!("expected exactly one key, found {}", entries.len())))
            }
        }
        .map_err(|mistake| self.locate(mistake))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Decoded<'de, V> {
        match self.as_str().and_then(|text| text.trim().parse().ok()) {
            Some(number) => visitor.visit_f64(number).map_err(|mistake| self.locate(mistake)),
            None => self.deserialize_any(visitor),
        }
    }

    integers! {
        deserialize_i8(i8::MIN, i8::MAX);
        deserialize_i16(i16::MIN, i16::MAX);
        deserialize_i32(i32::MIN, i32::MAX);
        deserialize_i64(i64::MIN, i64::MAX);
        deserialize_u8(0, u8::MAX);
        deserialize_u16(0, u16::MAX);
        deserialize_u32(0, u32::MAX);
        deserialize_u64(0, i64::MAX);
    }

    checked! {
        deserialize_bool() => Node::boolean;
        deserialize_str() => Node::text;
        deserialize_string() => Node::text;
        deserialize_seq() => Node::list;
        deserialize_tuple(usize) => Node::list;
        deserialize_map() => Node::entries;
        deserialize_struct(&'static str, &'static [&'static str]) => Node::entries;
    }

    serde::forward_to_deserialize_any! {
        i128 u128 f32 char bytes byte_buf unit unit_struct newtype_struct tuple_struct identifier
    }
}
