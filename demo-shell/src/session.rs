//! One run of a game, with or without a window: its ticks, its recording and its replay.

use crate::replay::{Fingerprint, Step};
use crate::{Buttons, Flags, Game, Host, Input, Launch, Pilot, Replay, Sounds, Summary};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// A replay, and the file that it came from.
pub struct Playback {
    path: PathBuf,
    replay: Replay,
}

impl Playback {
    pub fn new<G: Game>(path: &Path, bytes: &[u8]) -> Result<Self> {
        let read = || {
            let replay = Replay::from_bytes(bytes)?;
            ensure!(
                replay.game == G::NAME,
                "this replay is for another game: it is for {:?}, and this is {:?}",
                replay.game,
                G::NAME
            );
            ensure!(
                replay.revision <= G::REVISION,
                "this replay is from a newer release (game revision {}; this is {})",
                replay.revision,
                G::REVISION
            );
            Ok(replay)
        };
        let replay = read().with_context(|| Self::cannot_play(path))?;
        Ok(Self { path: path.to_owned(), replay })
    }

    pub fn cannot_play(path: &Path) -> String {
        format!("cannot play {}", path.display())
    }

    /// Fails unless `game` is as it was in the recording after `ticks` ticks.
    fn verify<G: Game>(&self, game: &G, ticks: usize) -> Result<()> {
        let Self { path, replay } = self;
        let path = path.display();
        // Checksums cover the layout of a game's state, which later revisions are free to change.
        if replay.revision >= G::CHECKSUMS_SINCE {
            let recorded = ticks.checked_sub(1).map_or(replay.start, |i| replay.steps[i].after);
            let found = Fingerprint::of(game.checksum());
            ensure!(
                found == recorded,
                "{path} diverges at tick {ticks}: the checksum is {:08x}, but was recorded as {:08x}",
                found.0,
                recorded.0
            );
        }
        ensure!(
            ticks < replay.steps.len() || game.score() == replay.final_score,
            "{path} diverges by tick {ticks}, its last: the score is {}, but was recorded as {}",
            game.score(),
            replay.final_score
        );
        Ok(())
    }
}

pub struct Session<G> {
    pub game: G,
    pub host: Host,
    pub recording: Option<Replay>,
    /// What each tick sounded like, if that is to be saved.
    pub soundtrack: Option<Vec<Sounds>>,
    pub last_tick: Option<u64>,
    playback: Option<Playback>,
    seed: u64,
    ticks: u64,
    input: Input,
}

