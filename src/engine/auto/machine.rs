//! What `auto` needs of the world. Its tests give it imitation engines and a clock to match.

use std::sync::OnceLock;

use crate::engine::coords::Coords;
use crate::engine::planes::Planes;
use crate::engine::state_coords::StateCoords;
use crate::engine::table_tiles::TableTiles;
use crate::engine::{Halt, Setup, Stepper, hashlife, tiles};
use crate::model::{Automaton, Engine};
use crate::store::Colony;
use crate::util::clock::Instant;

pub(crate) trait Machine: Send + Sync {
    /// The seconds since some fixed time.
    fn now(&self) -> f64;

    /// Puts `colony` in `engine`, unless that takes more than `limit` bytes.
    fn load(
        &self,
        engine: Engine,
        colony: &Colony,
        setup: &Setup,
        limit: usize,
    ) -> Result<Box<dyn Stepper>, Halt>;
}

#[derive(Default)]
pub(crate) struct RealMachine {
    /// Bare WebAssembly has no clock, and a named engine needs none.
    start: OnceLock<Instant>,
}

impl Machine for RealMachine {
    fn now(&self) -> f64 {
        self.start.get_or_init(Instant::now).elapsed().as_secs_f64()
    }

    fn load(
        &self,
        engine: Engine,
        colony: &Colony,
        setup: &Setup,
        limit: usize,
    ) -> Result<Box<dyn Stepper>, Halt> {
        match (engine, setup.has_two_states()) {
            (Engine::HashLife, _) => hashlife::load(colony, setup, limit),
            (Engine::Tiles, true) => tiles::load(colony, setup, limit),
            (Engine::Tiles, false) => match &setup.rule {
                Automaton::Table(table) if setup.board.is_none() => {
                    Ok(Box::new(TableTiles::load(colony, table.clone(), setup, limit)?))
                }
                _ => Ok(Box::new(Planes::load(colony, setup, limit)?)),
            },
            (_, true) => Ok(Box::new(Coords::load(colony, setup, limit)?)),
            (_, false) => Ok(Box::new(StateCoords::load(colony, setup, limit)?)),
        }
    }
}
