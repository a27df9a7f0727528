//! The nodes of each kind of search over fixed deals.
//!
//! A commit that leaves these alone has not altered a search, on any processor. One that means to
//! alter it changes the number here.

use std::cell::Cell;

use super::unlimited;
use crate::rules::examples::deal;
use crate::{Budget, Position, Solver};

fn nodes(deals: u128, call: impl Fn(&mut Solver, &Position, &mut Budget)) -> u64 {
    let mut solver = Solver::default();
    let nodes = (1..=deals).map(|number| {
        unlimited(|budget| {
            call(&mut solver, &deal(number), budget);
            Ok(budget.nodes())
        })
    });
    nodes.sum()
}

#[test]
fn the_searches_are_unaltered() {
    let explain = |solver: &mut Solver, deal: &Position, budget: &mut Budget| {
        _ = solver.loss(deal, budget).map(|loss| loss.map(|loss| loss.explain(budget)));
    };
    let found = [
        nodes(5000, |solver, deal, budget| _ = solver.solve(deal, budget)),
        nodes(8, |solver, deal, budget| _ = solver.shortest(deal, budget, &Cell::default())),
        nodes(4, |solver, deal, budget| _ = solver.hint(deal, budget)),
        nodes(200, explain),
    ];
    assert_eq!(found, [1_017_595, 711_093, 254_491, 77_788]);
}
