//! What the values of a list look like to serde: the names and kinds that their bytes leave out.
//!
//! A *node* stands for a type, and lists the *forms* that its values were seen to take, such as an
//! enum's variants. A form *links* to a node for each of its parts. A value is the number of its form,
//! unless its node is *plain*, and then its parts. Every value takes at least one byte.
//!
//! As bytes, a shape is the root's link and a list of nodes, each a list of forms. A form is its kind's
//! number, a variant's name, and its links; those of a tuple or a struct come after their count. A link
//! is a field's name, and its node's number plus 1, or 0 if no value was ever there.

use crate::save::fault::Fault;
use crate::save::wire::{Input, Wire, damaged, put_bytes};
use alloc::vec::Vec;
use core::cell::Cell;

/// The most forms of one node, and the most fields of one struct. Names are searched one by one.
pub(super) const MAX_WIDTH: usize = 16_384;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $noun:literal,)*) => {
        /// The order is part of the format. Integers wider than a byte are varints, zigzagged if signed.
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum Kind {
            $($(#[$doc])* $kind,)*
            /// The kind of no form. In a link, it says that each value starts with its form's number.
            Tagged,
        }

        impl Kind {
            const OF_FORMS: &[Self] = &[$(Self::$kind),*];

            pub(super) fn noun(self) -> &'static str {
                [$($noun,)* "nothing"][self as usize]
            }
        }
    };
}

kinds! {
    /// One byte, 0.
    Unit = "a unit",
    Bool = "a bool",
    U8 = "a u8", U16 = "a u16", U32 = "a u32", U64 = "a u64", U128 = "a u128",
    I8 = "an i8", I16 = "an i16", I32 = "an i32", I64 = "an i64", I128 = "an i128",
    /// Little-endian, as is `F64`.
    F32 = "an f32", F64 = "an f64",
    Char = "a char",
    Text = "a string",
    /// Laid out as a list of `u8`, to which it links.
    Bytes = "bytes",
    None = "`None`",
    Some = "`Some`",
    /// A length and the items.
    List = "a list",
    /// A length, and each key before its value.
    Map = "a map",
    Tuple = "a tuple",
    /// Every value has every field, in order.
    Struct = "a struct",
    /// A struct whose fields vary. Each comes after its number plus 1, and a 0 ends them.
    Sparse = "a struct",
    UnitVariant = "a variant",
    /// A variant with contents, which are one value.
    Variant = "a variant",
}

impl Kind {
    /// Whether the form's number is written even while it is its node's only one. Another is likely to
    /// turn up, and what has been written would then have to be written again.
    fn is_choice(self) -> bool {
        matches!(self, Self::None | Self::Some) || self.is_variant()
    }

    pub(super) fn is_variant(self) -> bool {
        matches!(self, Self::UnitVariant | Self::Variant)
    }

    pub(super) fn is_struct(self) -> bool {
        matches!(self, Self::Struct | Self::Sparse)
    }

    /// How many links a form of this kind has, if that is fixed.
    pub(super) fn links(self) -> Option<usize> {
        match self {
            Self::Tuple | Self::Struct | Self::Sparse => None,
            Self::Bytes | Self::Some | Self::List | Self::Variant => Some(1),
            Self::Map => Some(2),
            _ => Some(0),
        }
    }
}

/// Where a value stands: at the root, or as a part of a form.
#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    /// Empty, except for a struct's field.
    pub(super) name: &'a str,
    pub(super) node: u32,
    /// The kind of the node's only form, or `Tagged`. [`Shape::settle`] keeps it.
    pub(super) plain: Kind,
}

impl Link<'_> {
    /// No value has stood here.
    pub(super) const UNUSED: Link<'static> = Link { name: "", node: u32::MAX, plain: Kind::Tagged };

    pub(super) fn is_unused(&self) -> bool {
        self.node == Self::UNUSED.node
    }
}

pub(super) struct Form<'a> {
    pub(super) kind: Kind,
    /// Empty, except for a variant.
    pub(super) name: &'a str,
    pub(super) links: Vec<Link<'a>>,
    /// The fields of the struct that last read this form, and how they compare.
    pub(super) compared: Cell<Option<(&'static [&'static str], Fit)>>,
}

/// How a saved struct's fields compare with those of the type that reads it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Same,
    Edited,
    /// A saved field is unknown, and a name that is known was not saved. It holds how many saved
    /// fields are known.
    PerhapsRenamed(usize),
}

impl<'a> Form<'a> {
    pub(super) fn new(kind: Kind, name: &'a str, links: Vec<Link<'a>>) -> Self {
        Self { kind, name, links, compared: Cell::new(None) }
    }

