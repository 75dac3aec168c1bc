//! From a property's value to [`Data`], noting every fault on the way.

use super::Data;
use super::data::unset;
use super::schema::{Class, ClassId, Enum, Form, Member, SOME, Schema, Type, VALUE, VARIANT};
use crate::paths::Origin;
use crate::problem::{Fault, did_you_mean, quote, shorten};
use crate::value::{self, Property};
use crate::{Color, ProblemKind, Value};
use ecs_core::Entity;
use ecs_core::reflect::Integer;

type Result<T = Data> = std::result::Result<T, Fault>;

pub(crate) struct FromTiled<'a> {
    pub schema: &'a Schema,
    /// The handle for an object's id.
    pub resolve: &'a dyn Fn(u32) -> Result<Entity>,
    pub faults: &'a mut Vec<Fault>,
}

/// What a value is read against.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// What the value replaces. It supplies what the editor cannot show.
    replaced: Option<&'a Data>,
    origin: Option<&'a Origin>,
}

impl FromTiled<'_> {
    /// `replaced` is the archetype's value, if this overrides one. Gives `None` if it added an error.
    pub fn component(
        &mut self,
        class: ClassId,
        value: &value::Class,
        replaced: Option<&Data>,
    ) -> Option<Data> {
        let start = self.faults.len();
        let data = self.class(&self.schema.classes[class], value, replaced);
        self.faults.extend(unset(&data));
        self.faults[start..].iter().all(|fault| fault.is_warning).then_some(data)
    }

    /// Reads one part of a value, and puts its name on the faults that it adds.
    fn part(
        &mut self,
        name: impl Fn() -> String,
        ty: &Type,
        value: &Value,
        context: Context<'_>,
    ) -> Data {
        let start = self.faults.len();
        let data = self.value(ty, value, context).unwrap_or_else(|fault| {
            self.faults.push(fault);
            Data::Unit
        });
        if self.faults.len() > start {
            Fault::prefix_all(&mut self.faults[start..], &name());
        }
        data
    }

    fn value(&mut self, ty: &Type, value: &Value, context: Context<'_>) -> Result {
        Ok(match (ty, value) {
            (Type::Bool, Value::Bool(value)) => Data::Bool(*value),
            (Type::Bool, _) => return Err(wrong_type("a bool", value)),
            (Type::Int(integer), _) => self.integer(integer, value)?,
            (Type::F64, _) => Data::F64(float(value)?),
            (Type::F32, _) => match float(value)? {
                wide if wide.is_finite() && !(wide as f32).is_finite() => {
                    return Err(out_of_range(format!("{wide:e} is out of range for f32")));
                }
                wide => Data::F32(wide as f32),
            },
            (Type::Path, Value::String(path)) => Data::Text(
                context.origin.map_or_else(|| path.clone(), |origin| origin.rebase(path)),
            ),
            (Type::Char, Value::String(text)) if text.chars().count() == 1 => {
                Data::Text(text.clone())
            }
            (Type::Char, _) => return Err(wrong_type("one character", value)),
            (Type::String | Type::Path, _) => {
                Data::Text(value.as_str().ok_or_else(|| wrong_type("a string", value))?.to_owned())
            }
            (&Type::Color { optional }, _) => match color(value)? {
                Some(color) => wrap(color.to_data(), optional),
                None => self.schema.zero(ty),
            },
            (&Type::Entity { optional }, _) => match (reference(value)?, context.replaced) {
                (0, Some(default)) if !optional => default.clone(),
                (0, _) => self.schema.zero(ty),
                (id, _) => wrap(Data::Entity((self.resolve)(id)?), optional),
            },
            (Type::List(item), Value::List(items)) => Data::Seq(self.list(item, items, context)),
            (Type::List(_), Value::String(text)) if text.is_empty() => {
                let message = "this list is blank, as an older Tiled leaves it; lists need 1.12";
                return Err(Fault::error(ProblemKind::WrongType, message));
            }
            (Type::List(_), _) => return Err(wrong_type("a list", value)),
            (Type::Enum(id), _) => {
                Data::variant(variant(&self.schema.enums[*id], value)?, Data::Unit)
            }
            (Type::Class(id), _) => {
                self.class_or_earlier_form(&self.schema.classes[*id], value, context)?
            }
            (Type::Unit | Type::Hidden { .. }, _) => self.schema.zero(ty),
        })
    }

    fn list(&mut self, ty: &Type, items: &[Value], context: Context<'_>) -> Vec<Data> {
        let read = |this: &mut Self, index: usize, replaced: Option<&Data>| {
            this.part(|| format!("[{index}]"), ty, &items[index], Context { replaced, ..context })
        };
        let mut list = Vec::from_iter((0..items.len()).map(|index| read(self, index, None)));
        let (Some(Data::Seq(inherited)), Type::Class(_) | Type::List(_)) = (context.replaced, ty)
        else {
            return list;
        };
        let schema = self.schema;
        // Its faults are noted already.
        let mut read_over = |index: usize, original: usize| {
            let noted = self.faults.len();
            let item = read(self, index, Some(&inherited[original]));
            self.faults.truncate(noted);
            item
        };
        let originals = schema.originals(ty, &list, inherited);
        let mut is_left = vec![true; inherited.len()];
        for (index, original) in originals.iter().enumerate() {
            if let &Some(original) = original {
                (list[index], is_left[original]) = (read_over(index, original), false);
            }
        }
        let mut left = (0..inherited.len()).filter(|&original| is_left[original]);
        if let Some(index) = originals.iter().position(Option::is_none)
            && left.any(|original| !read_over(index, original).same(&list[index]))
        {
            let message = "it is unclear which of the inherited items this is, so its members that \
                           Tiled cannot show have their defaults";
            let fault = Fault::warning(ProblemKind::InvalidValue, message);
            self.faults.push(fault.within(&format!("[{index}]")));
        }
        list
    }

    /// A level may date from before a member became an `Option`, or before its enum gained data.
    fn class_or_earlier_form(
        &mut self,
        class: &Class,
        value: &Value,
        context: Context<'_>,
    ) -> Result {
        let is_option = |given: &value::Class| {
            given.name.starts_with("Option<")
                || given.name.is_empty()
                    && given.members.iter().all(|(name, _)| [SOME, VALUE].contains(&name))
        };
        match (class.form, value) {
            (form, Value::Class(given)) if form != Form::Option || is_option(given) => {
                Ok(self.class(class, given, context.replaced))
            }
            (Form::Option, _) => {
                let context = Context { replaced: None, ..context };
                Ok(wrap(self.value(&class.members[1].ty, value, context)?, true))
            }
            (Form::Choice, Value::String(_)) => {
                let tag = self.value(&class.members[0].ty, value, context)?;
                let part = |m: &Member| {
                    if m.name == VARIANT { tag.clone() } else { self.schema.default_of(m) }
                };
                Ok(class.assemble(part))
            }
            _ => Err(wrong_type(&format!("the class `{}`", class.name), value)),
        }
    }

    fn class(&mut self, class: &Class, given: &value::Class, replaced: Option<&Data>) -> Data {
        given.members.0.iter().for_each(|property| self.check_known(class, property));
        let data = class.assemble(|member| {
            let mut names = [&member.name].into_iter().chain(&member.aliases);
            let set =
                names.find_map(|name| given.members.property(name)).filter(|_| member.is_shown());
            let outer = replaced.and_then(|whole| class.part_or_absent(member, whole));
            match (set, outer) {
                (Some(Property { name, value, .. }), outer) => {
                    let replaced = outer.as_deref().or(member.default.as_ref());
                    let context = Context { replaced, origin: given.origin.as_deref() };
                    self.part(|| name.clone(), &member.ty, value, context)
                }
                (None, Some(outer)) => {
                    self.schema.with_unshown(&member.ty, self.schema.default_of(member), &outer)
                }
                (None, None) => self.schema.default_of(member),
            }
        });
        let is_set = |name| given.members.get(name).is_some();
        if class.form == Form::Option && data == Data::None && is_set(VALUE) && !is_set(SOME) {
            let message = "this has no effect until `some` is ticked";
            self.faults.push(Fault::warning(ProblemKind::InvalidValue, message).within(VALUE));
        }
        data
    }

    fn check_known(&mut self, class: &Class, Property { name, .. }: &Property) {
        let answers =
            |member: &&Member| member.name == *name || member.aliases.iter().any(|a| a == name);
        let message = match class.members.iter().find(answers).map(|member| &member.ty) {
            Some(Type::Hidden { reason, .. }) => {
                format!("this member cannot be set in Tiled: {reason}")
            }
            Some(_) => return,
            None => {
                let shown = class.members.iter().filter(|member| member.is_shown());
                let hint = did_you_mean(name, shown.map(|member| &*member.name));
                format!("`{}` has no member `{}`{hint}", class.name, shorten(name))
            }
        };
        self.faults.push(Fault::warning(ProblemKind::UnknownMember, message).within(name));
    }

    fn integer(&mut self, Integer { name, min, max, .. }: &Integer, value: &Value) -> Result {
        let number = match value {
            Value::Int(number) => Some(i128::from(*number)),
            Value::Float(number) if number.fract() == 0.0 => Some(*number as i128),
            Value::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        let number = number.ok_or_else(|| wrong_type("a whole number", value))?;
        if !(*min..=*max).contains(&number) {
            let shown = value
                .as_float()
                .filter(|n| n.abs() > 1e30)
                .map_or(number.to_string(), |n| format!("{n:e}"));
            return Err(out_of_range(format!(
                "{shown} is out of range for {name} ({min} to {max})"
            )));
        }
        if matches!(value, Value::Int(_)) && i32::try_from(number).is_err() {
            let message = format!("the editor will cut {number} to 32 bits; write it as a string");
            self.faults.push(Fault::warning(ProblemKind::OutOfRange, message));
        }
        Ok(Data::Int(number))
    }
}

