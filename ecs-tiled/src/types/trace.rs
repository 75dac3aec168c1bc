//! Builds a [`Schema`] by probing each component's type.

use super::Data;
use super::data::CHANNELS;
use super::schema::{Class, ClassId, Enum, Form, Member, SOME, Schema, Type, VALUE, VARIANT};
use ecs_core::reflect::{Spelling, Step, TypeInfo, TypeName, TypeShape};
use std::collections::{HashMap, HashSet};

/// How deep the members of members are followed.
const MAX_DEPTH: usize = 24;

/// A component to trace, with its type erased.
pub(crate) struct Subject {
    pub name: &'static str,
    pub ty: TypeInfo,
}

impl Schema {
    /// Gives each component a class of its own name. Other types avoid the `reserved` names.
    pub fn trace<'a>(
        components: &[Subject],
        reserved: impl IntoIterator<Item = &'a str>,
    ) -> (Self, Vec<ClassId>) {
        let mut known =
            Known { names: reserved.into_iter().map(String::from).collect(), ..Known::default() };
        let mut schema = Self::default();
        // By name, so that the order of declaration cannot decide who gets a contested name.
        let mut order: Vec<_> = (0..components.len()).collect();
        order.sort_by_key(|&index| components[index].name);
        let mut types = vec![Type::Unit; components.len()];
        for index in order {
            let (schema, known, subject) = (&mut schema, &mut known, &components[index]);
            types[index] = Tracer { schema, known, subject, path: Vec::new() }.current();
        }
        let mut state = vec![Visit::New; schema.classes.len()];
        (0..state.len()).for_each(|id| schema.break_cycles(id, &mut state));
        let classes =
            components.iter().zip(types).map(|(subject, ty)| schema.component(subject, ty));
        let classes = classes.collect();
        (schema, classes)
    }

    fn component(&mut self, subject: &Subject, ty: Type) -> ClassId {
        let mut class = match ty {
            Type::Class(id) => self.classes[id].clone(),
            _ => Class {
                name: String::new(),
                form: Form::Single,
                members: vec![Member::new(VALUE, None, ty)],
            },
        };
        class.name = subject.name.to_owned();
        // Levels outlive an enum's gaining or losing its data.
        match (class.form, class.members.first_mut()) {
            (Form::Choice, Some(first)) => first.aliases.push(VALUE.into()),
            (Form::Single, Some(first)) => first.aliases.push(VARIANT.into()),
            _ => {}
        }
        if let Some(whole) = subject.ty.default_value() {
            for index in 0..class.members.len() {
                if let Some(part) = class.part_of(&class.members[index], whole) {
                    class.members[index].default = Some(part.into_owned());
                }
            }
        }
        self.classes.push(class);
        self.classes.len() - 1
    }

    /// Tiled drops a member through which a class contains itself. Through a list it may.
    fn break_cycles(&mut self, id: ClassId, state: &mut [Visit]) {
        if state[id] != Visit::New {
            return;
        }
        state[id] = Visit::Open;
        for index in 0..self.classes[id].members.len() {
            let Type::Class(inner) = self.classes[id].members[index].ty else { continue };
            let is_option = self.classes[inner].form == Form::Option;
            let content = match self.classes[inner].members.last() {
                Some(&Member { ty: Type::Class(content), .. }) if is_option => content,
                _ => inner,
            };
            if state[inner] == Visit::Open || state[content] == Visit::Open {
                let empty = is_option.then_some(Data::None);
                let reason = "a class cannot contain itself, except in a list";
                self.classes[id].members[index].ty = Type::Hidden { reason, empty };
            } else {
                self.break_cycles(inner, state);
            }
        }
        state[id] = Visit::Done;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

#[derive(Default)]
struct Known {
    /// By Rust's name, or by the class's own for `Option`s and tuples.
    types: HashMap<String, Type>,
    names: HashSet<String>,
}

struct Tracer<'a> {
    schema: &'a mut Schema,
    known: &'a mut Known,
    subject: &'a Subject,
    path: Vec<Step>,
}

fn hidden(reason: &'static str) -> Type {
    Type::Hidden { reason, empty: None }
}

