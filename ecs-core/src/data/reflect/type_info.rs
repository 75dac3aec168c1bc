//! Questions about a type, answered by probing its `Deserialize`.

use super::encode::Detail;
use super::probe::{Answer, Found, Probe};
use super::{Spelling, Step, TypeShape, Value, ValueError};
use crate::Entity;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A type, to ask about at run time. The [module's page](super) has an example.
///
/// Each question is about the part at the end of a path, and costs a few small allocations. So a
/// type may contain itself.
#[derive(Clone, Debug)]
pub struct TypeInfo {
    default: Option<Value>,
    encoding: Encoding,
    decoding: Decoding,
}

/// A type's `Serialize`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding(fn(&dyn Any, Detail) -> Result<Value, ValueError>);

impl Encoding {
    pub(super) fn of<T: Serialize + 'static>() -> Self {
        Self(|value, detail| detail.encode(value.downcast_ref::<T>().expect(OWN_TYPE)))
    }
}

const OWN_TYPE: &str = "a `TypeInfo` is given values of its own type";

type Decoded = Result<Box<dyn Any>, ValueError>;

/// A type's `Deserialize`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decoding {
    probe: fn(Probe<'_>) -> Decoded,
    value: fn(&Value) -> Decoded,
    in_place: fn(&Value, &mut dyn Any) -> Result<(), ValueError>,
}

impl Decoding {
    pub(super) fn of<T: DeserializeOwned + 'static>() -> Self {
        Self {
            probe: |probe| Ok(Box::new(T::deserialize(probe)?)),
            value: |value| Ok(Box::new(value.to::<T>()?)),
            in_place: |value, old| value.read_into(old.downcast_mut::<T>().expect(OWN_TYPE)),
        }
    }
}

