//! The solver's answers. Each may search for long, so the page asks in a worker.

use serde_json::json;
use simple_simon_core::text::{Role, Text};
use simple_simon_core::{
    Advice, Budget, Deal, Draw, Grade, Limited, Limits, Numbering, Position, Record, Review,
    Solver, Trap, Verdict, text,
};

use crate::Answer;
use crate::notes::lesson;
use crate::values::{actions, cards, moves, plain, text};

/// A phone ends a page that takes much more.
const MEMORY: usize = 128 << 20;
/// About a minute's work.
const NODES: u64 = 200_000_000;
/// What is spent on shortening a win that the player will watch.
const NODES_FOR_WATCHING: u64 = 600_000;
/// A few seconds. It proves the par of nearly every deal.
const NODES_FOR_PAR: u64 = 10_000_000;

fn search<T>(work: impl FnOnce(&mut Solver, &mut Budget) -> Limited<T>) -> Result<T, &'static str> {
    search_within(NODES, work)
}

pub fn search_within<T>(
    nodes: u64,
    work: impl FnOnce(&mut Solver, &mut Budget) -> Limited<T>,
) -> Result<T, &'static str> {
    let limits = Limits { time: None, nodes: Some(nodes), memory: Some(MEMORY) };
    let mut never = || false; // The page cancels a search by ending its worker.
    let mut budget = Budget::new(limits, &mut never);
    budget.keep_extras_brief();
    Solver::with_local(|solver| work(solver, &mut budget)).map_err(text::reached)
}

pub fn is_lost(record: &Record) -> Answer {
    Ok(search(|solver, budget| solver.is_lost(record.position(), budget))?.into())
}

pub fn hint(record: &Record) -> Answer {
    let advice = search(|solver, budget| solver.advise(record, budget))?;
    let Advice::Plan(plan) = &advice else {
        return Ok(json!({ "aim": null, "text": text(advice.text()), "route": [], "avoid": [] }));
    };
    let avoid = match &plan.trap {
        Some(Trap::Moving(cards)) => cards.clone(),
        Some(Trap::Tempting { action, .. }) => vec![action.head()],
        _ => Vec::new(),
    };
    Ok(json!({
        "aim": text(plan.aim_text()),
        "text": text(plan.text()),
        "route": actions(&plan.route.actions),
        "avoid": cards(&avoid),
    }))
}

/// The pages of the answer: the verdict with the story, and then each column's reason.
pub fn why(record: &Record) -> Answer {
    let found = search(|solver, budget| {
        Ok(solver.loss(record.position(), budget)?.map(|loss| (loss.explain(budget), loss)))
    })?;
    let verdict = text::verdict(record, found.is_some());
    let (story, reasons) = match &found {
        None => return Ok(json!({ "isLost": false, "pages": [plain(verdict)] })),
        Some((Err(_), loss)) => (loss.text(), &[][..]),
        Some((Ok(why), _)) => (why.text(), why.cause.reasons()),
    };
    // The cards that are needed are marked later, a few at a time, with the reason that needs them.
    let roles = story.roles.into_iter().filter_map(|(card, role)| match role {
        Role::Stuck => Some((card, role)),
        _ => story.words.contains(&text::face(card)).then_some((card, Role::Named)),
    });
    let first = Text { roles: roles.collect(), words: format!("{verdict} {}", story.words) };
    let pages = [first].into_iter().chain(reasons.iter().map(|reason| reason.text()));
    Ok(json!({ "isLost": true, "pages": Vec::from_iter(pages.map(text)) }))
}

pub fn review(record: &Record) -> Answer {
    let review = search(|solver, budget| Ok(solver.review(record, budget)))?;
    let mistake = match &review {
        Review::ThrownAway(it) => {
            let advice = std::slice::from_ref(&it.advice);
            let route = it.route.as_ref().map_or(advice, |route| &route.actions);
            let lesson = lesson(it.question(), it.rewound_text(), route, Some(&it.action), None);
            Some(json!({ "index": it.index, "lesson": lesson }))
        }
        _ => None,
    };
    Ok(json!({ "text": text(review.text()), "mistake": mistake }))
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
