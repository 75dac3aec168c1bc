//! The cabinet around the world: the attract mode, choosing a table, starting and rewinding.
//! Like the world, it follows from the seed and the buttons alone.

use ecs_core::Schedule;
use ecs_core::prelude::*;

use crate::buttons::{LAUNCH, NEXT_TABLE, RESTART, REWIND, START};
use crate::history::History;
use crate::resources::{Controls, Game, Input, Phase, TICK_RATE};
use crate::rules::Revision;
use crate::{Bot, World};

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
    history: History,
    /// The world before the last tick that was played for points.
    previous: World,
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
            previous: World::new(),
            tables,
            chosen: 0,
            revision,
            demonstrator: Bot::new(!seed),
            history: History::new(revision),
            mode: Mode::Attract,
            assisted: false,
            edition: 0,
        })
    }

    pub fn tables(&self) -> &[World] {
        &self.tables
    }

    /// Which of the [`tables`](Self::tables) is on screen.
    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// How many ticks can be rewound.
    pub fn rewindable(&self) -> usize {
        self.history.len()
    }

    /// The world before the last tick, if that tick was played forward and for points.
    pub fn played_from(&self) -> Option<&World> {
        let was_played = matches!(self.mode, Mode::Playing | Mode::GameOver(0));
        (was_played && self.history.len() > 0).then_some(&self.previous)
    }

    pub fn in_game(&self) -> bool {
        matches!(self.mode, Mode::Playing | Mode::Rewinding)
    }

    /// Visits the worlds that a rewind can reach, oldest first, and then the present one.
    pub fn for_each_recent(&self, mut visit: impl FnMut(&World)) {
        // The history stops at the end of a game, and the world goes on.
        if self.in_game() {
            self.history.for_each(&mut visit);
        }
        visit(&self.world);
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
                self.assisted |= self.history.rewind(&mut self.world);
                self.mode = Mode::Rewinding;
            }
            Mode::Playing | Mode::Rewinding => {
                self.history.push(&self.world, input.into());
                self.previous.clone_from(&self.world);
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

    /// Swaps in an edit of a table. A game under way on that table starts again.
    pub fn replace_table(&mut self, index: usize, table: World) {
        self.tables[index] = table;
        if index == self.chosen {
            self.reset(if self.in_game() { Mode::Playing } else { Mode::Attract });
        }
    }

    /// Shows a new table in the attract mode. It takes the place of the tables from `index` on.
    pub fn switch_to(&mut self, index: usize, table: World) {
        self.tables.truncate(index);
        self.chosen = self.tables.len();
        self.tables.push(table);
        self.reset(Mode::Attract);
    }

    /// Goes on with a saved game of the table at `index`. The save brings its own copy of that.
    pub fn resume(&mut self, index: usize, saved: World) {
        self.chosen = index;
        self.reset(Mode::Playing);
        self.world = saved;
        self.assisted = true;
    }

    /// Not once there are points to lose.
    pub fn can_change_table(&self) -> bool {
        self.tables.len() > 1 && !self.has_points_to_lose()
    }

    pub fn has_points_to_lose(&self) -> bool {
        self.in_game() && self.world.resource::<Game>().score > 0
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
