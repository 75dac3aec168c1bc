//! The classes and enums that stand for a game's Rust types.

use super::Data;
use super::data::unset;
use crate::Color;
use ecs_core::reflect::{Integer, Spelling, Step};
use std::borrow::Cow;

pub(crate) type ClassId = usize;
pub(super) type EnumId = usize;

/// The member that picks the variant of an enum with data. The colon sorts it first in the editor.
pub(super) const VARIANT: &str = ":variant";
/// The member that holds an `Option`'s content, or a component that is a single value.
pub(super) const VALUE: &str = "value";
/// The member that says whether an `Option` has content.
pub(super) const SOME: &str = "some";

pub(super) const NO_REFERENCE: Data =
    Data::Unset("must refer to an object; only an `Option<Entity>` may be left empty");
pub(super) const INEXPRESSIBLE: Data = Data::Unset(
    "cannot be expressed in Tiled and has no default; implement `Default` for the component",
);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type {
    Unit,
    Bool,
    Int(Integer),
    F32,
    F64,
    Char,
    String,
    Path,
    Color {
        optional: bool,
    },
    Entity {
        optional: bool,
    },
    List(Box<Type>),
    Enum(EnumId),
    Class(ClassId),
    /// Cannot be expressed. `empty` can stand in if there is no default.
    Hidden {
        reason: &'static str,
        empty: Option<Data>,
    },
}

#[derive(Clone)]
pub(super) struct Class {
    pub name: String,
    pub form: Form,
    pub members: Vec<Member>,
}

/// How the members of a class make up a Rust value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Struct,
    Tuple,
    /// [`SOME`], then [`VALUE`].
    Option,
    /// [`VARIANT`], then a member for each variant with data.
    Choice,
    /// [`VALUE`] alone.
    Single,
}

#[derive(Clone)]
pub(super) struct Member {
    pub name: Cow<'static, str>,
    pub aliases: Vec<Cow<'static, str>>,
    /// Where the member lies in the Rust value. `None` if it has no place of its own.
    pub step: Option<Step>,
    pub ty: Type,
    /// `None` stands for the zero of its type.
    pub default: Option<Data>,
}

pub(super) struct Enum {
    pub name: String,
    pub variants: Vec<Spelling>,
}

#[derive(Default)]
pub(crate) struct Schema {
    pub(super) classes: Vec<Class>,
    pub(super) enums: Vec<Enum>,
}

impl Member {
    pub fn new(name: impl Into<Cow<'static, str>>, step: Option<Step>, ty: Type) -> Self {
        Self { name: name.into(), aliases: Vec::new(), step, ty, default: None }
    }

    pub fn is_shown(&self) -> bool {
        !matches!(self.ty, Type::Unit | Type::Hidden { .. })
    }
}

impl Class {
    /// The part of a whole value that one of the members stands for, if the value has it.
    pub fn part_of<'a>(&self, member: &Member, whole: &'a Data) -> Option<Cow<'a, Data>> {
        self.part_or_absent(member, whole).filter(|part| **part != Data::Absent)
    }

    /// The same, but a field that serde left out when writing is [`Data::Absent`].
    pub fn part_or_absent<'a>(&self, member: &Member, whole: &'a Data) -> Option<Cow<'a, Data>> {
        Some(match (member.step, self.form, whole) {
            (Some(step), ..) => Cow::Borrowed(whole.at(&[step])?),
            (None, Form::Option, _) => Cow::Owned(Data::Bool(matches!(whole, Data::Some(_)))),
            (None, Form::Choice, Data::Variant(name, _)) => {
                Cow::Owned(Data::variant(name, Data::Unit))
            }
            (None, ..) => Cow::Borrowed(whole),
        })
    }

    /// Builds a value, asking only for the members that it uses.
    pub fn assemble(&self, mut part: impl FnMut(&Member) -> Data) -> Data {
        match self.form {
            Form::Tuple => Data::Seq(self.members.iter().map(part).collect()),
            Form::Single => part(&self.members[0]),
            Form::Struct => {
                let field = |member: &Member| match member.step {
                    Some(Step::Field(name)) => Some((name, part(member))),
                    _ => None,
                };
                Data::Struct(self.members.iter().filter_map(field).collect())
            }
            Form::Option => match part(&self.members[0]) {
                Data::Bool(true) => Data::Some(Box::new(part(&self.members[1]))),
                _ => Data::None,
            },
            Form::Choice => match part(&self.members[0]) {
                Data::Variant(name, _) => {
                    let payload = self.members.iter().find(|m| m.step == Some(Step::Variant(name)));
                    Data::variant(name, payload.map_or(Data::Unit, part))
                }
                other => other,
            },
        }
    }
}

