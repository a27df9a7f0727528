//! Every call gives back all the memory that it claimed, however it ends.

use std::cell::Cell;

use super::for_seeds;
use crate::analysis::Invariants;
use crate::analysis::stuck::stuck_cards;
use crate::rules::Position;
use crate::rules::examples::deal;
use crate::search::resources::budget::with_limits;
use crate::{Budget, Limits, Solver};

type Call = fn(&mut Solver, &Position, &mut Budget);

const CALLS: [Call; 8] = [
    |_, position, budget| _ = crate::certificate(position, budget),
    |solver, position, budget| _ = solver.solve(position, budget),
    |solver, position, budget| _ = solver.shortest(position, budget, &Cell::default()),
    |_, position, budget| {
        _ = stuck_cards(position, budget).and_then(|stuck| Invariants::of(position, stuck, budget));
    },
    |solver, position, budget| _ = solver.hint(position, budget),
    |solver, position, budget| _ = solver.distances(position, budget),
    |solver, position, budget| _ = solver.verdicts(position, budget),
    |solver, position, budget| _ = solver.difficulty(position, budget),
];

#[test]
fn nothing_is_held_after_any_call_or_limit() {
    for_seeds(120, |random| {
        let hard = [1065, 4163, 7583, 30_001_040];
        let position = hard.get(random.below(8)).map_or_else(|| random.start(), |&n| deal(n));
        let limits = Limits {
            nodes: Some(1 << random.below(17)),
            memory: Some(50_000 << random.below(9)),
            ..Limits::default()
        };
        let cancel_at = random.below(40);
        for call in CALLS {
            with_limits(limits, |budget| {
                Solver::with_local(|solver| call(solver, &position, budget));
                assert_eq!(budget.memory.held(), 0, "{position} within {limits:?}");
            });
            let mut asked = 0..;
            let mut cancelled = || asked.next() >= Some(cancel_at);
            let mut budget = Budget::new(limits, &mut cancelled);
            Solver::with_local(|solver| call(solver, &position, &mut budget));
            assert_eq!(budget.memory.held(), 0, "{position} when cancelled");
        }
        []
    });
}
