//! A beam search for a shorter win: breadth first, keeping only the most promising positions.

use arrayvec::ArrayVec;

use super::bound::Bound;
use super::choices::Choices;
use super::waste::{DEAD, useful_lifts};
use crate::rules::CardSet;
use crate::search::finder::{Costs, StageFacts};
use crate::search::model::board::{Board, MAX_STEPS, Step, Support};
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::filter::SeenFilter;
use crate::search::resources::list::List;
use crate::search::resources::memory::Claim;
use crate::search::resources::table::{Key, Table};

/// What each doubling of a stage's positions in one layer adds to the cost of the next. Without it
/// a beam fills with the shuffles of a few stages, and dies with them. The second is for a tight
/// deal.
const CROWDING: (u32, u32) = (25, 60);
/// From so many spare columns on, a loose card that can join its true parent must. Beyond that,
/// each column more halves the width, as there is ever less to go wrong.
const ROOMY: i32 = 2;
const MOST_HALVINGS: i32 = 3;
/// How far one move can lower the cost, generously.
const MOST_GAIN: i32 = 400;
const SLOTS_PER_POSITION: usize = 16;
/// Rating so many steps takes about as long as a node of the complete search.
const STEPS_PER_NODE: usize = 3;

/// One beam search.
pub struct Beam<'a> {
    /// The most positions that it keeps after each move.
    pub width: usize,
    /// The longest win that is of use.
    pub most: u32,
    /// Ranks the positions, with `depth` as the price of each move that the bound says is left.
    pub costs: &'a Costs,
    /// Says which positions the win may pass through.
    pub is_allowed: &'a dyn Fn(&Board) -> bool,
}

/// Given the number of moves made and the best position, says whether a beam may stop there.
pub type IsFarEnough<'a> = &'a mut dyn FnMut(u32, &Board, &mut Budget) -> Limited<bool>;

impl<'a> Beam<'a> {
    /// A beam whose win may pass through any position.
    pub fn new(width: usize, most: usize, costs: &'a Costs) -> Self {
        Self { width, most: most as u32, costs, is_allowed: &|_| true }
    }

    /// A win from `start`, if the beam meets one.
    pub fn search(
        &self,
        start: Board,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Step>>> {
        self.search_until(start, &mut |_, _, _| Ok(false), bound, budget)
    }

    /// The same, or the line to a position that `is_far_enough`.
    pub fn search_until(
        &self,
        start: Board,
        is_far_enough: IsFarEnough,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Step>>> {
        let slots = (SLOTS_PER_POSITION * self.width).next_power_of_two();
        let _claim = Claim::new(SeenFilter::bytes(slots), &mut budget.memory)?;
        let mut run = Run {
            beam: self,
            moves: 0,
            base: 0,
            layer: List::default(),
            next_layer: List::default(),
            choices: Choices::new(),
            stages: Stages::default(),
            seen: SeenFilter::default(),
            trail: Trail::default(),
        };
        run.seen.reset(slots)?;
        let (census, needed) = (Census::new(bound.pins, start.pinned()), start.needed_moves());
        let wasted = bound.waste.least(&census, self.most as i32 - needed as i32, budget)?;
        let stage = run.stages.add(census, wasted, self.costs, bound.pins, budget)?;
        run.base = run.stages.known[0].cost_of(&start, self.costs) - MOST_GAIN;
        run.layer.push(Node { board: start, line: Trail::START, stage }, budget)?;

        while run.moves < self.most {
            run.moves += 1;
            if let Some(win) = list_choices(&mut run, bound.pins, bound.uses_boxes, budget)? {
                return Ok(Some(run.trail.line(win)));
            }
            choose_layer(&mut run, bound, budget)?;
            let Some(best) = run.layer.first() else { break };
            if is_far_enough(run.moves, &best.board, budget)? {
                return Ok(Some(run.trail.line(best.line)));
            }
        }
        Ok(None)
    }
}

/// A stage that the beam has met.
#[derive(Clone, Copy)]
struct KnownStage {
    census: Census,
    facts: StageFacts,
    /// At least so many lifts are still to be wasted. That is costly to work out, so it is raised
    /// only when a position of the stage would otherwise be chosen.
    wasted: i32,
    is_exact: bool,
    /// The last layer that it had positions in, and how many.
    crowd: (u32, u32),
}

impl KnownStage {
    #[inline(always)]
    fn cost_of(&self, board: &Board, costs: &Costs) -> i32 {
        costs.depth * (board.needed_moves() as i32 + self.wasted)
            + costs.of_position(board, &self.facts)
    }
}

#[derive(Default)]
struct Stages {
    known: List<KnownStage>,
    at: Table<CardSet, u32>,
}

impl Stages {
    #[inline(always)]
    fn add(
        &mut self,
        census: Census,
        wasted: i32,
        costs: &Costs,
        pins: &Pins,
        budget: &mut Budget,
    ) -> Limited<u32> {
        let (at, facts) = (self.known.len() as u32, costs.of_stage(&census, pins));
        let stage = KnownStage { census, facts, wasted, is_exact: false, crowd: (0, 0) };
        self.known.push(stage, budget)?;
        self.at.insert(census.pinned, at, budget).map(|_| at)
    }
}

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    line: u32,
    stage: u32,
}

/// A step from a node of the layer, and the stage that it leads to.
#[derive(Clone, Copy)]
struct Choice {
    from: u32,
    step: Step,
    stage: u32,
    /// The wasted lifts that its cost includes, and the most that it can afford.
    wasted: i16,
    may_waste: i16,
    has_paid_for_crowd: bool,
}

/// A beam search under way.
struct Run<'a> {
    beam: &'a Beam<'a>,
    /// The number of the move that is being chosen.
    moves: u32,
    /// The cost that `choices` count from.
    base: i32,
    /// The positions kept, best first.
    layer: List<Node>,
    next_layer: List<Node>,
    choices: Choices<Choice>,
    stages: Stages,
    seen: SeenFilter,
    trail: Trail,
}