fn wrap(data: Data, optional: bool) -> Data {
    if optional { Data::Some(Box::new(data)) } else { data }
}

fn wrong_type(expected: &str, found: &Value) -> Fault {
    Fault::error(ProblemKind::WrongType, format!("expected {expected}, found {}", found.describe()))
}

fn out_of_range(message: String) -> Fault {
    Fault::error(ProblemKind::OutOfRange, message)
}

fn float(value: &Value) -> Result<f64> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_float(),
    }
    .ok_or_else(|| wrong_type("a number", value))
}

fn color(value: &Value) -> Result<Option<Color>> {
    match value {
        Value::Color(color) => Some(*color),
        Value::String(text) => Color::parse_optional(text).ok(),
        _ => None,
    }
    .ok_or_else(|| wrong_type("a colour", value))
}

fn reference(value: &Value) -> Result<u32> {
    match *value {
        Value::Object(id) => Some(id),
        _ => value.whole().and_then(|id| id.try_into().ok()),
    }
    .ok_or_else(|| wrong_type("an object reference", value))
}

fn variant(Enum { name: type_name, variants }: &Enum, value: &Value) -> Result<&'static str> {
    let type_name = type_name.trim_end_matches(".variant");
    let tag = value.as_class().and_then(|members| members.get(VARIANT));
    match tag.unwrap_or(value) {
        Value::String(given) => {
            let found = variants.iter().find(|variant| variant.answers_to(given));
            found.map(|variant| variant.name).ok_or_else(|| {
                let names = variants.iter().map(|variant| variant.name);
                let mut hint = did_you_mean(given, names.clone());
                if hint.is_empty() {
                    hint = format!("; it has {}", shorten(&names.collect::<Vec<_>>().join(", ")));
                }
                let message = format!("`{type_name}` has no variant {}{hint}", quote(given));
                Fault::error(ProblemKind::InvalidValue, message)
            })
        }
        other => {
            let expected = || wrong_type(&format!("a variant of `{type_name}`"), other);
            let index = other.whole().ok_or_else(expected)?;
            let found = usize::try_from(index).ok().and_then(|index| variants.get(index));
            let last = variants.len() - 1;
            let error =
                || out_of_range(format!("{index} is out of range for `{type_name}` (0 to {last})"));
            found.map(|variant| variant.name).ok_or_else(error)
        }
    }
}
