//! A serializer that writes nothing, and widens a shape until it holds the value.

use super::shape::{Form, Kind, Link, Shape, plain_kind, within_width};
use crate::save::fault::Fault;
use crate::save::limits::{MAX_DEPTH, too_deep};
use alloc::vec;
use alloc::vec::Vec;
use core::any::type_name;
use serde::ser::{self, Serialize};

type Outcome<T = ()> = Result<T, Fault>;

/// A shape that is being learnt.
pub(super) struct Draft {
    pub(super) shape: Shape<'static>,
    /// Each Rust type's node, so that names are written once and a recursive type's shape ends. Any
    /// node can hold any value, so two types of one name cost only space.
    types: Vec<(&'static str, u32)>,
    /// Whether the bytes of a value that was written before would now be other bytes.
    pub(super) layout_changed: bool,
}

impl Draft {
    pub(super) fn new() -> Self {
        Self { shape: Shape::new(), types: Vec::new(), layout_changed: false }
    }

    pub(super) fn learner(&mut self) -> Learner<'_> {
        if self.shape.root.is_unused() {
            self.shape.root.node = self.node(None);
        }
        Learner { node: self.shape.root.node as usize, levels: MAX_DEPTH, draft: self }
    }

    /// The node of a type, or a new one for what has no type of its own.
    fn node(&mut self, of_type: Option<&'static str>) -> u32 {
        if let Some(&(_, node)) = self.types.iter().find(|(name, _)| Some(*name) == of_type) {
            return node;
        }
        let node = self.shape.nodes.len() as u32;
        self.shape.nodes.push(Vec::new());
        self.types.extend(of_type.map(|name| (name, node)));
        node
    }
}

pub(crate) struct Learner<'a> {
    draft: &'a mut Draft,
    node: usize,
    levels: usize,
}

impl<'a> Learner<'a> {
    /// The number of the value's form, which is added if it is new.
    fn form(&mut self, kind: Kind, name: &'static str, len: usize) -> Outcome<usize> {
        let forms = &mut self.draft.shape.nodes[self.node];
        if let Some(number) = forms.iter().position(|form| form.holds(kind, name, len)) {
            return Ok(number);
        }
        self.draft.layout_changed |= plain_kind(forms) != Kind::Tagged;
        forms.push(Form::new(kind, name, vec![Link::UNUSED; kind.links().unwrap_or(len)]));
        within_width(forms.len()).map(|count| count - 1)
    }

    fn leaf(mut self, kind: Kind, name: &'static str) -> Outcome {
        self.form(kind, name, 0).map(drop)
    }

    fn open(mut self, kind: Kind, name: &'static str, len: usize) -> Outcome<Parts<'a>> {
        let (known, form) = (self.draft.shape.nodes[self.node].len(), self.form(kind, name, len)?);
        self.levels = self.levels.checked_sub(1).ok_or_else(too_deep)?;
        Ok(Parts { at: self, form, is_new: form == known, count: 0, variant: None })
    }

    /// An empty tuple would take no bytes, so it is an empty list.
    fn tuple(self, len: usize) -> Outcome<Parts<'a>> {
        self.open(if len == 0 { Kind::List } else { Kind::Tuple }, "", len)
    }

    /// The fields of a variant, which `open` begins.
    fn variant(
        self,
        name: &'static str,
        open: impl FnOnce(Self) -> Outcome<Parts<'a>>,
    ) -> Outcome<Parts<'a>> {
        let mut variant = self.open(Kind::Variant, name, 0)?;
        let node = variant.part(0, None)?.node;
        Ok(Parts { variant: Some(name), ..open(Self { node, ..variant.at })? })
    }
}

/// A form whose parts are being learnt. They may reach the same form again, so it is held by number.
pub(crate) struct Parts<'a> {
    at: Learner<'a>,
    form: usize,
    /// Whether this value is the first of its form.
    is_new: bool,
    count: usize,
    /// The variant whose fields these are.
    variant: Option<&'static str>,
}

impl Parts<'_> {
    fn form(&mut self) -> &mut Form<'static> {
        &mut self.at.draft.shape.nodes[self.at.node][self.form]
    }

    fn part(&mut self, number: usize, of_type: Option<&'static str>) -> Outcome<Learner<'_>> {
        if self.form().links.get(number).ok_or_else(wrong_length)?.is_unused() {
            self.form().links[number].node = self.at.draft.node(of_type);
        }
        let node = self.form().links[number].node as usize;
        Ok(Learner { draft: self.at.draft, node, levels: self.at.levels })
    }

    fn learn<T: Serialize + ?Sized>(&mut self, number: usize, value: &T) -> Outcome {
        value.serialize(self.part(number, Some(type_name::<T>()))?)
    }

    fn next(&mut self) -> usize {
        self.count += 1;
        self.count - 1
    }

    fn make_sparse(&mut self) {
        self.at.draft.layout_changed |= self.form().kind == Kind::Struct;
        self.form().kind = Kind::Sparse;
    }

    /// The number of a field, which is added if it is new.
    fn field(&mut self, name: &'static str) -> Outcome<usize> {
        let (expected, links) = (self.next(), &mut self.form().links);
        let known = links.iter().position(|link| link.name == name);
        let number = known.unwrap_or(links.len());
        if known.is_none() {
            links.push(Link { name, ..Link::UNUSED });
            within_width(links.len())?;
        }
        if number != expected || known.is_none() && !self.is_new {
            self.make_sparse();
        }
        Ok(number)
    }

    fn placed(&self, outcome: Outcome, field: Option<&str>) -> Outcome {
        let places = [("field", field), ("variant", self.variant)];
        let within = |fault: Fault, (noun, name)| match name {
            Some(name) => fault.within_part(noun, name),
            None => fault,
        };
        outcome.map_err(|fault| places.into_iter().fold(fault, within))
    }

    fn finish(mut self) -> Outcome {
        let (kind, len) = (self.form().kind, self.form().links.len());
        match kind {
            Kind::Tuple if self.count != len => return Err(wrong_length()),
            Kind::Struct if self.count != len || len == 0 => self.make_sparse(),
            _ => {}
        }
        Ok(())
    }
}