/// The steps that a beam tries. It takes liberties that a proof may not: a finished suit goes up at
/// once, and a run is not split to fill an empty column. With a spare column it is not split at
/// all, and with two, joins are forced.
#[inline(always)]
fn for_each_step(board: &Board, spare: i32, mut visit: impl FnMut(Step)) {
    if let Some(card) = board.finished().first() {
        visit(Step { card, to: Support::GONE });
    } else if let Some(card) = (board.joins() - board.pinned()).only_if(spare >= ROOMY).first() {
        visit(Step { card, to: Support::TRUE_PARENT });
    } else {
        let onto_cards = if spare > 0 { board.heads() } else { board.movable() };
        board.for_each_step_of(onto_cards, board.heads(), visit);
    }
}

/// Rates the steps from the layer. If one wins, it gives that line.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn list_choices(
    run: &mut Run,
    pins: &Pins,
    is_tight: bool,
    budget: &mut Budget,
) -> Limited<Option<u32>> {
    let (costs, mut steps) = (run.beam.costs, ArrayVec::<Step, MAX_STEPS>::new());
    run.choices.clear();
    for (from, node) in (0..).zip(&*run.layer) {
        let KnownStage { census, wasted, .. } = run.stages.known[node.stage as usize];
        // On a tight deal, the count of spare columns promises more room than there is.
        let spare = if is_tight { 0 } else { census.spare() };
        steps.clear();
        for_each_step(&node.board, spare, |step| steps.push(step));
        budget.spend_many(1 + (steps.len() / STEPS_PER_NODE) as u64)?;
        for &step in &steps {
            let board = node.board.after(step, pins);
            if board.is_won() {
                return run.trail.extend(node.line, step, budget).map(Some);
            }
            let stage = if board.pinned() == census.pinned {
                node.stage
            } else if let Some(stage) = run.stages.at.get(board.pinned()) {
                stage
            } else {
                let is_wasted = !useful_lifts(census.front, census.loose).contains(step.card);
                let at_least = 0.max(wasted - i32::from(is_wasted));
                run.stages.add(census.after_lift(step.card, pins), at_least, costs, pins, budget)?
            };
            let known = &run.stages.known[stage as usize];
            let may_waste = run.beam.most as i32 - (run.moves + board.needed_moves()) as i32;
            if known.wasted <= may_waste {
                let (wasted, may_waste) = (known.wasted as i16, may_waste.min(DEAD - 1) as i16);
                let choice =
                    Choice { from, step, stage, wasted, may_waste, has_paid_for_crowd: false };
                run.choices.push(known.cost_of(&board, costs) - run.base, choice, budget)?;
            }
        }
    }
    Ok(None)
}

/// Makes the cheapest choices the layer. Whatever is costly to know of a choice is asked only when
/// it comes first, so a position that is turned away leaves its place to the next.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn choose_layer(run: &mut Run, bound: &mut Bound, budget: &mut Budget) -> Limited<()> {
    let crowding = if bound.uses_boxes { CROWDING.1 } else { CROWDING.0 };
    let mut places = 0;
    while places < run.beam.width
        && let Some((cost, choice)) = run.choices.peek()
    {
        let known = &mut run.stages.known[choice.stage as usize];
        if !known.is_exact && known.wasted == i32::from(choice.wasted) {
            let least = bound.waste.least(&known.census, known.wasted, budget)?;
            (known.is_exact, known.wasted) = (least == known.wasted, least);
        }
        if known.wasted > i32::from(choice.may_waste) {
            run.choices.pop();
            continue;
        }
        if let more @ 1.. = known.wasted - i32::from(choice.wasted) {
            choice.wasted = known.wasted as i16;
            run.choices.charge((run.beam.costs.depth * more).unsigned_abs());
            continue;
        }

        let parent = &run.layer[choice.from as usize];
        let board = parent.board.after(choice.step, bound.pins);
        if !choice.has_paid_for_crowd {
            if !run.seen.insert(board.key().hash()) {
                run.choices.pop();
                continue;
            }
            choice.has_paid_for_crowd = true;
            known.crowd =
                (run.moves, if known.crowd.0 == run.moves { known.crowd.1 + 1 } else { 1 });
            if known.crowd.1 > 1 {
                run.choices.charge(crowding * known.crowd.1.ilog2());
                continue;
            }
        }

        if !(run.beam.is_allowed)(&board)
            || choice.stage != parent.stage && bound.is_dead(&board, &known.census, budget)?
        {
            known.crowd.1 -= 1;
        } else {
            if places == 0 {
                run.base += cost - MOST_GAIN;
            }
            places += 1 << (known.census.spare() - ROOMY).clamp(0, MOST_HALVINGS);
            let line = run.trail.extend(parent.line, choice.step, budget)?;
            run.next_layer.push(Node { board, line, stage: choice.stage }, budget)?;
        }
        run.choices.pop();
    }
    std::mem::swap(&mut run.layer, &mut run.next_layer);
    run.next_layer.truncate(0);
    Ok(())
}
