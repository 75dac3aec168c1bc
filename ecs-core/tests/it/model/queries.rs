//! Every way of going through a query, on a range of queries.

use super::Run;
use super::choices::Choices;
use super::naive::{Naive, Row};
use super::parts::*;
use super::terms::{Filter, Seen, Term, bumped};
use super::worlds::Subject;
use ecs_core::prelude::*;
use ecs_core::{Error, Within};
use std::sync::Mutex;

/// Pairs take quadratic time, so only small queries are paired.
const MOST_PAIRED: usize = if cfg!(miri) { 8 } else { 80 };

impl<W: Subject> Run<'_, W> {
    pub fn query_any(&mut self) {
        let queries = [
            Self::query::<Entity, Without<Place>>,
            Self::query::<(&mut Place, &Speed), ()>,
            Self::query::<(Entity, &mut Speed), Without<Tag>>,
            Self::query::<(&Place, Option<&mut Health>), Or<(With<Wide>, Without<Name>)>>,
            Self::query::<(Mut<Speed>, Option<(Mut<Health>, &Cache)>), ()>,
            Self::query::<(&mut Name, &mut Tag), (With<Place>, Without<Cache>)>,
            Self::query::<(Option<&mut Speed>, Entity), Or<(Added<Speed>, Changed<Health>)>>,
            Self::query::<(&mut Health, Option<&mut Wide>), ChangedThisTick<Speed>>,
            Self::query::<(Entity, Option<&mut Asleep>), Or<(With<Captor>, Added<ChildOf>)>>,
            Self::query::<(&mut Body, Option<(&ChildOf, &Captor)>), ()>,
        ];
        self.one_of(&queries);
    }

    fn query<Q: Term + Within<W>, F: Filter + Within<W>>(&mut self) {
        let some = [(); 3].map(|()| self.entity());
        go_through(self.world.view_mut::<Q, F>(), some, &mut self.choices, &mut self.naive);
    }

    pub fn chunks(&mut self) {
        let mut visits = Vec::new();
        let query = self.world.query_filtered_mut::<(&Place, &mut Speed), Without<Wide>>();
        for (places, speeds) in query.chunks() {
            assert!(places.len() == speeds.len() && !places.is_empty());
            for (&place, speed) in places.iter().zip(speeds) {
                visits.push(vec![Some(place.into()), Some(speed.0.into())]);
                speed.0 = bumped(Speed::KIND, speed.0);
            }
        }
        let order = self.naive.matches::<(&Place, &Speed), Without<Wide>>();
        let expected = order.iter().map(|&e| self.naive.expect_visit::<(&Place, &mut Speed)>(e));
        assert_eq!(visits, expected.collect::<Vec<_>>());

        let mut bytes = Vec::new();
        let count = self.world.query::<&Place>().pack(&mut bytes);
        let order = self.naive.matches::<&Place, ()>();
        let places = order.iter().filter_map(|e| self.naive.rows[e].values[Place::KIND]);
        assert_eq!(count, places.clone().count());
        assert_eq!(bytes, places.flat_map(u32::to_ne_bytes).collect::<Vec<_>>());
    }
}

