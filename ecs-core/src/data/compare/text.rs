//! A [`Value`] in words.

use crate::data::reflect::{Step, Value};
use core::fmt::{self, Write};

/// One line in the manner of `Debug`, with every digit of each number. A precision, as in `{:.80}`,
/// cuts it off with `…` after that many characters.
///
/// ```
/// let value = ecs_core::reflect::Value::of(&(0.1f32, Some("key")))?;
/// assert_eq!(format!("{value} {value:.4}"), r#"[0.1, Some("key")] [0.1…"#);
/// # Ok::<(), ecs_core::reflect::ValueError>(())
/// ```
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Line { room: f.precision().unwrap_or(usize::MAX), is_cut: false, f };
        let outcome = describe(self, &mut line);
        if line.is_cut { f.write_char('…') } else { outcome }
    }
}

/// Fails once it is full, which stops the walk through a large value.
struct Line<'a, 'f> {
    f: &'a mut fmt::Formatter<'f>,
    room: usize,
    is_cut: bool,
}

impl Write for Line<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if let Some((end, _)) = text.char_indices().nth(self.room) {
            self.f.write_str(&text[..end])?;
            self.is_cut = true;
            return Err(fmt::Error);
        }
        self.room -= text.chars().count();
        self.f.write_str(text)
    }
}

fn describe(value: &Value, line: &mut Line) -> fmt::Result {
    let (name, open, close) = match value {
        Value::Bool(value) => return write!(line, "{value}"),
        Value::Int(value) => return write!(line, "{value}"),
        Value::Huge(value) => return write!(line, "{value}"),
        Value::F32(value) => return write!(line, "{value:?}"),
        Value::F64(value) => return write!(line, "{value:?}"),
        Value::Text(value) => return write!(line, "{value:?}"),
        Value::Bytes(bytes) => return write!(line, "{bytes:?}"),
        Value::Entity(entity) => return write!(line, "{entity}"),
        Value::None => return line.write_str("None"),
        Value::Absent => return line.write_str("not written"),
        Value::Unset(cause) => return write!(line, "<{cause}>"),
        Value::Variant(name, data) if **data == Value::Unit => return line.write_str(name),
        Value::Variant(name, _) => (*name, '(', ')'),
        Value::Some(_) => ("Some", '(', ')'),
        Value::Unit => ("", '(', ')'),
        Value::Seq(_) => ("", '[', ']'),
        Value::Map(_) | Value::Struct(_) => ("", '{', '}'),
    };
    write!(line, "{name}{open}")?;
    for (index, (step, part)) in value.parts().enumerate() {
        line.write_str(if index == 0 { "" } else { ", " })?;
        if let Step::Field(name) = step {
            write!(line, "{name}: ")?;
        } else if let Value::Map(entries) = value {
            describe(&entries[index].0, line)?;
            line.write_str(": ")?;
        }
        describe(part, line)?;
    }
    line.write_char(close)
}
