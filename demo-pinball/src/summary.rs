//! What pinball adds to the shell's summary.

use demo_shell::Value;
use ecs_core::prelude::*;

use crate::resources::Faults;
use crate::{World, table};

pub(crate) fn details(world: &World) -> Vec<(&'static str, Value)> {
    let Faults { escaped, stuck } = *world.resource();
    let table = table::name(world);
    vec![("escaped", escaped.into()), ("stuck", stuck.into()), ("table", table.into())]
}