impl TypeInfo {
    /// The type `T`, with its `Default` if it has one.
    pub fn of<T: Serialize + DeserializeOwned + 'static>(default: Option<T>) -> Self {
        let default = default.and_then(|value| Value::of(&value).ok());
        Self { default, ..Self::of_halves(Encoding::of::<T>(), Decoding::of::<T>()) }
    }

    pub(super) fn of_halves(encoding: Encoding, decoding: Decoding) -> Self {
        Self { default: None, encoding, decoding }
    }

    /// The type's `Default`, if it has one.
    pub fn default_value(&self) -> Option<&Value> {
        self.default.as_ref()
    }

    /// What the type expects at the end of a path.
    pub fn shape(&self, path: &[Step]) -> TypeShape {
        self.shape_of(self.ask(path).found.take(), path)
    }

    /// The Rust types at the end of a path, as [`core::any::type_name`] gives them: each newtype
    /// from the outside in, and then what it holds.
    pub fn rust_types(&self, path: &[Step]) -> Vec<&'static str> {
        self.ask(path).rust_types.take()
    }

    /// What serde gives the field at the end of a path when it is left out, if it allows that.
    pub fn field_default(&self, path: &[Step]) -> Option<Value> {
        let path = &self.through_first_items(path)[..];
        let [outer @ .., Step::Field(_)] = path else { return None };
        let mut sample = self.sample(outer)?;
        *sample.at_mut(path)? = Value::Absent;
        self.value_of(&*self.decode(&sample).ok()?).ok()?.at(path).cloned()
    }

    /// A value for an editor to start from at the end of a path: for a new component, another
    /// variant, an `Option`'s content or a list's next item.
    ///
    /// It is the `Default`'s part if there is one, or serde's default for a field. Otherwise it is
    /// zero, empty, the first variant or [`Entity::DANGLING`], which a type that checks its values
    /// may refuse. `None` if the type has no fixed shape there.
    pub fn start(&self, path: &[Step]) -> Option<Value> {
        self.start_within(&mut path.to_vec(), &mut Vec::new())
    }

    /// `open` lists the enums that are being made, since a variant may lead back to its own.
    fn start_within(&self, path: &mut Vec<Step>, open: &mut Vec<&'static str>) -> Option<Value> {
        let given = self.default.as_ref().and_then(|whole| whole.at(path)).cloned();
        if let Some(value) = given.or_else(|| self.field_default(path))
            && value != Value::Absent
        {
            return Some(value);
        }
        let (shape, rust_type) = (self.shape(path), self.rust_types(path).pop());
        let mut part = |step, open: &mut Vec<_>| {
            path.push(step);
            let value = self.start_within(path, open);
            path.pop();
            value
        };
        Some(match shape {
            TypeShape::Unit => Value::Unit,
            TypeShape::Bool => Value::Bool(false),
            TypeShape::Int(integer) => Value::Int(integer.is_nonzero.into()),
            TypeShape::F32 => Value::F32(0.0),
            TypeShape::F64 => Value::F64(0.0),
            TypeShape::Char => Value::Text("a".into()),
            TypeShape::String | TypeShape::Path => Value::Text(String::new()),
            TypeShape::Bytes => Value::Bytes(Vec::new()),
            TypeShape::Entity => Value::Entity(Entity::DANGLING),
            TypeShape::Option => Value::None,
            TypeShape::List => Value::Seq(Vec::new()),
            TypeShape::Map => Value::Map(Vec::new()),
            TypeShape::Tuple(_, len) => {
                let element = |index| part(Step::Index(index), open);
                Value::Seq((0..len).map(element).collect::<Option<_>>()?)
            }
            TypeShape::Struct(_, fields) => {
                let field = |it: &Spelling| Some((it.name, part(Step::Field(it.name), open)?));
                Value::Struct(fields.iter().map(field).collect::<Option<_>>()?)
            }
            TypeShape::Enum(_, variants) => {
                open.push(rust_type.filter(|name| !open.contains(name))?);
                let first = variants.iter().find_map(|it| {
                    Some(Value::variant(it.name, part(Step::Variant(it.name), open)?))
                });
                open.pop();
                first?
            }
            TypeShape::Flattened | TypeShape::Any | TypeShape::Unknown => return None,
        })
    }

    pub(super) fn ask(&self, path: &[Step]) -> Answer {
        let answer = Answer::default();
        // A question ends by failing, once it has its answer.
        drop((self.decoding.probe)(Probe::new(path, Some(&answer))));
        answer
    }

    /// Whether the type keeps to itself what it expects at `path`, so that a format must go by the text.
    pub(crate) fn hides(&self, path: &[Step]) -> bool {
        match self.ask(path).found.take() {
            Some(Found::Map) => self.shape_of(Some(Found::Map), path) != TypeShape::Map,
            found => matches!(found, None | Some(Found::Plain(TypeShape::Any))),
        }
    }

    pub(super) fn shape_of(&self, found: Option<Found>, path: &[Step]) -> TypeShape {
        match found {
            None => TypeShape::Unknown,
            Some(Found::Plain(shape)) => shape,
            Some(Found::UnitVariant) => TypeShape::Unit,
            Some(Found::Identifier) => TypeShape::String,
            // Both ask for a map, but only a struct reads its keys as identifiers.
            Some(Found::Map) => match self.ask(&[path, &[Step::Key(0)]].concat()).found.take() {
                Some(Found::Identifier) => TypeShape::Flattened,
                _ => TypeShape::Map,
            },
            Some(Found::Struct(name, fields)) => {
                TypeShape::Struct(name, self.spellings(path, fields, Step::Field))
            }
            Some(Found::Enum(name, variants)) => {
                TypeShape::Enum(name, self.spellings(path, variants, Step::Variant))
            }
        }
    }

    /// Something that the type writes at `path`, if a value that has such a part can be made.
    pub(super) fn written(&self, path: &[Step]) -> Option<Value> {
        let path = self.through_first_items(path);
        self.sample(&path)?.at(&path).cloned()
    }

    /// The same place in a sample, whose lists and maps have one item each.
    fn through_first_items(&self, path: &[Step]) -> Vec<Step> {
        let is_list =
            |outer| matches!(self.ask(outer).found.take(), Some(Found::Plain(TypeShape::List)));
        let first = |(depth, &step): (usize, &Step)| match step {
            Step::Index(_) if is_list(&path[..depth]) => Step::Index(0),
            Step::Key(_) => Step::Key(0),
            Step::Entry(_) => Step::Entry(0),
            other => other,
        };
        path.iter().enumerate().map(first).collect()
    }

    /// Some value of the type that has a part at `path`, if one can be made.
    fn sample(&self, path: &[Step]) -> Option<Value> {
        let made = (self.decoding.probe)(Probe::new(path, None));
        made.and_then(|made| self.value_of(&*made)).ok().or_else(|| self.default.clone())
    }

    pub(crate) fn value_of(&self, value: &dyn Any) -> Result<Value, ValueError> {
        self.encode(value, Detail::Plain)
    }

    pub(super) fn encode(&self, value: &dyn Any, detail: Detail) -> Result<Value, ValueError> {
        (self.encoding.0)(value, detail)
    }

    pub(super) fn decode(&self, value: &Value) -> Decoded {
        (self.decoding.value)(value)
    }

    pub(super) fn decode_into(&self, value: &Value, old: &mut dyn Any) -> Result<(), ValueError> {
        (self.decoding.in_place)(value, old)
    }

    /// serde lists aliases among the names. The true name is the one that it writes.
    fn spellings(
        &self,
        path: &[Step],
        names: &[&'static str],
        step: fn(&'static str) -> Step,
    ) -> Vec<Spelling> {
        let path_to = |name| [path, &[step(name)]].concat();
        let mut groups: Vec<(Option<u64>, Vec<&'static str>)> = Vec::new();
        for &name in names {
            let key = self.ask(&path_to(name)).key.get();
            match groups.iter_mut().find(|group| key.is_some() && group.0 == key) {
                Some(group) => group.1.push(name),
                None => groups.push((key, alloc::vec![name])),
            }
        }
        let is_written = |name| self.written(&path_to(name)).is_some();
        let spelling = |(_, mut aliases): (_, Vec<&'static str>)| {
            let index = (1..aliases.len()).find(|&index| is_written(aliases[index])).unwrap_or(0);
            Spelling { name: aliases.remove(index), aliases }
        };
        groups.into_iter().map(spelling).collect()
    }
}
