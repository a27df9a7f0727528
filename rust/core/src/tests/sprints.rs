//! Sprints, with vector instructions and with their plain twins.

use super::{after, board_of, for_seeds, unlimited};
use crate::rules::CardSet;
use crate::rules::examples::deal;
use crate::search::Tuning;
use crate::search::model::census::Census;
use crate::search::model::line::to_moves;
use crate::search::resources::budget::with_limits;
use crate::{Limit, Limits, Solver};

#[test]
fn both_kinds_give_legal_wins_and_the_same_on_either_path() {
    let [wins] = for_seeds(1500, |random| {
        let (position, is_careful) = (random.start(), random.below(2) == 0);
        let (board, pins) = board_of(&position);
        let [vector, plain] = [true, false].map(|has_vectors| {
            let mut solver = Solver::with_tuning(Tuning { has_vectors, ..Tuning::default() });
            let mut schedule = solver.schedule(&pins);
            unlimited(|budget| Ok((schedule.sprint(board, is_careful, budget)?, budget.nodes())))
        });
        assert_eq!(vector, plain, "{position}");
        let Some(line) = vector.0 else { return [0] };
        assert!(after(&position, &to_moves(&position, &line)).is_won(), "{position}");
        [1]
    });
    assert!(wins > 300);
}

#[test]
fn every_node_limit_is_met_exactly() {
    let mut solver = Solver::default();
    for position in (1..=30).map(deal) {
        let mut within = |nodes| {
            let limits = Limits { nodes, ..Limits::default() };
            let outcome = with_limits(limits, |budget| solver.solve(&position, budget));
            (outcome.nodes, outcome.limit)
        };
        let (all, _) = within(None);
        assert_eq!(within(Some(all)), (all, None));
        for nodes in 0..all.min(300) {
            assert_eq!(within(Some(nodes)), (nodes, Some(Limit::Nodes)));
        }
    }
}

#[test]
fn a_census_counts_each_rank() {
    for_seeds(500, |random| {
        let (board, pins) = board_of(&random.start());
        let census = Census::new(&pins, board.pinned());
        for card in CardSet::DECK.iter() {
            let rank = CardSet::of(card).same_ranks();
            let spare = (census.seats() & rank.true_parents()).len() - (census.loose & rank).len();
            let sets =
                [!census.short_of_seats(), census.seat_to_spare(), census.two_seats_to_spare()];
            assert_eq!(sets.map(|set| set.contains(card)), [spare >= 0, spare >= 1, spare >= 2]);
        }
        []
    });
}
