//! Naming a system after its type.

use alloc::format;
use alloc::string::String;
use core::panic::Location;

/// `fall` for `game::physics::fall<World>`. A closure or a function pointer has no name of its own,
/// so it gets the file and line that added it.
#[track_caller]
pub(super) fn name_of<F>() -> String {
    let caller = Location::caller();
    function_name(core::any::type_name::<F>()).unwrap_or_else(|| {
        let file = caller.file().rsplit(['/', '\\']).next().unwrap_or_default();
        format!("{file}:{}", caller.line())
    })
}

fn function_name(type_name: &str) -> Option<String> {
    let (mut path, mut depth) = (String::new(), 0);
    // The `>` of an arrow closes no bracket.
    for letter in type_name.replace("->", "-").chars() {
        match letter {
            '<' => depth += 1,
            '>' => depth -= 1,
            _ if depth == 0 => path.push(letter),
            _ => {}
        }
    }
    let (_, name) = path.rsplit_once("::")?;
    (!path.contains('(') && !name.starts_with('{')).then(|| name.into())
}
