//! The ways into the stages that the complete search takes next.

use super::frontier::Place;
use super::lattice::Point;
use crate::rules::{Card, CardSet};
use crate::search::model::census::Census;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;

const END: u32 = u32::MAX;

/// A position that can afford to leave its stage. Its `lifts` are played only in the turn of the
/// stage that each leads to, which knows best what they cost.
#[derive(Clone, Copy)]
pub struct Origin {
    pub place: Place,
    pub lifts: CardSet,
}

/// Some positions: how many they are, and the most slack of any.
#[derive(Clone, Copy, Default)]
pub struct Takers {
    pub count: u32,
    pub slack: i32,
}

impl Takers {
    #[inline(always)]
    pub fn add(&mut self, more: Self) {
        (self.count, self.slack) = (self.count + more.count, self.slack.max(more.slack));
    }
}

/// The lift of one card from one stage.
#[derive(Clone, Copy)]
pub struct Way {
    pub card: Card,
    /// What it adds to the lifts that are still to be wasted.
    pub rise: i32,
    pub takers: Takers,
}

/// A stage that there are ways into.
#[derive(Clone, Copy)]
pub struct Reached {
    pub census: Census,
    pub point: Point,
    /// The lifts that must still be wasted.
    pub wasted: i32,
    pub takers: Takers,
    newest: u32,
}

impl Reached {
    #[inline(always)]
    pub fn new(census: Census, point: Point, wasted: i32) -> Self {
        Self { census, point, wasted, takers: Takers::default(), newest: END }
    }
}

/// The ways into the stages that have the same number of cards pinned.
#[derive(Default)]
pub struct Tier {
    pub stages: List<Reached>,
    /// Those of one stage lie together.
    pub origins: List<Origin>,
    stage_at: Table<CardSet, u32>,
    /// Each way, where its origins begin and end, and the way before it into the same stage.
    ways: List<(Way, [u32; 2], u32)>,
}

impl Tier {
    /// Adds a `way` into `stage`, for the origins from the `first` on.
    #[inline(always)]
    pub fn add(
        &mut self,
        way: Way,
        first: usize,
        stage: Reached,
        budget: &mut Budget,
    ) -> Limited<()> {
        let (at, is_new) = self.stage_at.entry(stage.census.pinned, budget)?;
        if is_new {
            *at = self.stages.len() as u32;
            self.stages.push(stage, budget)?;
        }
        let stage = &mut self.stages[*at as usize];
        self.ways.push((way, [first as u32, self.origins.len() as u32], stage.newest), budget)?;
        stage.newest = self.ways.len() as u32 - 1;
        stage.takers.add(way.takers);
        Ok(())
    }

    /// Each way into `stage`, with the origins of the stage that it comes from.
    #[inline(always)]
    pub fn ways_into(&self, stage: &Reached) -> impl Iterator<Item = (Way, &[Origin])> {
        let way = |at: u32| self.ways.get(at as usize);
        std::iter::successors(way(stage.newest), move |&&(.., earlier)| way(earlier))
            .map(|&(way, [start, end], _)| (way, &self.origins[start as usize..end as usize]))
    }

    pub fn clear(&mut self, budget: &mut Budget) -> Limited<()> {
        self.stage_at.reset(self.stages.len(), budget)?;
        self.stages.truncate(0);
        self.origins.truncate(0);
        self.ways.truncate(0);
        Ok(())
    }
}