    /// Whether a value belongs here. `len` counts only for a tuple.
    #[inline]
    pub(super) fn holds(&self, kind: Kind, name: &str, len: usize) -> bool {
        match kind {
            Kind::Struct => self.kind.is_struct(),
            Kind::Tuple => self.kind == kind && self.links.len() == len,
            Kind::UnitVariant | Kind::Variant => self.kind == kind && same_name(self.name, name),
            _ => self.kind == kind,
        }
    }
}

/// serde hands over the same `&'static str` each time, so the addresses nearly always settle it.
#[inline]
pub(super) fn same_name(a: &str, b: &str) -> bool {
    core::ptr::eq(a, b) || a == b
}

pub(super) fn plain_kind(forms: &[Form<'_>]) -> Kind {
    match forms {
        [only] if !only.kind.is_choice() => only.kind,
        _ => Kind::Tagged,
    }
}

pub(super) struct Shape<'a> {
    pub(super) root: Link<'a>,
    pub(super) nodes: Vec<Vec<Form<'a>>>,
}

impl<'a> Shape<'a> {
    pub(super) fn new() -> Self {
        Self { root: Link::UNUSED, nodes: Vec::new() }
    }

    #[inline]
    pub(super) fn forms(&self, link: &Link<'_>) -> &[Form<'a>] {
        self.nodes.get(link.node as usize).map_or(&[], Vec::as_slice)
    }

    /// Reads a value's form, and leaves the input at its parts.
    #[inline]
    pub(super) fn form(&self, link: &Link<'_>, input: &mut Input<'_>) -> Result<&Form<'a>, Fault> {
        let number = if link.plain == Kind::Tagged { input.number()? } else { 0 };
        self.forms(link).get(number).ok_or_else(|| damaged("a value does not fit its shape"))
    }

    /// Brings each link's `plain` up to date.
    pub(super) fn settle(&mut self) {
        let kinds: Vec<_> = self.nodes.iter().map(|forms| plain_kind(forms)).collect();
        let links = self.nodes.iter_mut().flatten().flat_map(|form| &mut form.links);
        for link in links.chain([&mut self.root]) {
            link.plain = kinds.get(link.node as usize).copied().unwrap_or(Kind::Tagged);
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let out = &mut bytes;
        self.root.node.wrapping_add(1).put(out);
        self.nodes.len().put(out);
        for forms in &self.nodes {
            forms.len().put(out);
            for Form { kind, name, links, .. } in forms {
                out.push(*kind as u8);
                if kind.is_variant() {
                    put_bytes(out, name.as_bytes());
                }
                if kind.links().is_none() {
                    links.len().put(out);
                }
                for link in links {
                    if kind.is_struct() {
                        put_bytes(out, link.name.as_bytes());
                    }
                    link.node.wrapping_add(1).put(out);
                }
            }
        }
        bytes
    }

    pub(super) fn from_bytes(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut input = Input(bytes);
        let mut shape = Self { root: read_link(&mut input, false)?, nodes: Vec::new() };
        for _ in 0..input.length()? {
            let forms = (0..within_width(input.length()?)?).map(|_| read_form(&mut input));
            shape.nodes.push(forms.collect::<Result<_, _>>()?);
        }
        shape.settle();
        input.finish().map(|()| shape)
    }
}

pub(super) fn within_width(count: usize) -> Result<usize, Fault> {
    if count > MAX_WIDTH {
        let cause = format_args!("a type has more than {MAX_WIDTH} variants or fields");
        return Err(Fault::new(cause));
    }
    Ok(count)
}

fn read_link<'a>(input: &mut Input<'a>, is_field: bool) -> Result<Link<'a>, Fault> {
    let name = if is_field { input.text()? } else { "" };
    Ok(Link { name, node: input.number::<u32>()?.wrapping_sub(1), ..Link::UNUSED })
}

fn read_form<'a>(input: &mut Input<'a>) -> Result<Form<'a>, Fault> {
    let kind = Kind::OF_FORMS.get(usize::from(input.byte()?));
    let &kind = kind.ok_or_else(|| damaged("a shape has an unknown kind"))?;
    let name = if kind.is_variant() { input.text()? } else { "" };
    let count = kind.links().map_or_else(|| input.length(), Ok)?;
    if kind.is_struct() {
        within_width(count)?;
    }
    if count == 0 && matches!(kind, Kind::Tuple | Kind::Struct) {
        return Err(damaged("a shape has a value that takes no bytes"));
    }
    let links = (0..count).map(|_| read_link(input, kind.is_struct()));
    Ok(Form::new(kind, name, links.collect::<Result<_, _>>()?))
}
