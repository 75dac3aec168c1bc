//! The worlds that the examples in this crate's documentation start from.

/// Opens a documentation example, with the example world hidden and `world` in scope.
macro_rules! example {
    () => {
        concat!("```\n", example_world!("Clone, Debug"))
    };
    (relations) => {
        concat!(
            "```\n",
            "# use ecs_core::prelude::*;\n",
            "# struct ChildOf(Entity); struct Target(Entity); struct Offset(i32); struct Place(i32);\n",
            "# define_world! { struct World { components {\n",
            "#     #[relation(cascade)] child_of: ChildOf, #[relation] target: Target,\n",
            "#     offset: Offset, place: Place,\n",
            "# }}}\n",
            "# let mut world = World::new();",
        )
    };
    (serde) => {
        concat!("```\n", example_world!("Clone, Debug, Serialize, Deserialize"))
    };
}

macro_rules! example_world {
    ($derives:literal) => {
        concat!(
            "# use ecs_core::prelude::*;\n",
            "# macro_rules! data { ($($item:item)*) => {$(\n",
            "#     #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)] $item\n",
            "# )*}}\n",
            "# data! {\n",
            "#     struct Position { x: f32, y: f32 } struct Velocity { x: f32, y: f32 }\n",
            "#     struct Sprite(u32); struct Health(i32); struct Player; struct Score(u32); struct Hit(i32);\n",
            "# }\n",
            "# define_world! { #[derive(",
            $derives,
            ")] struct World {\n",
            "#     components { position: Position, #[requires(position)] velocity: Velocity,\n",
            "#         sprite: Sprite, #[track] health: Health, player: Player }\n",
            "#     resources { score: Score } events { hit: Hit }\n",
            "#     archetypes { Good { position, velocity, sprite: Sprite(13) } }\n",
            "# }}\n",
            "# let mut world = World::new();",
        )
    };
}
