//! Distances that share one ledger equal those that are found one at a time.

use super::generate::Random;
use super::shortest::{endgame, proved_length};
use super::{after, for_seeds, oracle, solve, unlimited};
use crate::rules::examples::deal;
use crate::search::resources::budget::with_limits;
use crate::{Limits, Note, Position, Record, Solver, Turn, Verdict};

fn distance(position: &Position) -> Option<usize> {
    (solve(position).verdict == Verdict::Winnable).then(|| proved_length(position))
}

#[test]
fn distances_equal_those_of_breadth_first_search() {
    let [compared] = for_seeds(40, |random| {
        let position = endgame(random, 3);
        let found = unlimited(|budget| Solver::default().distances(&position, budget));
        let known = found.into_iter().step_by(5).filter_map(|(mv, found)| {
            let length = oracle::shortest(&after(&position, &[mv]), 10_000, |_| 0)?;
            assert_eq!(found, Some(1 + length), "{mv} in {position}");
            Some(1)
        });
        [known.sum()]
    });
    assert!(compared > 30, "{compared}");
}

#[test]
fn distances_equal_those_of_each_move_alone() {
    let [compared, losing] = for_seeds(100, |random| {
        let moves = 30 + random.below(35);
        let position = endgame(random, moves);
        let found = unlimited(|budget| Solver::default().distances(&position, budget));
        assert!(found.iter().map(|it| it.0).eq(position.legal_moves()));
        for &(mv, found) in &found {
            let alone = distance(&after(&position, &[mv]));
            assert_eq!(found, alone.map(|moves| 1 + moves), "{mv} in {position}");
        }
        [found.len() as u64, found.iter().filter(|it| it.1.is_none()).count() as u64]
    });
    assert!(compared > 1000 && losing > 3, "{compared} {losing}");
}

/// A game from `start` with careless moves among the solver's, in turns of one or two moves.
fn rough_game(start: Position, random: &mut Random) -> Record {
    let mut record = Record::new(start, None);
    for _ in 0..40 + random.below(120) {
        let hint = solve(record.position()).moves.first().copied().filter(|_| random.below(4) > 0);
        let Some(mv) = hint.or_else(|| random.careless_move(record.position())) else { break };
        record.play_turn(&[mv], if random.below(8) == 0 { Turn::Last } else { Turn::New }).unwrap();
    }
    record
}

fn annotate(record: &Record, nodes: Option<u64>) -> Option<Vec<Note>> {
    let mut given = Vec::new();
    let notes = with_limits(Limits { nodes, ..Limits::default() }, |budget| {
        Solver::default().annotate(record, budget, &mut |note| given.push(note.clone()))
    });
    given.sort_by_key(|note| note.number);
    notes.ok().inspect(|notes| assert!(notes.iter().filter(|note| note.exact).eq(&given)))
}

#[test]
fn notes_equal_the_distances_of_each_position_alone() {
    let [won, lost, costly] = for_seeds(40, |random| {
        let record = rough_game(endgame(random, 60), random);
        let (notes, mut position) =
            (annotate(&record, None).unwrap(), Position::clone(record.start()));
        let mut before = distance(&position);
        for (note, turn) in notes.iter().zip(record.turns()) {
            let next = after(&position, turn);
            assert_eq!((note.before, note.to_win, note.exact), (before, distance(&next), true));
            assert_eq!(note.better.is_some(), before.is_some() && note.cost() != Some(0));
            if let Some(route) = &note.better {
                let moves = Vec::from_iter(route.actions.iter().map(|action| action.mv));
                assert_eq!(distance(&after(&position, &moves)).map(|it| it + moves.len()), before);
            }
            (position, before) = (next, note.to_win);
        }
        [before == Some(0), before.is_none(), !Note::costliest(&notes).is_empty()].map(u64::from)
    });
    assert!(won > 3 && lost > 1 && costly > 20, "{won} {lost} {costly}");
}

#[test]
fn a_limit_leaves_notes_that_rest_on_real_wins_and_are_marked() {
    let [inexact] = for_seeds(6, |random| {
        let record = rough_game(deal(1 + random.below(5) as u128), random);
        let (truth, mut inexact) = (annotate(&record, None).unwrap(), 0);
        for notes in (0..9).filter_map(|power| annotate(&record, Some(4u64.pow(power)))) {
            assert!(notes.windows(2).all(|pair| pair[0].to_win == pair[1].before));
            for (note, truth) in notes.iter().zip(&truth) {
                let (found, least) = ((note.before, note.to_win), (truth.before, truth.to_win));
                assert!(found == least || !note.exact && found.0 >= least.0 && found.1 >= least.1);
                assert_eq!(note.to_win.is_none(), truth.to_win.is_none());
                assert_eq!(note.better.is_some(), note.before.is_some() && note.cost() != Some(0));
                inexact += u64::from(!note.exact);
            }
        }
        [inexact]
    });
    assert!(inexact > 100, "{inexact}");
}
