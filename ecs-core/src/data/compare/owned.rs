//! How much memory a value owns, as far as its `Serialize` shows.
//!
//! A field comes to a serializer with its own type, so its size is known. An item of a collection comes
//! behind a reference, so its size is put together from its fields.

use crate::data::reflect::ValueError;
use core::any::type_name;
use serde::ser::{self, Serialize};

/// The bytes that a value has on the heap. If its `Serialize` fails, those that came before.
pub(super) fn owned_by<T: Serialize>(value: &T) -> usize {
    let mut heap = Heap(0);
    if core::mem::needs_drop::<T>() {
        drop(heap.part(value));
    }
    heap.0
}

/// The room that a value takes in whatever holds it.
#[derive(Clone, Copy)]
struct Room {
    size: usize,
    align: usize,
}

impl Room {
    const NONE: Self = Self { size: 0, align: 1 };
    const COLLECTION: Self = Self::of::<[usize; 3]>();

    const fn of<T>() -> Self {
        Self { size: size_of::<T>(), align: align_of::<T>() }
    }

    fn beside(self, other: Self) -> Self {
        Self { size: self.size + other.size, align: self.align.max(other.align) }
    }

    /// Room for either, as two variants of an enum need.
    fn or(self, other: Self) -> Self {
        Self { size: self.size.max(other.size), align: self.align.max(other.align) }
    }

    fn padded(self) -> usize {
        self.size.next_multiple_of(self.align)
    }
}

const TAG: Room = Room::of::<u8>();

/// How a collection keeps its items.
#[derive(Clone, Copy)]
enum Keeping {
    List,
    HashTable,
    BTree,
}

impl Keeping {
    fn of<I>() -> Self {
        let name = without_reference(type_name::<I>());
        if name.starts_with("std::collections::hash::") || name.starts_with("hashbrown::") {
            Self::HashTable
        } else if name.starts_with("alloc::collections::btree::") {
            Self::BTree
        } else {
            Self::List
        }
    }

    fn bytes(self, len: usize, item: usize) -> usize {
        match (self, len) {
            (Self::List, _) | (_, 0) => len * item,
            // A power of two of buckets, at most seven eighths full, each with a byte to control it.
            (Self::HashTable, _) => {
                (len * 8).div_ceil(7).next_power_of_two().max(4) * (item + 1) + 16
            }
            // A node has room for eleven items, and holds seven or so once there are several.
            (Self::BTree, ..=11) => 11 * item + 16,
            (Self::BTree, _) => len.div_ceil(7) * (11 * item + 32),
        }
    }
}

#[inline]
fn without_reference(type_name: &str) -> &str {
    type_name.strip_prefix('&').unwrap_or(type_name)
}

struct Heap(usize);

type Outcome<T = Room> = Result<T, ValueError>;

impl Heap {
    /// Counts what a part owns. `T` is the part's type, or a reference to it.
    fn part<T: Serialize + ?Sized>(&mut self, part: &T) -> Outcome {
        let name = type_name::<T>();
        let own_name = without_reference(name);
        let is_shared =
            ["alloc::sync::Arc<", "alloc::rc::Rc<"].iter().any(|it| own_name.starts_with(it));
        let mut room = if is_shared { Room::of::<usize>() } else { part.serialize(&mut *self)? };
        if let Some(content) = own_name.strip_prefix("alloc::boxed::Box<") {
            // A boxed string or slice has been counted as a collection.
            let is_counted =
                content == "str>" || content.starts_with('[') && !content.contains(';');
            self.0 += if is_counted { 0 } else { room.padded() };
            room = Room::of::<usize>();
        }
        if name.len() == own_name.len() {
            room = Room { size: size_of_val(part), align: align_of_val(part) };
        }
        Ok(room)
    }

