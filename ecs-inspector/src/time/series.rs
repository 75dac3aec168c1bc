//! One number through the timeline.

use super::timeline::Timeline;
use crate::Inspect;
use crate::value::Address;
use ecs_core::reflect::{Step, Value};
use std::collections::VecDeque;
use std::time::Duration;
use web_time::Instant;

/// A value may be of any size, so reading a long timeline is spread over frames by the clock.
const TIME_PER_FRAME: Duration = Duration::from_micros(500);

pub struct Sample {
    pub tick: u64,
    /// `None` where there was no such field.
    pub value: Option<Value>,
    stamp: usize,
}

pub struct Series {
    pub address: Address,
    /// The key of each map entry on the path, since an entry's number changes as others come and go.
    keys: Vec<Value>,
    /// From the timeline's oldest tick on.
    pub samples: VecDeque<Sample>,
}

impl Series {
    pub fn new<W: Inspect>(address: Address, world: &W) -> Self {
        let whole = address.read_whole(world).unwrap_or(Value::Unit);
        let key = |(depth, step): (usize, &Step)| match *step {
            Step::Entry(at) => whole.at(&address.path[..depth])?.at(&[Step::Key(at)]).cloned(),
            _ => None,
        };
        let keys = address.path.iter().enumerate().filter_map(key).collect();
        Self { address, keys, samples: VecDeque::new() }
    }

    /// Reads some of the ticks that it lacks, and says whether it now has all.
    pub fn update<W: Inspect>(&mut self, timeline: &Timeline<W>) -> bool {
        let is_current = |it: &Sample| timeline.at(it.tick).is_some_and(|at| at.stamp == it.stamp);
        self.samples.retain(is_current);
        let start = Instant::now();
        for (count, (tick, moment)) in timeline.moments().skip(self.samples.len()).enumerate() {
            if count > 0 && start.elapsed() > TIME_PER_FRAME {
                return false;
            }
            let value = self.read(&moment.world);
            self.samples.push_back(Sample { tick, value, stamp: moment.stamp });
        }
        true
    }

    fn read<W: Inspect>(&self, world: &W) -> Option<Value> {
        let (whole, mut keys) = (self.address.read_whole(world).ok()?, self.keys.iter());
        let part = self.address.path.iter().try_fold(&whole, |value, step| match (step, value) {
            (Step::Entry(_), Value::Map(entries)) => {
                let key = keys.next()?;
                entries.iter().find(|entry| entry.0.same(key)).map(|entry| &entry.1)
            }
            _ => value.at(&[*step]),
        });
        part.cloned()
    }

    /// The latest tick before `tick` that changed the number.
    pub fn change_before(&self, tick: u64) -> Option<u64> {
        let pairs = self.samples.iter().zip(self.samples.iter().skip(1)).rev();
        let mut changes = pairs.filter(|(old, new)| match (&old.value, &new.value) {
            (Some(old), Some(new)) => !old.same(new),
            (old, new) => old.is_some() != new.is_some(),
        });
        changes.find(|(_, new)| new.tick < tick).map(|(_, new)| new.tick)
    }
}
