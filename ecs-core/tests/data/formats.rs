//! Template files in each text format that is tested.

use ecs_core::prelude::*;
use ecs_core::{SerdeWorld, TemplateFile};
use serde::Serialize;

#[derive(Clone, Copy, Debug)]
pub enum Text {
    Json,
    Ron,
    Toml,
}

pub use Text::*;

impl Text {
    pub const ALL: [Self; 3] = [Json, Ron, Toml];

    pub fn write(self, value: &impl Serialize) -> String {
        match self {
            Json => serde_json::to_string(value).unwrap(),
            Ron => ron::to_string(value).unwrap(),
            Toml => toml::to_string(value).unwrap(),
        }
    }

    pub fn read<W: SerdeWorld>(self, text: &str) -> Result<TemplateFile<W>, String> {
        match self {
            Json => serde_json::from_str(text).map_err(|error| error.to_string()),
            Ron => ron::from_str(text).map_err(|error| error.code.to_string()),
            Toml => toml::from_str(text).map_err(|error| error.message().to_string()),
        }
    }

    pub fn load<W: SerdeWorld>(self, world: &mut W, texts: &[&str]) -> Result<(), String> {
        let files = texts.iter().map(|text| self.read(text)).collect::<Result<Vec<_>, _>>()?;
        world.load_templates(&files).map_err(|error| error.to_string())
    }

    /// A new world with these files loaded.
    #[track_caller]
    pub fn open<W: SerdeWorld>(self, texts: &[&str]) -> W {
        let mut world = W::new();
        if let Err(error) = self.load(&mut world, texts) {
            panic!("{self:?}: {error}\n{texts:#?}");
        }
        world
    }
}

/// Checks that the world's own file gives the same templates again, in each format.
#[track_caller]
pub fn assert_loads_back<W: SerdeWorld>(world: &W) {
    for format in Text::ALL {
        let text = format.write(&world.template_file());
        let loaded: W = format.open(&[&text]);
        assert!(loaded.kind_names().eq(world.kind_names()));
        for name in W::archetypes().iter().map(|info| info.name()).chain(world.kind_names()) {
            let [old, new] = [world, &loaded].map(|it| it.template_prefab(name).unwrap());
            let [old_value, new_value] =
                [&old, &new].map(|it| ecs_core::reflect::Value::of(it).unwrap());
            assert!(old_value.same(&new_value), "{format:?}\n{old_value}\n{new_value}\n{text}");
            assert_eq!(old.tree_size(), new.tree_size());
        }
    }
}