/// The type for a shape that has no members in Tiled.
fn leaf(shape: &TypeShape) -> Type {
    match shape {
        TypeShape::Unit => Type::Unit,
        TypeShape::Bool => Type::Bool,
        TypeShape::Int(integer) => Type::Int(*integer),
        TypeShape::F32 => Type::F32,
        TypeShape::F64 => Type::F64,
        TypeShape::Char => Type::Char,
        TypeShape::String => Type::String,
        TypeShape::Path => Type::Path,
        TypeShape::Entity => Type::Entity { optional: false },
        TypeShape::Bytes => {
            Type::Hidden { reason: "it is raw bytes", empty: Some(Data::Bytes(Vec::new())) }
        }
        TypeShape::Map => Type::Hidden {
            reason: "Tiled has no maps; use a list of pairs",
            empty: Some(Data::Map(Vec::new())),
        },
        TypeShape::Flattened => hidden("it is a map, or uses `#[serde(flatten)]`"),
        TypeShape::Any => {
            hidden("it has no fixed shape, like an untagged or internally tagged enum")
        }
        _ => hidden("its `Deserialize` does not say what it expects"),
    }
}

impl Tracer<'_> {
    fn shape_at(&mut self, step: Step) -> TypeShape {
        self.at(step, |tracer| tracer.subject.ty.shape(&tracer.path))
    }

    fn current(&mut self) -> Type {
        self.named("")
    }

    fn at<T>(&mut self, step: Step, look: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = look(self);
        self.path.pop();
        result
    }

    /// The type at the current path. `variant` names it if it is the data of an enum's variant.
    fn named(&mut self, variant: &str) -> Type {
        if self.path.len() > MAX_DEPTH {
            return hidden("it nests too deeply");
        }
        let shape = self.subject.ty.shape(&self.path);
        let name = match &shape {
            TypeShape::Option => return self.option(),
            TypeShape::List => return self.list(),
            TypeShape::Tuple(TypeName::Anonymous, len) => return self.plain_tuple(*len),
            TypeShape::Struct(_, fields) if self.is_color(fields) => {
                return Type::Color { optional: false };
            }
            TypeShape::Tuple(name, _) | TypeShape::Struct(name, _) | TypeShape::Enum(name, _) => {
                *name
            }
            other => return leaf(other),
        };
        // Rust's name tells the instances of a generic type apart.
        let (name, identity) = match (name, self.subject.ty.rust_types(&self.path).pop()) {
            (TypeName::Named(name), Some(identity)) => (name, identity),
            _ => (variant, variant),
        };
        if let Some(ty) = self.known.types.get(identity) {
            return ty.clone();
        }
        let unique = self.unique(name);
        match shape {
            TypeShape::Enum(_, variants) => self.enumeration(unique, identity, variants),
            TypeShape::Struct(_, fields) => {
                self.class(unique, identity, Form::Struct, |t| t.fields(fields))
            }
            TypeShape::Tuple(_, len) => {
                self.class(unique, identity, Form::Tuple, |t| t.elements(name, len))
            }
            _ => unreachable!("the others returned above"),
        }
    }

    /// A contested name is qualified by where its type was met.
    fn unique(&mut self, name: &str) -> String {
        let mut unique = name.to_owned();
        while !self.known.names.insert(unique.clone()) {
            let steps = self.path.iter().filter_map(|step| match step {
                Step::Field(name) | Step::Variant(name) => Some(*name),
                _ => None,
            });
            let place: Vec<_> = [self.subject.name].into_iter().chain(steps).collect();
            unique = format!("{unique} ({})", place.join("."));
        }
        unique
    }

    /// The class is known before its members are traced, as they may lead back to it.
    fn class(
        &mut self,
        name: String,
        identity: &str,
        form: Form,
        members: impl FnOnce(&mut Self) -> Vec<Member>,
    ) -> Type {
        let id = self.schema.classes.len();
        self.schema.classes.push(Class { name, form, members: Vec::new() });
        self.known.types.insert(identity.to_owned(), Type::Class(id));
        self.schema.classes[id].members = members(self);
        Type::Class(id)
    }

    /// A class that is named after its members' types.
    fn anonymous(&mut self, name: String, form: Form, members: Vec<Member>) -> Type {
        self.known.types.get(&name).cloned().unwrap_or_else(|| {
            let unique = self.unique(&name);
            self.class(unique, &name, form, |_| members)
        })
    }

    fn option(&mut self) -> Type {
        match self.at(Step::Some, Self::current) {
            Type::Entity { optional: false } => Type::Entity { optional: true },
            Type::Color { optional: false } => Type::Color { optional: true },
            Type::Hidden { reason, .. } => Type::Hidden { reason, empty: Some(Data::None) },
            inner => {
                let name = format!("Option<{}>", self.schema.label(&inner));
                let value = Member::new(VALUE, Some(Step::Some), inner);
                self.anonymous(name, Form::Option, vec![Member::new(SOME, None, Type::Bool), value])
            }
        }
    }

    fn list(&mut self) -> Type {
        let empty = Some(Data::Seq(Vec::new()));
        match self.at(Step::Index(0), Self::current) {
            Type::Hidden { reason, .. } => Type::Hidden { reason, empty },
            Type::Unit => Type::Hidden { reason: "its items hold nothing", empty },
            item => Type::List(Box::new(item)),
        }
    }

    fn plain_tuple(&mut self, len: usize) -> Type {
        let members = self.elements("", len);
        let labels: Vec<_> = members.iter().map(|member| self.schema.label(&member.ty)).collect();
        let name = match labels.first() {
            Some(first) if labels.iter().all(|label| label == first) => format!("[{first}; {len}]"),
            _ => format!("({})", labels.join(", ")),
        };
        self.anonymous(name, Form::Tuple, members)
    }

    fn elements(&mut self, type_name: &str, len: usize) -> Vec<Member> {
        let vector = format!("Vec{len}");
        let is_vector =
            type_name.trim_end_matches('A').ends_with(&vector) || type_name.ends_with("Quat");
        let element = |index: usize| {
            let step = Step::Index(index);
            let mut member =
                Member::new(index.to_string(), Some(step), self.at(step, Self::current));
            if is_vector && len <= 4 {
                member
                    .aliases
                    .push(std::mem::replace(&mut member.name, ["x", "y", "z", "w"][index].into()));
            }
            member
        };
        (0..len).map(element).collect()
    }

    fn is_color(&mut self, fields: &[Spelling]) -> bool {
        let mut is_channel = |field: &Spelling| {
            CHANNELS.contains(&field.name)
                && field.aliases.is_empty()
                && matches!(self.shape_at(Step::Field(field.name)), TypeShape::Int(it) if it.name == "u8")
        };
        fields.len() == 4 && fields.iter().all(&mut is_channel)
    }

    fn fields(&mut self, fields: Vec<Spelling>) -> Vec<Member> {
        let field = |Spelling { name, aliases, .. }| {
            let step = Step::Field(name);
            let mut member = Member::new(name, Some(step), self.at(step, Self::current));
            member.aliases = aliases.into_iter().map(Into::into).collect();
            member.default = self.at(step, |tracer| tracer.subject.ty.field_default(&tracer.path));
            member
        };
        fields.into_iter().map(field).collect()
    }

    fn enumeration(&mut self, name: String, identity: &str, variants: Vec<Spelling>) -> Type {
        if variants.is_empty() {
            return hidden("it has no variants");
        }
        let mut has_data =
            |it: &&Spelling| self.shape_at(Step::Variant(it.name)) != TypeShape::Unit;
        let with_data: Vec<_> =
            variants.iter().filter(&mut has_data).map(|v| (v.name, v.aliases.clone())).collect();
        let tag = Type::Enum(self.schema.enums.len());
        if with_data.is_empty() {
            self.schema.enums.push(Enum { name, variants });
            self.known.types.insert(identity.to_owned(), tag.clone());
            return tag;
        }
        let tag_name = self.unique(&format!("{name}.variant"));
        self.schema.enums.push(Enum { name: tag_name, variants });
        self.class(name.clone(), identity, Form::Choice, |tracer| {
            let payloads = with_data.into_iter().map(|(variant, aliases)| {
                let step = Step::Variant(variant);
                let ty = tracer.at(step, |tracer| tracer.named(&format!("{name}.{variant}")));
                let aliases = aliases.into_iter().map(Into::into).collect();
                Member { aliases, ..Member::new(variant, Some(step), ty) }
            });
            [Member::new(VARIANT, None, tag)].into_iter().chain(payloads).collect()
        })
    }
}
