//! A batch of games for `simple_simon.env`. Arrays are handed over as their bytes.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use simple_simon_core::batch::{self, ACTIONS, Arrays, Observation, Terms};
use simple_simon_core::{Budget, Limited, Solver};

use crate::deals::deal;
use crate::limits::Limits;
use crate::package::{decided, illegal_move_error};
use crate::record::position_of;
use crate::search::run;

type Buffers<'py> = [Bound<'py, PyByteArray>; 3];

#[pyclass(module = "simple_simon._core")]
#[derive(Clone)]
pub struct Episodes {
    episodes: batch::Episodes,
    count: usize,
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        seeds: Vec<u64>,
        difficulty: Option<&str>,
        end_when_lost: bool,
        most_steps: Option<u64>,
        restarts: bool,
    ) -> Self {
        let difficulty = difficulty.and_then(|name| name.parse().ok());
        let terms = Terms { difficulty, end_when_lost, most_steps, restarts };
        Self { episodes: batch::Episodes::new(terms, &seeds), count: seeds.len() }
    }

    fn has_begun(&self) -> bool {
        self.episodes.deals().len() > 0
    }

    fn deals(&self) -> Vec<String> {
        self.episodes.deals().map(|deal| deal.to_string()).collect()
    }

    fn reset<'py>(
        &mut self,
        seeds: Vec<Option<u64>>,
        deals: Vec<Bound<PyAny>>,
        limits: &Bound<'py, Limits>,
    ) -> PyResult<Buffers<'py>> {
        let deals = deals.iter().map(|id| deal(id, "a deal's id is an int or a str"));
        let deals = deals.collect::<PyResult<Vec<_>>>()?;
        for (game, seed) in (0..self.count).zip(seeds) {
            seed.inspect(|&seed| self.episodes.seed(game, seed));
        }
        self.fill(limits, |episodes, arrays, solver, budget| {
            episodes.reset(&deals, arrays, solver, budget)
        })
    }

    fn step<'py>(&mut self, actions: &[u8], limits: &Bound<'py, Limits>) -> PyResult<Buffers<'py>> {
        let actions =
            Vec::from_iter(actions.as_chunks().0.iter().map(|&it| u16::from_ne_bytes(it).into()));
        self.fill(limits, |episodes, arrays, solver, budget| {
            episodes.step(&actions, arrays, solver, budget)
        })
    }

    fn look<'py>(&mut self, limits: &Bound<'py, Limits>) -> PyResult<Buffers<'py>> {
        self.fill(limits, |episodes, arrays, _, _| {
            episodes.look(arrays);
            Ok(())
        })
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}

impl Episodes {
    /// New buffers, which `work` fills while it is detached from the interpreter.
    fn fill<'py>(
        &mut self,
        limits: &Bound<'py, Limits>,
        work: impl FnOnce(&mut batch::Episodes, Arrays, &mut Solver, &mut Budget) -> Limited<()> + Send,
    ) -> PyResult<Buffers<'py>> {
        let (py, count, episodes) = (limits.py(), self.count, &mut self.episodes);
        let (mut masks, mut endings) = (None, vec![[0; 3]; count]);
        let observations = PyByteArray::new_with(py, count * size_of::<Observation>(), |seen| {
            masks = Some(PyByteArray::new_with(py, count * ACTIONS, |legal| {
                let observations = seen.as_chunks_mut().0.as_chunks_mut().0;
                let arrays =
                    Arrays { observations, masks: legal.as_chunks_mut().0, endings: &mut endings };
                decided(
                    py,
                    run(py, limits.get(), |solver, budget| work(episodes, arrays, solver, budget))?,
                )
            })?);
            Ok(())
        })?;
        Ok([
            observations,
            masks.expect("they were made"),
            PyByteArray::new(py, endings.as_flattened()),
        ])
    }
}

#[pyfunction]
pub fn action_of(game: &Bound<PyAny>, r#move: &Bound<PyAny>) -> PyResult<usize> {
    batch::action_of(&*position_of(game)?, crate::moves::from_python(r#move)?)
        .map_err(illegal_move_error)
}
