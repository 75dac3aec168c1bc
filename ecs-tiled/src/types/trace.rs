//! Builds a [`Schema`] by probing each component's type.

use super::data::{CHANNELS, Step};
use super::probe::{Answer, Found, Name, Probe};
use super::schema::{
    Class, ClassId, Enum, Form, Member, SOME, Schema, Spelling, Type, VALUE, VARIANT,
};
use super::{Data, decode, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::{HashMap, HashSet};

/// How deep the members of members are followed.
const MAX_DEPTH: usize = 24;

/// A component to trace, with its type erased.
pub(crate) struct Subject {
    name: &'static str,
    default: Option<Data>,
    probe: fn(Probe<'_>) -> Option<Data>,
    round_trip: fn(&Data) -> Option<Data>,
}

impl Subject {
    pub fn of<T: Serialize + DeserializeOwned>(name: &'static str, default: Option<T>) -> Self {
        Self {
            name,
            default: default.and_then(|value| encode(&value).ok()),
            probe: |probe| encode(&T::deserialize(probe).ok()?).ok(),
            round_trip: |data| encode(&decode::<T>(data).ok()?).ok(),
        }
    }

    fn ask(&self, path: &[Step]) -> Answer {
        let answer = Answer::default();
        (self.probe)(Probe::new(path, Some(&answer)));
        answer
    }

    /// Some value of the component that has a part at `path`, if one can be made.
    fn sample(&self, path: &[Step]) -> Option<Data> {
        (self.probe)(Probe::new(path, None)).or_else(|| self.default.clone())
    }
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
        if let Some(whole) = &subject.default {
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

impl Tracer<'_> {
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
        let Some(found) = self.subject.ask(&self.path).found.take() else {
            return hidden("its `Deserialize` does not say what it expects");
        };
        let name = match found {
            Found::Leaf(ty) => return ty,
            Found::Option => return self.option(),
            Found::List => return self.list(),
            Found::Tuple { name: Name::None, len } => return self.plain_tuple(len),
            Found::Struct { fields, .. } if self.is_color(fields) => {
                return Type::Color { optional: false };
            }
            Found::Tuple { name, .. } | Found::Struct { name, .. } | Found::Enum { name, .. } => {
                name
            }
        };
        let (name, identity) = match name {
            Name::Type(name, identity) => (name, identity),
            Name::None | Name::Variant => (variant, variant),
        };
        if let Some(ty) = self.known.types.get(identity) {
            return ty.clone();
        }
        let unique = self.unique(name);
        match found {
            Found::Enum { variants, .. } => self.enumeration(unique, identity, variants),
            Found::Struct { fields, .. } => {
                self.class(unique, identity, Form::Struct, |t| t.fields(fields))
            }
            Found::Tuple { len, .. } => {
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

    fn is_color(&mut self, fields: &[&str]) -> bool {
        let mut is_byte = |name| {
            let found = self.at(Step::Field(name), |t| t.subject.ask(&t.path).found.take());
            matches!(found, Some(Found::Leaf(Type::Int(integer))) if integer.name == "u8")
        };
        fields.len() == 4
            && CHANNELS.into_iter().all(|name| fields.contains(&name) && is_byte(name))
    }

    fn fields(&mut self, names: &[&'static str]) -> Vec<Member> {
        let sample = self.subject.sample(&self.path);
        let written = sample.as_ref().and_then(|sample| sample.at(&self.path)).cloned();
        let is_written =
            |name| written.as_ref().is_some_and(|data| data.part(Step::Field(name)).is_some());
        let spellings = self.spellings(names, Step::Field, |_, name| is_written(name));
        let field = |Spelling { name, aliases }| {
            let step = Step::Field(name);
            let mut member = Member::new(name, Some(step), self.at(step, Self::current));
            member.aliases = aliases.into_iter().map(Into::into).collect();
            member.default = self.at(step, |tracer| tracer.serde_default(sample.clone()?));
            member
        };
        spellings.into_iter().map(field).collect()
    }

    /// What serde gives the field at the current path when it is left out, if it allows that.
    fn serde_default(&self, mut sample: Data) -> Option<Data> {
        *sample.at_mut(&self.path)? = Data::Absent;
        (self.subject.round_trip)(&sample)?.at(&self.path).cloned()
    }

    /// serde lists aliases among the names. The true name is the one that it writes.
    fn spellings(
        &mut self,
        names: &[&'static str],
        step: fn(&'static str) -> Step,
        is_written: impl Fn(&Self, &'static str) -> bool,
    ) -> Vec<Spelling> {
        let mut groups: Vec<(Option<u64>, Vec<&'static str>)> = Vec::new();
        for &name in names {
            let key = self.at(step(name), |tracer| tracer.subject.ask(&tracer.path).key.get());
            match groups.iter_mut().find(|group| key.is_some() && group.0 == key) {
                Some(group) => group.1.push(name),
                None => groups.push((key, vec![name])),
            }
        }
        let spelling = |(_, mut aliases): (_, Vec<&'static str>)| {
            let mut is_true = |name| self.at(step(name), |tracer| is_written(tracer, name));
            let index = (1..aliases.len()).find(|&index| is_true(aliases[index])).unwrap_or(0);
            Spelling { name: aliases.remove(index), aliases }
        };
        groups.into_iter().map(spelling).collect()
    }

    fn enumeration(&mut self, name: String, identity: &str, names: &[&'static str]) -> Type {
        let variants = self.spellings(names, Step::Variant, |tracer, _| {
            tracer
                .subject
                .sample(&tracer.path)
                .is_some_and(|sample| sample.at(&tracer.path).is_some())
        });
        if variants.is_empty() {
            return hidden("it has no variants");
        }
        let mut has_data = |variant: &&Spelling| {
            let found =
                self.at(Step::Variant(variant.name), |t| t.subject.ask(&t.path).found.take());
            !matches!(found, Some(Found::Leaf(Type::Unit)))
        };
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