fn wrong_length() -> Fault {
    Fault::new("a tuple's `Serialize` gives another number of items than it announces")
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $kind:ident,)*) => {$(
        fn $method(self, _: $type) -> Outcome {
            self.leaf(Kind::$kind, "")
        }
    )*};
}

impl<'a> ser::Serializer for Learner<'a> {
    type Ok = ();
    type Error = Fault;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    scalars! {
        serialize_bool(bool) => Bool, serialize_char(char) => Char, serialize_str(&str) => Text,
        serialize_u8(u8) => U8, serialize_u16(u16) => U16, serialize_u32(u32) => U32,
        serialize_u64(u64) => U64, serialize_u128(u128) => U128,
        serialize_i8(i8) => I8, serialize_i16(i16) => I16, serialize_i32(i32) => I32,
        serialize_i64(i64) => I64, serialize_i128(i128) => I128,
        serialize_f32(f32) => F32, serialize_f64(f64) => F64,
        serialize_unit_struct(&'static str) => Unit,
    }

    fn serialize_bytes(mut self, _: &[u8]) -> Outcome {
        let form = self.form(Kind::Bytes, "", 0)?;
        Parts { at: self, form, is_new: false, count: 0, variant: None }
            .part(0, None)?
            .leaf(Kind::U8, "")
    }

    fn serialize_unit(self) -> Outcome {
        self.leaf(Kind::Unit, "")
    }

    fn serialize_none(self) -> Outcome {
        self.leaf(Kind::None, "")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.open(Kind::Some, "", 0)?.learn(0, value)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &'static str) -> Outcome {
        self.leaf(Kind::UnitVariant, name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: &str, _: u32, name: &'static str, value: &T) -> Outcome
    where
        T: Serialize + ?Sized,
    {
        let learnt = self.open(Kind::Variant, name, 0)?.learn(0, value);
        learnt.map_err(|fault| fault.within_part("variant", name))
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Parts<'a>> {
        self.open(Kind::List, "", 0)
    }

    fn serialize_tuple(self, len: usize) -> Outcome<Parts<'a>> {
        self.tuple(len)
    }

    fn serialize_tuple_struct(self, _: &str, len: usize) -> Outcome<Parts<'a>> {
        self.tuple(len)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        len: usize,
    ) -> Outcome<Parts<'a>> {
        self.variant(name, |contents| contents.tuple(len))
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Parts<'a>> {
        self.open(Kind::Map, "", 0)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Parts<'a>> {
        self.open(Kind::Struct, "", 0)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Outcome<Parts<'a>> {
        self.variant(name, |contents| contents.open(Kind::Struct, "", 0))
    }
}

macro_rules! parts {
    ($($kind:ident { $($methods:tt)* })*) => {$(
        impl ser::$kind for Parts<'_> {
            type Ok = ();
            type Error = Fault;

            $($methods)*

            fn end(self) -> Outcome {
                self.finish()
            }
        }
    )*};
}

macro_rules! by_position {
    ($method:ident) => {
        fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
            let number = self.next();
            let learnt = self.learn(number, value);
            self.placed(learnt, None)
        }
    };
}

macro_rules! by_name {
    () => {
        fn serialize_field<T>(&mut self, name: &'static str, value: &T) -> Outcome
        where
            T: Serialize + ?Sized,
        {
            let number = self.field(name)?;
            let learnt = self.learn(number, value);
            self.placed(learnt, Some(name))
        }

        /// The name is kept, so that a later reader does not take the field for a new one.
        fn skip_field(&mut self, name: &'static str) -> Outcome {
            self.make_sparse();
            self.field(name).map(drop)
        }
    };
}

parts! {
    SerializeSeq {
        fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
            self.learn(0, value)
        }
    }
    SerializeMap {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
            self.learn(0, key)
        }

        fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
            self.learn(1, value)
        }
    }
    SerializeTuple { by_position!(serialize_element); }
    SerializeTupleStruct { by_position!(serialize_field); }
    SerializeTupleVariant { by_position!(serialize_field); }
    SerializeStruct { by_name!(); }
    SerializeStructVariant { by_name!(); }
}