impl<G: Game> Session<G> {
    pub fn start(
        flags: &Flags,
        pilot: Pilot,
        playback: Option<Playback>,
        new_game: impl FnOnce(Launch<'_>) -> Result<G>,
    ) -> Result<Self> {
        let replay = playback.as_ref().map(|playback| &playback.replay);
        // A random seed is kept short, so that it is easy to type again.
        let chosen = flags.seed.unwrap_or_else(|| crate::platform::random_seed(1_000_000_000));
        let seed = replay.map_or(chosen, |replay| replay.seed);
        if flags.seed.is_some() && seed != chosen {
            eprintln!("Ignoring --seed: the replay has its own, {seed}.");
        }
        let revision = replay.map_or(G::REVISION, |replay| replay.revision);
        let setup = replay.map(|replay| replay.setup.as_slice());
        let game = new_game(Launch { seed, pilot, revision, setup })?;

        let length = replay.map(|replay| replay.steps.len() as u64);
        let recording = flags.record.as_ref().map(|_| Replay {
            game: G::NAME.to_owned(),
            revision,
            seed,
            setup: game.setup(),
            start: Fingerprint::of(game.checksum()),
            final_score: game.score(),
            steps: Vec::new(),
        });
        if let Some(playback) = &playback {
            playback.verify(&game, 0)?;
        }
        let mut host = Host::new(pilot, recording.is_some());
        host.is_shared = G::IS_SHARED;
        Ok(Self {
            game,
            host,
            recording,
            soundtrack: flags.sound.as_ref().map(|_| Vec::new()),
            playback,
            seed,
            ticks: 0,
            last_tick: flags.ticks.into_iter().chain(length).min(),
            input: Input::default(),
        })
    }

    /// Whether `--ticks` or the replay has run out.
    pub fn is_finished(&self) -> bool {
        self.last_tick.is_some_and(|last| self.ticks >= last)
    }

    /// Runs one tick. `keys` count only if a human is the pilot.
    pub fn tick(&mut self, keys: Buttons) -> Result<()> {
        let held = match (&self.playback, self.host.pilot()) {
            (Some(playback), _) => playback.replay.steps[self.ticks as usize].held,
            (None, Pilot::Bot) => self.game.autoplay(self.input),
            (None, Pilot::Nobody) => self.game.unattended(self.input),
            (None, _) => Buttons(keys.0 | self.host.take_pressed().0),
        };
        self.input = self.input.then(held);
        self.game.tick(self.input);
        self.ticks += 1;

        if let Some(recording) = self.recording.as_mut().filter(|_| self.host.is_recording()) {
            recording.steps.push(Step { held, after: Fingerprint::of(self.game.checksum()) });
            recording.final_score = self.game.score();
        }
        match &self.playback {
            Some(playback) => playback.verify(&self.game, self.ticks as usize),
            None => Ok(()),
        }
    }

    /// Asks the game what its last tick sounded like.
    pub fn listen(&mut self) -> Sounds {
        let mut sounds = Sounds::default();
        self.game.sounds(&mut sounds);
        if let Some(soundtrack) = &mut self.soundtrack {
            soundtrack.push(sounds.clone());
        }
        sounds
    }

    /// Ends the run at this tick.
    pub fn finish(&mut self) {
        self.last_tick = Some(self.ticks);
    }

    /// Pauses if a person would otherwise lose a game while looking elsewhere.
    pub fn interrupt(&mut self) {
        let is_at_stake = self.host.pilot() == Pilot::Human && self.game.is_in_play();
        if is_at_stake && !G::IS_SHARED && !self.host.is_paused() {
            self.host.pause();
        }
    }

    pub fn summary(&self) -> Summary {
        let mut summary = Summary {
            game: G::NAME,
            seed: self.seed,
            ticks: self.ticks,
            score: self.game.score(),
            game_over: self.game.is_over(),
            checksum: self.game.checksum(),
            details: self.game.details(),
        };
        self.game.amend(&mut summary);
        summary
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Button, Canvas, Key, Style};

    struct Counter(u64);

    impl Game for Counter {
        const NAME: &str = "counter";
        const TITLE: &str = "Counter";
        const SIZE: (u32, u32) = (1, 1);
        const STYLE: Style = Style::Pixels;
        const CONTROLS: &[(Key, Button)] = &[];

        fn tick(&mut self, _: Input) {
            self.0 += 1;
        }
        fn autoplay(&mut self, _: Input) -> Buttons {
            Buttons::NONE
        }
        fn draw(&mut self, _: &mut Canvas) {}
        fn score(&self) -> u64 {
            self.0
        }
        fn is_over(&self) -> bool {
            false
        }
        fn checksum(&self) -> u64 {
            self.0
        }
    }

    #[test]
    fn a_recording_ends_exactly_where_the_state_is_replaced() -> Result<()> {
        let flags = Flags { record: Some("unwritten".into()), ..Flags::default() };
        let mut session = Session::start(&flags, Pilot::Human, None, |_| Ok(Counter(0)))?;
        session.tick(Buttons::NONE)?;
        session.tick(Buttons::NONE)?;
        let before_load = session.summary();
        assert!(session.host.replace_state("loading a save"));
        session.game.0 = 100;
        session.tick(Buttons::NONE)?;

        let playback = session.recording.map(|replay| Playback { path: "test".into(), replay });
        let mut replay = Session::start(&flags, Pilot::Replay, playback, |_| Ok(Counter(0)))?;
        while !replay.is_finished() {
            replay.tick(Buttons::NONE)?;
        }
        assert_eq!(replay.summary(), before_load);
        Ok(())
    }
}