impl Schema {
    /// The name of the enum, if this class is only there to make a component of one.
    pub fn wrapped_enum(&self, class: ClassId) -> Option<&str> {
        match self.classes[class].members[..] {
            [Member { ty: Type::Enum(id), step: None, .. }] => Some(&self.enums[id].name),
            _ => None,
        }
    }

    pub(super) fn default_of(&self, member: &Member) -> Data {
        member.default.clone().unwrap_or_else(|| self.zero(&member.ty))
    }

    /// What the editor shows for a new value of this type.
    pub(super) fn zero(&self, ty: &Type) -> Data {
        match ty {
            Type::Unit => Data::Unit,
            Type::Bool => Data::Bool(false),
            Type::Int(integer) => Data::Int(integer.is_nonzero.into()),
            Type::F32 => Data::F32(0.0),
            Type::F64 => Data::F64(0.0),
            Type::Char => Data::Unset("must be set to one character"),
            Type::String | Type::Path => Data::Text(String::new()),
            Type::Color { optional: true } | Type::Entity { optional: true } => Data::None,
            Type::Color { optional: false } => Color::default().to_data(),
            Type::Entity { optional: false } => NO_REFERENCE,
            Type::List(_) => Data::Seq(Vec::new()),
            Type::Enum(id) => Data::variant(self.enums[*id].variants[0].name, Data::Unit),
            Type::Class(id) => self.classes[*id].assemble(|member| self.default_of(member)),
            Type::Hidden { empty, .. } => empty.clone().unwrap_or(INEXPRESSIBLE),
        }
    }

    /// The type's name, for the names of `Option` and tuple classes.
    pub(super) fn label(&self, ty: &Type) -> String {
        match ty {
            Type::Unit => "()".into(),
            Type::Bool => "bool".into(),
            Type::Int(Integer { name, is_nonzero: true, .. }) => format!("NonZero<{name}>"),
            Type::Int(Integer { name, .. }) => (*name).into(),
            Type::F32 => "f32".into(),
            Type::F64 => "f64".into(),
            Type::Char => "char".into(),
            Type::String => "String".into(),
            Type::Path => "PathBuf".into(),
            Type::Color { optional: false } => "Color".into(),
            Type::Color { optional: true } => "Option<Color>".into(),
            Type::Entity { optional: false } => "Entity".into(),
            Type::Entity { optional: true } => "Option<Entity>".into(),
            Type::List(item) => format!("Vec<{}>", self.label(item)),
            Type::Enum(id) => self.enums[*id].name.clone(),
            Type::Class(id) => self.classes[*id].name.clone(),
            Type::Hidden { .. } => "_".into(),
        }
    }

    /// Visits the type of every member and list item that can be reached from a class.
    pub(super) fn reach<'a>(
        &'a self,
        from: ClassId,
        seen: &mut [bool],
        visit: &mut impl FnMut(&'a Type),
    ) {
        if std::mem::replace(&mut seen[from], true) {
            return;
        }
        for member in &self.classes[from].members {
            let mut ty = &member.ty;
            while let Type::List(item) = ty {
                ty = item;
            }
            visit(ty);
            if let Type::Class(inner) = ty {
                self.reach(*inner, seen, visit);
            }
        }
    }

    /// Whether a component, or a type that one uses, has this name in the editor.
    pub fn has_type(&self, name: &str) -> bool {
        self.classes.iter().any(|class| class.name == name)
            || self.enums.iter().any(|custom| custom.name == name)
    }

    /// Whether a level can give this class a value at all.
    pub fn is_expressible(&self, class: ClassId) -> bool {
        let Data::Unset(message) = INEXPRESSIBLE else { unreachable!() };
        unset(&self.zero(&Type::Class(class))).iter().all(|fault| fault.message != message)
    }
}
