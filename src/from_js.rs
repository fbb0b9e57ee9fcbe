//! Reads the protocol's types from the shell's parsed JSON.
//!
//! Serde is handed each field and variant by its position, and is never asked to word an error. That
//! leaves most of its derived code unused, which is a tenth of what a first visit would fetch.

use std::fmt;

use js_sys::{Array, Object, Reflect};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor,
    value::MapDeserializer,
};
use wasm_bindgen::{JsCast, JsValue};

/// Any larger number may have been rounded on the way.
const LARGEST_EXACT: f64 = js_sys::Number::MAX_SAFE_INTEGER;

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    T::deserialize(Value(value)).ok()
}

#[derive(Debug)]
struct Mismatch;

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("not the type that was expected")
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

type Read<T> = Result<T, Mismatch>;
type Names = &'static [&'static str];

struct Value(JsValue);

impl Value {
    fn whole_number(self) -> Read<i64> {
        let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() <= LARGEST_EXACT;
        self.0.as_f64().filter(is_exact).map(|number| number as i64).ok_or(Mismatch)
    }

    fn items(self) -> Read<Items> {
        let array = self.0.dyn_into::<Array>().map_err(|_| Mismatch)?;
        Ok(Items(Vec::from_iter(array.iter()).into_iter()))
    }

    fn fields(self, names: Names) -> Read<Items> {
        let field = |name: &&str| Reflect::get(&self.0, &(*name).into()).map_err(|_| Mismatch);
        Ok(Items(names.iter().map(field).collect::<Read<Vec<_>>>()?.into_iter()))
    }

    fn entries(self) -> Read<Vec<(Self, Self)>> {
        let pair = |entry: JsValue| {
            let entry = entry.unchecked_into::<Array>();
            (Self(entry.get(0)), Self(entry.get(1)))
        };
        Ok(Object::entries(self.0.dyn_ref().ok_or(Mismatch)?).iter().map(pair).collect())
    }

    /// One that holds nothing is its name, and any other is `{name: contents}`.
    fn variant(self, names: Names) -> Read<Variant> {
        let (name, contents) = match self.0.is_string() {
            true => (self, Self(JsValue::NULL)),
            false => self.entries()?.pop().ok_or(Mismatch)?,
        };
        let name = name.0.as_string().ok_or(Mismatch)?;
        Ok(Variant(names.iter().position(|it| *it == name).ok_or(Mismatch)?, contents))
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.visit_i64(self.whole_number()?)
        })*
    };
}

impl<'de> Deserializer<'de> for Value {
    type Error = Mismatch;

    /// The protocol has no type that needs this, such as an untagged enum.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Read<V::Value> {
        Err(Mismatch)
    }

    serde::forward_to_deserialize_any!(bytes byte_buf identifier);

    whole_numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.0.as_bool().ok_or(Mismatch)?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.0.as_f64().ok_or(Mismatch)?)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_string(visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_string(self.0.as_string().ok_or(Mismatch)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if self.0.is_null_or_undefined() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V>(self, _: &str, _: usize, visitor: V) -> Read<V::Value>
    where
        V: Visitor<'de>,
    {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_map(MapDeserializer::new(self.entries()?.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, names: Names, it: V) -> Read<V::Value> {
        it.visit_seq(self.fields(names)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, names: Names, it: V) -> Read<V::Value> {
        it.visit_enum(self.variant(names)?)
    }
}

impl IntoDeserializer<'_, Mismatch> for Value {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Items(std::vec::IntoIter<JsValue>);

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.0.next().map(|item| seed.deserialize(Value(item))).transpose()
    }
}

/// Its position, and its contents.
struct Variant(usize, Value);

impl<'de> de::EnumAccess<'de> for Variant {
    type Error = Mismatch;
    type Variant = Value;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Value)> {
        Ok((seed.deserialize((self.0 as u64).into_deserializer())?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Value {
    type Error = Mismatch;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: Names, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(self.fields(names)?)
    }
}
