//! The solver's answers. Each may search for long, so the page asks in a worker.

use serde_json::json;
use simple_simon_core::{
    Advice, Budget, Deal, Draw, Grade, Limited, Limits, Numbering, Position, Record, Review,
    Solver, Trap, Verdict, text,
};

use crate::Answer;
use crate::values::{actions, cards, moves, plain, text};

/// A phone ends a page that takes much more memory. The nodes are about a minute's work.
const LIMITS: Limits = Limits { time: None, nodes: Some(200_000_000), memory: Some(128 << 20) };
/// What is spent on shortening a win that the player will watch.
const NODES_FOR_WATCHING: u64 = 600_000;
/// A few seconds. It proves the par of nearly every deal.
const NODES_FOR_PAR: u64 = 10_000_000;

fn search<T>(work: impl FnOnce(&mut Solver, &mut Budget) -> Limited<T>) -> Result<T, &'static str> {
    let mut never = || false; // The page cancels a search by ending its worker.
    let mut budget = Budget::new(LIMITS, &mut never);
    budget.keep_extras_brief();
    Solver::with_local(|solver| work(solver, &mut budget)).map_err(text::reached)
}

pub fn is_lost(record: &Record) -> Answer {
    Ok(search(|solver, budget| solver.is_lost(record.position(), budget))?.into())
}

pub fn hint(record: &Record) -> Answer {
    let advice = search(|solver, budget| solver.advise(record, budget))?;
    let (route, avoid) = match &advice {
        Advice::Plan(plan) => (&plan.route.actions[..], plan.trap.as_ref()),
        _ => (&[][..], None),
    };
    let avoid = match avoid {
        Some(Trap::Moving(cards)) => cards.clone(),
        Some(Trap::Tempting { action, .. }) => vec![action.head()],
        _ => Vec::new(),
    };
    Ok(json!({ "text": text(advice.text()), "route": actions(route), "avoid": cards(&avoid) }))
}

pub fn why(record: &Record) -> Answer {
    let found = search(|solver, budget| {
        Ok(solver.loss(record.position(), budget)?.map(|loss| (loss.explain(budget), loss)))
    });
    Ok(match found? {
        None => json!({ "text": plain(text::verdict(record, false)), "loss": null }),
        Some((Err(_), loss)) => json!({
            "text": text(loss.text()),
            "loss": { "reasons": [], "bestTry": [], "ending": plain(String::new()) },
        }),
        Some((Ok(why), _)) => json!({
            "text": text(why.text()),
            "loss": {
                "reasons": Vec::from_iter(why.cause.reasons().iter().map(|it| text(it.text()))),
                "bestTry": moves(why.best_try.clone()),
                "ending": text(why.ending_text()),
            },
        }),
    })
}

pub fn review(record: &Record) -> Answer {
    let review = search(|solver, budget| Ok(solver.review(record, budget)))?;
    let words = text(review.text());
    let Review::ThrownAway(mistake) = review else {
        return Ok(json!({ "text": words, "mistake": null }));
    };
    let route = mistake.route.map_or(vec![mistake.advice], |route| route.actions);
    let avoid = cards(&[mistake.action.head()]);
    Ok(json!({
        "text": words,
        "mistake": { "index": mistake.index, "route": actions(&route), "avoid": avoid },
    }))
}

/// A short win and a bound below which there is none, or `None` if the game is lost.
fn short_win(record: &Record, nodes: u64) -> Answer {
    let outcome = search(|solver, budget| {
        let outcome = solver.short(record.position(), nodes, budget);
        outcome.limit.map_or(Ok(outcome), Err)
    })?;
    let win = json!({ "moves": moves(outcome.moves), "least": outcome.lower_bound });
    Ok((outcome.verdict == Verdict::Winnable).then_some(win).into())
}

pub fn win(record: &Record) -> Answer {
    short_win(record, NODES_FOR_WATCHING)
}

pub fn par(record: &Record) -> Answer {
    short_win(&Record::new(record.start().clone(), None), NODES_FOR_PAR)
}

pub fn grade(record: &Record) -> Answer {
    let grade = search(|solver, budget| solver.difficulty(record.start(), budget))?;
    Ok(grade.map(|grade| grade.to_string()).into())
}

/// The id of the first deal that `seed` draws and that `suits`.
fn first_drawn(
    seed: u32,
    suits: impl Fn(&mut Solver, &Position, &mut Budget) -> Limited<bool>,
) -> Answer {
    for number in Draw::new(Draw::USUAL_DEALS, &[seed]) {
        let deal = Deal::new(Numbering::PySol, number)?;
        if search(|solver, budget| suits(solver, &deal.position(), budget))? {
            return Ok(deal.to_string().into());
        }
    }
    Err("there is no such deal".into())
}

pub fn draw(wanted: Grade, seed: u32) -> Answer {
    first_drawn(seed, |solver, start, budget| Ok(solver.difficulty(start, budget)? == Some(wanted)))
}

/// A deal that the simulated player wins twice running. Most are easy, and none needs grading.
pub fn draw_quickly(seed: u32) -> Answer {
    first_drawn(seed, |solver, start, budget| Ok(solver.wins_in(2, start, budget)? == Some(2)))
}
