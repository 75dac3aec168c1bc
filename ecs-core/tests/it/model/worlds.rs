//! The worlds under test. They have the same components, so a save from one opens in another,
//! and differ in their attributes.

use super::Run;
use super::kits::{Kit, Seed, Stamp};
use super::naive::Rules;
use super::parts::*;
use ecs_core::prelude::*;
use ecs_core::{Cloneable, Loadable, Savable, SerdeWorld};

/// What they have in common.
#[rustfmt::skip]
pub trait Subject:
    Clone + Cloneable + Savable + Loadable + SerdeWorld + serde::Serialize
    + Has<Place> + Tracks<Speed> + Has<Name> + Tracks<Health> + Has<Tag> + Has<Cache> + Has<Wide>
    + Has<Owner> + Tracks<Target> + Tracks<ChildOf> + Has<Captor> + Has<Asleep> + Has<Offset>
    + Has<Memo> + Has<Body> + Has<Voice>
    + HasResource<u64> + HasResource<[Cursor<Hit>; 2]> + HasEvent<Hit>
    + HasArchetype<<Self as Subject>::Mover>
    + HasArchetype<<Self as Subject>::Hero>
    + HasArchetype<<Self as Subject>::Giant>
{
    const RULES: Rules;
    type Mover: Stamp;
    type Hero: Stamp;
    type Giant: Stamp;

    fn health(hero: &mut Self::Hero) -> &mut Health;

    /// One of the operations that only a linked world has.
    fn linked_step(_: &mut Run<'_, Self>) {}

    /// The checks that only a linked world has.
    fn check_links(_: &Run<'_, Self>, _: Entity) {}

    fn check_indexes(_: &mut Run<'_, Self>) {}

    fn compact_rows(&mut self) {}
}

/// Declares a world in a module of its own. Each list is the attribute for one sort of entry.
macro_rules! world {
    ($module:ident, compactable: $compactable:tt, linked: false) => {
        world!($module, $compactable, false, {},
            [], [], [], [], [], [#[transient]], [#[transient]], [], []);
    };
    ($module:ident, compactable: $compactable:tt, linked: true $(, $more:meta)?) => {
        world!($module, $compactable, true, {
                fn linked_step(run: &mut Run<'_, Self>) {
                    run.linked_step();
                }

                fn check_links(run: &Run<'_, Self>, entity: Entity) {
                    run.check_links(entity);
                }

                fn check_indexes(run: &mut Run<'_, Self>) {
                    run.check_index::<Memo>();
                    run.check_index::<Offset>();
                }
            },
            [$(#[$more])?], [#[index]], [#[relation(cascade)]], [#[relation]], [#[disables]], [#[local(reclaim)]], [#[local]],
            [#[children(child_of: Limb, Hero)] #[children(target: Mover)]],
            [#[children(owner: Mover)]]);
    };
    ($module:ident, false, $linked:tt, $methods:tt, $($lists:tt),*) => {
        world!(@ $module, false, $linked, $methods, [], $($lists),*);
    };
    ($module:ident, true, $linked:tt, { $($methods:tt)* }, $($lists:tt),*) => {
        world!(@ $module, true, $linked, {
                $($methods)*

                fn compact_rows(&mut self) {
                    self.compact();
                }
            },
            [#[compactable]], $($lists),*);
    };
    (
        @ $module:ident, $compactable:tt, $linked:tt, { $($methods:tt)* }, [$($world:tt)*],
        [$($more:tt)*], [$($index:tt)*], [$($cascade:tt)*], [$($plain:tt)*], [$($disables:tt)*], [$($reclaim:tt)*], [$($local:tt)*],
        [$($giant:tt)*], [$($limb:tt)*]
    ) => {
        pub mod $module {
            use super::*;

            define_world! {
                $($world)* $($more)*
                #[derive(Clone, Debug, Serialize, Deserialize)]
                pub struct World {
                    components {
                        place: Place,
                        #[track] #[requires(place)] speed: Speed,
                        name: Name,
                        #[track] #[requires(name, place)] health: Health,
                        tag: Tag,
                        #[transient] cache: Cache,
                        wide: Wide,
                        $($cascade)* owner: Owner,
                        $($plain)* #[track] target: Target,
                        $($cascade)* #[track] child_of: ChildOf,
                        $($plain)* $($disables)* captor: Captor,
                        $($disables)* asleep: Asleep,
                        $($index)* #[requires(child_of)] offset: Offset,
                        $($index)* memo: Memo,
                        $($reclaim)* #[requires(place)] body: Body,
                        $($local)* #[requires(body)] voice: Voice,
                    }
                    resources { score: u64, cursors: [Cursor<Hit>; 2] }
                    events { hit: Hit }
                    archetypes {
                        Mover { place: 1, speed: Speed(2) }
                        Hero: Mover {
                            place: 3, name: Name::new(4), health: Health::new(5), tag: Tag::new(0)
                        }
                        $($giant)* Giant: Mover { place: 6 }
                        $($limb)* Limb { child_of: ChildOf(Entity::DANGLING), offset: Offset::new(7) }
                    }
                }
            }

            stamps! {
                0 Mover { place, speed }
                1 Hero { place, speed, name, health, tag }
                2 Giant { place, speed }
            }

            impl Subject for World {
                const RULES: Rules = Rules { compactable: $compactable, linked: $linked };
                type Mover = Mover;
                type Hero = Hero;
                type Giant = Giant;

                fn health(hero: &mut Hero) -> &mut Health {
                    &mut hero.health
                }

                $($methods)*
            }
        }
    };
}

macro_rules! stamps {
    ($($index:literal $stamp:ident { $($field:ident),* })*) => {$(
        impl Kit for $stamp {
            fn make(seed: Seed) -> Self {
                Self { $($field: Kit::make(seed)),* }
            }

            fn write(&self, values: &mut Values) {
                $(self.$field.write(values);)*
            }
        }

        impl Stamp for $stamp {
            const INDEX: usize = $index;

            fn place(&mut self) -> &mut Place {
                &mut self.place
            }
        }
    )*};
}

world!(plain, compactable: false, linked: false);
world!(compactable, compactable: true, linked: false);
world!(linked, compactable: false, linked: true);
world!(full, compactable: true, linked: true);
world!(incremental_linked, compactable: false, linked: true, incremental);
world!(incremental_full, compactable: true, linked: true, incremental);