    fn collection(&mut self, keeping: Keeping) -> Outcome<Collection<'_>> {
        Ok(Collection { heap: self, keeping, len: 0, item: Room::NONE, key: Room::NONE })
    }

    fn record(&mut self, room: Room) -> Outcome<Record<'_>> {
        Ok(Record { heap: self, room })
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, _: $type) -> Outcome {
            Ok(Room::of::<$type>())
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Heap {
    type Ok = Room;
    type Error = ValueError;
    type SerializeSeq = Collection<'a>;
    type SerializeMap = Collection<'a>;
    type SerializeTuple = Record<'a>;
    type SerializeTupleStruct = Record<'a>;
    type SerializeTupleVariant = Record<'a>;
    type SerializeStruct = Record<'a>;
    type SerializeStructVariant = Record<'a>;

    scalars!(
        serialize_bool: bool, serialize_char: char, serialize_f32: f32, serialize_f64: f64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64,
        serialize_i128: i128, serialize_u128: u128
    );

    fn serialize_str(self, text: &str) -> Outcome {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.0 += bytes.len();
        Ok(Room::COLLECTION)
    }

    fn serialize_none(self) -> Outcome {
        Ok(TAG)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, content: &T) -> Outcome {
        // What owns memory has a pointer, whose null stands for `None`.
        let tag = if core::mem::needs_drop::<T>() { Room::NONE } else { TAG };
        Ok(self.part(content)?.beside(tag))
    }

    fn serialize_unit(self) -> Outcome {
        Ok(Room::NONE)
    }

    fn serialize_unit_struct(self, _: &str) -> Outcome {
        Ok(Room::NONE)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, _: &str) -> Outcome {
        Ok(TAG)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, content: &T) -> Outcome {
        self.part(content)
    }

    fn serialize_newtype_variant<T>(self, _: &str, _: u32, _: &str, data: &T) -> Outcome
    where
        T: Serialize + ?Sized,
    {
        self.serialize_some(data)
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Collection<'a>> {
        self.collection(Keeping::List)
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Outcome {
        use ser::SerializeSeq;
        let mut seq = self.collection(Keeping::of::<I>())?;
        items.into_iter().try_for_each(|item| seq.serialize_element(&item))?;
        seq.end()
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Collection<'a>> {
        self.collection(Keeping::List)
    }

    fn collect_map<K: Serialize, V: Serialize, I>(self, entries: I) -> Outcome
    where
        I: IntoIterator<Item = (K, V)>,
    {
        use ser::SerializeMap;
        let mut map = self.collection(Keeping::of::<I>())?;
        entries.into_iter().try_for_each(|(key, value)| map.serialize_entry(&key, &value))?;
        map.end()
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Record<'a>> {
        self.record(Room::NONE)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Record<'a>> {
        self.record(Room::NONE)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, _: &str, _: usize) -> Outcome<Record<'a>> {
        self.record(TAG)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Record<'a>> {
        self.record(Room::NONE)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, _: &str, _: usize) -> Outcome<Record<'a>> {
        self.record(TAG)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// A struct, a tuple or a variant's fields, which lie side by side.
struct Record<'a> {
    heap: &'a mut Heap,
    room: Room,
}

macro_rules! records {
    ($($kind:ident::$method:ident($($name:ty)?)),*) => {$(
        impl ser::$kind for Record<'_> {
            type Ok = Room;
            type Error = ValueError;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? field: &T) -> Outcome<()> {
                self.heap.part(field).map(|room| self.room = self.room.beside(room))
            }

            fn end(self) -> Outcome {
                Ok(Room { size: self.room.padded(), ..self.room })
            }
        }
    )*};
}

records!(
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(&str),
    SerializeStructVariant::serialize_field(&str)
);

/// A list or a map, each of whose items has the room of the largest.
struct Collection<'a> {
    heap: &'a mut Heap,
    keeping: Keeping,
    len: usize,
    item: Room,
    key: Room,
}

impl ser::SerializeSeq for Collection<'_> {
    type Ok = Room;
    type Error = ValueError;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Outcome<()> {
        self.len += 1;
        self.heap.part(item).map(|room| self.item = self.item.or(room))
    }

    fn end(self) -> Outcome {
        self.heap.0 += self.keeping.bytes(self.len, self.key.beside(self.item).padded());
        Ok(match self.keeping {
            Keeping::HashTable => Room::of::<[usize; 6]>(),
            Keeping::List | Keeping::BTree => Room::COLLECTION,
        })
    }
}

impl ser::SerializeMap for Collection<'_> {
    type Ok = Room;
    type Error = ValueError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        self.heap.part(key).map(|room| self.key = self.key.or(room))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        ser::SerializeSeq::serialize_element(self, value)
    }

    fn end(self) -> Outcome {
        ser::SerializeSeq::end(self)
    }
}
