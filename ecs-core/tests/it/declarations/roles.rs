//! What a world knows about its relations, children, and local and disabling components.

use ecs_core::prelude::*;
use ecs_core::{Cascades, Compact, ComponentInfo, HandsBack, HasRelation};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
struct ChildOf(Entity);
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Aim(Entity, u8);
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Pooled;
struct Voice;
struct Body;

define_world! {
    #[compactable]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct World {
        components {
            #[requires(child_of)] offset: u8,
            #[relation(cascade)] child_of: ChildOf,
            #[relation] #[track] aim: Aim,
            #[disables] pooled: Pooled,
            #[local] #[requires(body)] voice: Voice,
            #[local(reclaim)] #[requires(offset)] body: Body,
        }
        archetypes {
            Gem {}
            #[children(child_of: Gem, Gem)]
            Wand { child_of, offset }
            Sight { aim: Aim(Entity::DANGLING, 3) }
            #[children(child_of: Wand)]
            abstract Armed {}
            #[children(child_of: Gem)]
            #[children(aim: Sight)]
            Hero: Armed {}
        }
    }
}

#[test]
fn components_report_their_roles() {
    fn has_traits<W: Compact + Cascades<ChildOf> + HasRelation<Aim> + HandsBack<Body>>() {}
    has_traits::<World>();

    let names = |is: fn(&ComponentInfo) -> bool| -> Vec<_> {
        World::components().iter().filter(|info| is(info)).map(ComponentInfo::name).collect()
    };
    assert_eq!(names(ComponentInfo::is_relation), ["child_of", "aim"]);
    assert_eq!(names(ComponentInfo::cascades), ["child_of"]);
    assert_eq!(names(ComponentInfo::disables), ["pooled"]);
    assert_eq!(names(ComponentInfo::is_local), ["voice", "body"]);
    assert_eq!(names(ComponentInfo::is_reclaimed), ["body"]);
    assert!(names(ComponentInfo::is_transient).is_empty());
}

#[test]
fn a_tree_counts_inherited_and_nested_children() {
    let sizes = World::archetypes().iter().map(|info| (info.name(), info.tree_size()));
    assert!(sizes.eq([("Gem", 1), ("Wand", 3), ("Sight", 1), ("Hero", 6)]));
}

#[test]
fn a_relation_without_a_value_names_no_entity() {
    assert_eq!(Wand::declared().child_of.0, Entity::DANGLING);
    assert_eq!(Sight::declared().aim.1, 3);
}