/// `some` are for the lookups.
fn go_through<Q: Term, F: Filter>(
    mut query: Query<'_, Q, F>,
    some: [Entity; 3],
    choices: &mut Choices<'_>,
    naive: &mut Naive,
) {
    let mut order = naive.matches::<Q, F>();
    let (head, refusal) = (choices.below(order.len() + 1), naive.refusal::<Q, F>(&some));
    let mut visits = Vec::new();
    let mut visit = |item: Q::Item<'_>| visits.push(seen::<Q>(item));
    assert_eq!((query.iter_mut().count(), query.is_empty()), (order.len(), order.is_empty()));
    assert_eq!(query.get(some[0]).is_some(), order.contains(&some[0]));

    let way = choices.below(9);
    match way {
        0 => {
            for item in &mut query {
                visit(item);
            }
        }
        1 => query.iter_mut().for_each_baseline(visit),
        2 => {
            let mut iter = query.iter_mut();
            iter.by_ref().take(head).for_each(&mut visit);
            match choices.flip() {
                true => iter.for_each(visit),
                false => assert_eq!(iter.count(), order.split_off(head).len()),
            }
        }
        3 => {
            query.for_each_in(some, visit);
            order = some.into_iter().filter(|entity| order.contains(entity)).collect();
        }
        4 if order.len() <= MOST_PAIRED => {
            query.for_each_pair(|a, b| visits.extend([seen::<Q>(a), seen::<Q>(b)]));
            let pairs = order
                .iter()
                .enumerate()
                .flat_map(|(index, &a)| order[index + 1..].iter().flat_map(move |&b| [a, b]));
            order = pairs.collect();
        }
        5 => {
            let found = query.get_disjoint_mut(some).map(|items| items.map(visit));
            order = if found.is_ok() { some.into() } else { Vec::new() };
            assert_eq!(found.err().map(without_filter), refusal);
        }
        6 => match query.single_mut().map(visit) {
            Ok(()) => assert_eq!(order.len(), 1),
            Err(Error::NoMatch { .. }) => assert_eq!(order, []),
            Err(Error::ManyMatches { count: count @ 2.., .. }) => {
                assert_eq!(count, std::mem::take(&mut order).len());
            }
            Err(other) => panic!("`single` failed with {other:?}"),
        },
        7 => {
            let shared = Mutex::new(&mut visits);
            query.par_for_each(|item| shared.lock().unwrap().push(seen::<Q>(item)));
        }
        _ => query.for_each(visit),
    }

    let mut expected: Vec<_> = order.iter().map(|&e| naive.expect_visit::<Q>(e)).collect();
    if way == 7 {
        visits.sort();
        expected.sort();
    }
    assert_eq!(visits, expected, "way {way} of {}", std::any::type_name::<(Q, F)>());
}

impl Naive {
    /// The entities that should match, in order.
    pub fn matches<Q: Term, F: Filter>(&self) -> Vec<Entity> {
        self.in_order(|row| self.admits::<Q, F>(row))
    }

    pub fn admits<Q: Term, F: Filter>(&self, row: &Row) -> bool {
        Q::missing(row).is_none() && F::passes(row) && self.hider::<Q, F>(row).is_none()
    }

    /// The first disabling component that the row has and the query does not name.
    fn hider<Q: Term, F: Filter>(&self, row: &Row) -> Option<&'static str> {
        let hides = |&kind: &usize| row.has(kind) && (Q::NAMED | F::NAMED) >> kind & 1 == 0;
        DISABLING.into_iter().find(hides).filter(|_| self.rules.linked).map(|kind| NAMES[kind])
    }

    pub fn expect_visit<Q: Term>(&mut self, entity: Entity) -> Seen {
        let mut seen = Seen::new();
        Q::expect(entity, self.rows.get_mut(&entity).unwrap(), &mut seen);
        seen
    }

    /// Why `get_disjoint_mut` should refuse, without the name of any filter.
    fn refusal<Q: Term, F: Filter>(&self, entities: &[Entity]) -> Option<Error> {
        entities.iter().enumerate().find_map(|(index, &entity)| {
            let Some(row) = self.rows.get(&entity) else { return Some(Error::Dead(entity)) };
            match (Q::missing(row).or(F::missing(row)), self.hider::<Q, F>(row)) {
                (Some(component), _) => Some(Error::MissingComponent { entity, component }),
                (None, Some(component)) => Some(Error::Disabled { entity, component }),
                _ if !F::passes(row) => Some(Error::FilteredOut { entity, filter: "" }),
                _ => entities[..index].contains(&entity).then_some(Error::Repeated(entity)),
            }
        })
    }
}

pub fn seen<Q: Term>(item: Q::Item<'_>) -> Seen {
    let mut seen = Seen::new();
    Q::visit(item, &mut seen);
    seen
}

/// A type's name is not stable, so it is left out of the comparison.
fn without_filter(error: Error) -> Error {
    match error {
        Error::FilteredOut { entity, .. } => Error::FilteredOut { entity, filter: "" },
        other => other,
    }
}
