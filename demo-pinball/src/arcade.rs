//! The cabinet around the world: the attract mode, choosing a table, starting and rewinding.
//! Like the world, it follows from the seed and the buttons alone.

use ecs_core::prelude::*;
use ecs_core::{Schedule, Snapshots};

use crate::buttons::{LAUNCH, NEXT_TABLE, RESTART, REWIND, START};
use crate::resources::{Controls, Game, Input, Phase, TICK_RATE};
use crate::rules::Revision;
use crate::{Bot, World};

/// How far back a player can rewind.
pub(crate) const REWIND_TICKS: usize = 10 * TICK_RATE as usize;
/// How long the final score stays up before the attract mode returns.
const GAME_OVER_TICKS: u32 = 15 * TICK_RATE;

/// What the cabinet is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// A bot plays to draw a crowd.
    Attract,
    Playing,
    Rewinding,
    /// The final score has been up for this many ticks.
    GameOver(u32),
}

pub(crate) struct Arcade {
    /// Each table as it was loaded. A new game is a clone of one.
    tables: Vec<World>,
    chosen: usize,
    pub revision: Revision,
    demonstrator: Bot,
    history: Snapshots<World>,
    pub world: World,
    pub mode: Mode,
    /// Whether this game has been rewound, loaded or edited.
    pub assisted: bool,
    /// Goes up whenever `world` becomes another game, perhaps on another table.
    pub edition: u32,
}

impl Arcade {
    /// Starts in the attract mode of the first table, or gives `None` if there is none.
    pub fn new(tables: Vec<World>, seed: u64, revision: Revision) -> Option<Self> {
        Some(Self {
            world: tables.first()?.clone(),
            tables,
            chosen: 0,
            revision,
            demonstrator: Bot::new(!seed),
            history: Snapshots::new(REWIND_TICKS),
            mode: Mode::Attract,
            assisted: false,
            edition: 0,
        })
    }

    pub fn tables(&self) -> &[World] {
        &self.tables
    }

    /// How many ticks can be rewound.
    pub fn rewindable(&self) -> usize {
        self.history.len()
    }

    /// The world before the last tick, if that tick was played forward and for points.
    pub fn played_from(&self) -> Option<&World> {
        self.history.get(0).filter(|_| matches!(self.mode, Mode::Playing | Mode::GameOver(0)))
    }

    pub fn in_game(&self) -> bool {
        matches!(self.mode, Mode::Playing | Mode::Rewinding)
    }

    /// The worlds that are kept for rewinding, oldest first, and then the present one.
    pub fn recent_worlds(&self) -> impl Iterator<Item = &World> {
        // The history stops at the end of a game, and the world goes on.
        let kept = if self.in_game() { self.history.len() } else { 0 };
        (0..kept).rev().filter_map(|age| self.history.get(age)).chain([&self.world])
    }

    /// Plays a tick. `run` has the world's part of it, if there is one, and may stop half way.
    pub fn tick(
        &mut self,
        input: demo_shell::Input,
        run: impl FnOnce(&Schedule<World>, &mut World),
    ) {
        let schedule = self.revision.schedule();
        let play = |world: &mut World, input| {
            world.resource_mut::<Controls>().take(input);
            run(schedule, world);
        };
        let between_games = !self.in_game();
        let start = input.pressed(START) || self.mode == Mode::Attract && input.pressed(LAUNCH);
        let can_rewind = match self.mode {
            Mode::Attract => false,
            Mode::Playing | Mode::Rewinding => true,
            Mode::GameOver(_) => self.revision >= Revision::Second,
        };
        match self.mode {
            _ if between_games && start || input.pressed(RESTART) => self.reset(Mode::Playing),
            _ if self.can_change_table() && input.pressed(NEXT_TABLE) => {
                self.chosen = (self.chosen + 1) % self.tables.len();
                self.reset(Mode::Attract);
            }
            Mode::Attract if self.is_over() => self.reset(Mode::Attract),
            Mode::Attract => {
                let input = self.demonstrator.play(&self.world);
                play(&mut self.world, input);
            }
            _ if can_rewind && input.held(REWIND) => {
                self.assisted |= self.history.rewind(0, &mut self.world);
                self.mode = Mode::Rewinding;
            }
            Mode::Playing | Mode::Rewinding => {
                self.history.push(&self.world);
                play(&mut self.world, input.into());
                self.mode = if self.is_over() { Mode::GameOver(0) } else { Mode::Playing };
            }
            Mode::GameOver(GAME_OVER_TICKS..) => self.reset(Mode::Attract),
            Mode::GameOver(ticks) => {
                play(&mut self.world, Input::default());
                self.mode = Mode::GameOver(ticks + 1);
            }
        }
    }

    /// Goes on with a tick that `run` left half way.
    pub fn go_on(&mut self, run: impl FnOnce(&Schedule<World>, &mut World)) {
        run(self.revision.schedule(), &mut self.world);
        if self.mode == Mode::Playing && self.is_over() {
            self.mode = Mode::GameOver(0);
        }
    }

    /// Takes up a world that the debugger has changed. What was kept for rewinding may now be its
    /// future, so that goes.
    pub fn accept_edit(&mut self) {
        self.assisted = true;
        self.history.clear();
        if matches!(self.mode, Mode::GameOver(_)) && !self.is_over() {
            self.mode = Mode::Playing;
        }
    }

    /// Swaps in an edit of the chosen table. A game under way starts again on it.
    pub fn replace_table(&mut self, table: World) {
        self.tables[self.chosen] = table;
        self.reset(if self.in_game() { Mode::Playing } else { Mode::Attract });
    }

    /// Puts away every table for another, in the attract mode.
    pub fn switch_to(&mut self, table: World) {
        (self.tables, self.chosen) = (vec![table], 0);
        self.reset(Mode::Attract);
    }

    /// Goes on with a saved game, which brings its own table.
    pub fn resume(&mut self, saved: World) {
        let name = crate::table::name(&saved);
        let same_table = self.tables.iter().position(|table| crate::table::name(table) == name);
        self.chosen = same_table.unwrap_or(self.chosen);
        self.reset(Mode::Playing);
        self.world = saved;
        self.assisted = true;
    }

    /// Not once there are points to lose.
    pub fn can_change_table(&self) -> bool {
        self.tables.len() > 1 && (!self.in_game() || self.world.resource::<Game>().score == 0)
    }

    fn is_over(&self) -> bool {
        self.world.resource::<Game>().phase == Phase::Over
    }

    fn reset(&mut self, mode: Mode) {
        self.world.clone_from(&self.tables[self.chosen]);
        self.history.clear();
        self.mode = mode;
        self.assisted = false;
        self.edition += 1;
    }
}
