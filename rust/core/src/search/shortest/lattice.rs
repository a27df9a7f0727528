//! Values by stage, kept so that a stage and those one lift away lie close together in memory.
//!
//! The bound's memos hold hundreds of thousands of stages and do little with each. In a hash table
//! they would spend most of their time waiting for memory.

use crate::rules::{COLUMNS, Card, CardSet, sort_few};
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;

/// Numbers the sets of pinned cards that one start can lead to. Each column is a digit, which
/// counts its pinned cards, so there are fewer than 2^24 numbers.
pub struct Lattice {
    /// For each pinned card, the place value of its column.
    strides: [u32; 64],
    len: usize,
}

/// A stage's number in a [`Lattice`].
#[derive(Clone, Copy)]
pub struct Point(u32);

impl Lattice {
    pub fn new(pins: &Pins) -> Self {
        let mut columns = [CardSet::EMPTY; COLUMNS];
        for card in pins.pinned.iter() {
            columns[usize::from(pins.of(card).column)] |= CardSet::of(card);
        }
        // The low digits change within a page, so they go to the columns with the most lifts.
        sort_few(&mut columns, |pinned| -pinned.len());
        let mut lattice = Self { strides: [0; 64], len: 1 };
        for pinned in columns {
            pinned.iter().for_each(|card| lattice.strides[card.index()] = lattice.len as u32);
            lattice.len *= pinned.len() as usize + 1;
        }
        lattice
    }

    #[inline(always)]
    pub fn point(&self, pinned: CardSet) -> Point {
        Point(pinned.iter().map(|card| self.strides[card.index()]).sum())
    }

    #[inline(always)]
    pub fn after_lift(&self, point: Point, card: Card) -> Point {
        Point(point.0 - self.strides[card.index()])
    }

    /// A map that has the default value at every point.
    pub fn map<V: Copy + Default + Send>(&self, budget: &mut Budget) -> Limited<PointMap<V>> {
        Ok(PointMap {
            page_at: List::filled(self.len.div_ceil(PAGE), 0, budget)?,
            pages: List::filled(1, [V::default(); PAGE], budget)?,
        })
    }
}

const PAGE: usize = 64;

/// An array over a lattice, whose pages are made when they are first written.
pub struct PointMap<V: Copy + Send + 'static> {
    /// The first page is blank, and stands for all that are not yet made.
    page_at: List<u32>,
    pages: List<[V; PAGE]>,
}

impl<V: Copy + Default + Send> PointMap<V> {
    #[inline(always)]
    pub fn get(&self, Point(at): Point) -> V {
        self.pages[self.page_at[at as usize / PAGE] as usize][at as usize % PAGE]
    }

    #[inline(always)]
    pub fn set(&mut self, Point(at): Point, value: V, budget: &mut Budget) -> Limited<()> {
        let page = &mut self.page_at[at as usize / PAGE];
        if *page == 0 {
            self.pages.push([V::default(); PAGE], budget)?;
            *page = self.pages.len() as u32 - 1;
        }
        self.pages[*page as usize][at as usize % PAGE] = value;
        Ok(())
    }
}
