//! A line of play, set out in steps that each end at a milestone.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::Gain;
use crate::rules::{Move, Position, Refusal};

/// A longer stretch between two milestones is cut at its best move.
const LONGEST: usize = 12;
/// The fewest moves that such a cut leaves on either side.
const SHORTEST: usize = 4;

/// Some moves of a line, and what they achieve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolutionStep {
    /// Counted from 1.
    pub number: usize,
    /// The indexes of the step's moves.
    pub span: Range<usize>,
    /// What its last move gains, or else every suit that it finishes.
    pub goals: Vec<Gain>,
}

impl Position {
    /// Cuts a `line` of play from here at the first empty column, at each finished suit, and
    /// between them. Suits that go up one straight after another share a step.
    pub fn steps(&self, line: &[Move]) -> Result<Vec<SolutionStep>, Refusal> {
        let purposes = self.purposes(line)?;
        let mut best = Vec::from_iter(purposes.iter().map(|purpose| purpose.best_gain()));
        let finishes = |index: usize| line.get(index).is_some_and(|mv| mv.dst.is_none());
        let mut ends = BTreeSet::from([0, line.len()]);
        ends.extend((1..line.len()).filter(|&end| finishes(end - 1) && !finishes(end)));
        let first_empty = purposes.iter().position(|it| matches!(it.leaving, Gain::Empty(_)));
        if let Some(index) = first_empty.filter(|&i| self.empty_columns() == 0 && !finishes(i)) {
            ends.insert(index + 1);
            best[index] = &purposes[index].leaving;
        }

        let stretches = ends.iter().zip(ends.iter().skip(1));
        let spans = stretches.flat_map(|(&start, &end)| cut(start..end, &best));
        let steps = (1..).zip(spans).map(|(number, span)| {
            let mut ending = Vec::from_iter(span.clone().filter(|&index| finishes(index)));
            if ending.is_empty() {
                ending.push(span.end - 1);
            }
            let goals = ending.into_iter().map(|index| best[index].clone()).collect();
            SolutionStep { number, span, goals }
        });
        Ok(steps.collect())
    }
}

/// Splits `span` until no part is too long, each time after the best move nearest its middle.
fn cut(span: Range<usize>, best: &[&Gain]) -> Vec<Range<usize>> {
    if span.len() <= LONGEST {
        return vec![span];
    }
    let merit = |&i: &usize| (best[i].worth(), (i - span.start).min(span.end - i), Reverse(i));
    let candidates = span.start + SHORTEST - 1..span.end - SHORTEST;
    let end = 1 + candidates.max_by_key(merit).expect("a long span has a middle");
    [cut(span.start..end, best), cut(end..span.end, best)].concat()
}
