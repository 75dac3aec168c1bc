//! Old levels and projects, in a game whose code has moved on.

use crate::game::{self, Position, Solid, data};
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, ProblemKind, export_types};

data! {
    /// Was `Body`.
    #[derive(Default)]
    pub struct Physics { #[serde(alias = "mass")] weight: f32, bounce: Option<f64> }

    /// Was `Side`, which had no data.
    pub enum Wing { Centre(f32), #[serde(alias = "Left")] Port, Right }
}

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Later {
        components {
            side: Wing,
            #[alias("body")]
            physics: Physics,
            solid: Solid,
            position: Position,
        }
        archetypes {
            #[alias("Bumper")]
            Popper { position, physics: Physics { weight: 9.0, bounce: None } }
        }
    }
}

#[test]
fn renamed_things_load_through_their_aliases() {
    let body = component("body", &(member("mass", "float", 2) + &member("bounce", "float", 0.5)));
    let both = component("body", &(member("mass", "float", 2) + &member("weight", "float", 3)));
    let objects = [
        object(1, r#"type="Bumper""#, ""),
        object(
            2,
            r#"type="Bumper""#,
            &(body + &component("side", &member("value", "string", "Left"))),
        ),
        object(3, "", &both),
    ];
    let mut world = Later::new();
    let loaded = Loader::new(source(&objects.concat())).strict(true).load(&mut world).unwrap();
    assert_eq!(get(&world, &loaded, 1), Some(&Physics { weight: 9.0, bounce: None }));
    assert_eq!(get(&world, &loaded, 2), Some(&Physics { weight: 2.0, bounce: Some(0.5) }));
    assert_eq!(get(&world, &loaded, 2), Some(&Wing::Port));
    assert_eq!(get(&world, &loaded, 3), Some(&Physics { weight: 3.0, bounce: None }));
}

#[test]
fn a_stale_project_is_a_warning_and_an_export_mends_it() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("p.tiled-project");
    export_types(&game::World::new(), &project).unwrap();
    let map = tmx(&object(1, "", &(component("body", "") + &component("score", ""))));
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    let mut loader =
        Loader::new(ecs_tiled::Source::file(folder.path().join("a.tmx")).project(&project));

    let mut world = Later::new();
    let loaded = loader.load(&mut world).unwrap();
    let kinds: Vec<_> = loaded.warnings.iter().map(|warning| warning.kind).collect();
    assert_eq!(kinds, [ProblemKind::StaleProject, ProblemKind::UnknownComponent]);
    assert!(loaded.warnings[0].message.contains("`body`"));
    assert_eq!(get(&world, &loaded, 1), Some(&Physics::default()));

    export_types(&world, &project).unwrap();
    assert_eq!(loader.load(&mut world).unwrap().warnings, loaded.warnings[1..]);
    let types = read_json(&project)["propertyTypes"].take();
    let has = |name: &str| types.as_array().unwrap().iter().any(|custom| custom["name"] == name);
    assert_eq!(
        ["physics", "body", "Popper", "Bumper", "score"].map(has),
        [true, true, true, true, false]
    );
}

mod reordered {
    use super::*;

    define_world! {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub struct World {
            components { position: Position, solid: Solid, #[alias("body")] physics: Physics, side: Wing }
            archetypes {
                #[alias("Bumper")]
                Popper { physics: Physics { weight: 9.0, bounce: None }, position }
            }
        }
    }

    #[test]
    fn reordering_components_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let project = folder.path().join("p.tiled-project");
        export_types(&Later::new(), &project).unwrap();
        assert!(!export_types(&World::new(), &project).unwrap().changed);

        let objects =
            object(1, r#"type="Popper""#, &(component("solid", "") + &component("side", "")));
        let mut world = World::new();
        let loaded = load(&mut world, &objects).unwrap();
        assert_eq!(get(&world, &loaded, 1), Some(&Wing::Centre(0.0)));
        assert_eq!(get(&world, &loaded, 1), Some(&Popper::declared().physics));
    }
}
