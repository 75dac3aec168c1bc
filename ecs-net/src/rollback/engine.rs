//! One round's ggrs session, and the serving of its requests.

use super::history::History;
use super::settings::Settings;
use ggrs::{GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType, SessionState};
use serde::{Serialize, de::DeserializeOwned};
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

/// What one player presses in one frame. Keep it small: each packet repeats the recent ones.
pub trait Input:
    Copy + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<I> Input for I where
    I: Copy + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

/// A frame for the game to play. The same one may come again, with corrected inputs.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a, I> {
    /// Counted from 0, when the host started.
    pub number: u32,
    /// By player, up to the last one who is there. `None` is an empty seat.
    pub inputs: &'a [Option<I>],
}

struct Config<I>(PhantomData<I>);

impl<I: Input> ggrs::Config for Config<I> {
    type Input = I;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The worlds are in the [`History`], which outlives a round.
    type State = ();
    /// A player.
    type Address = usize;
}

/// ggrs wants to own a socket, but the real one carries other messages too.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    incoming: Vec<(usize, Message)>,
    outgoing: Vec<(usize, Message)>,
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().expect("nothing panics while it holds the mail")
    }
}

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &Message, player: &usize) {
        self.open().outgoing.push((*player, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        std::mem::take(&mut self.open().incoming)
    }
}

/// A peer that is ahead skips one call in this many, which is less of a jolt than all at once.
const SKIP_SPACING: u32 = 4;

pub(super) struct Engine<I: Input> {
    ggrs: P2PSession<Config<I>>,
    mailbox: Mailbox,
    /// The player for each of ggrs's handles.
    players: Vec<usize>,
    own_handle: usize,
    /// The frame that ggrs calls 0.
    first_frame: u32,
    /// The last of ggrs's frames for which it has our input.
    given: ggrs::Frame,
    settled: u32,
    /// For how many more calls to go slowly.
    slowed: u32,
    inputs: Vec<Option<I>>,
}

impl<I: Input> Engine<I> {
    /// `others` are distinct, and `own` is not among them.
    pub(super) fn new(
        own: usize,
        others: impl Iterator<Item = usize>,
        first_frame: u32,
        settings: &Settings,
    ) -> Self {
        let mut players: Vec<_> = others.chain([own]).collect();
        players.sort_unstable();
        let mailbox = Mailbox::default();
        // The session decides who has left, so that all peers agree on the frame.
        let never = Duration::from_secs(u32::MAX.into());
        let start = || {
            let mut builder = ggrs::SessionBuilder::new()
                .with_num_players(players.len())?
                .with_fps(settings.fps)?
                .with_input_delay(settings.input_delay)
                .with_max_prediction_window(settings.max_prediction)
                .with_disconnect_timeout(never);
            for (handle, &player) in players.iter().enumerate() {
                let kind =
                    if player == own { PlayerType::Local } else { PlayerType::Remote(player) };
                builder = builder.add_player(kind, handle)?;
            }
            builder.start_p2p_session(mailbox.clone())
        };
        Self {
            ggrs: start().expect("the settings and the seats have been checked"),
            mailbox,
            own_handle: players.partition_point(|&player| player < own),
            inputs: vec![None; players[players.len() - 1] + 1],
            players,
            first_frame,
            given: ggrs::NULL_FRAME,
            settled: first_frame,
            slowed: 0,
        }
    }

    pub(super) fn first_frame(&self) -> u32 {
        self.first_frame
    }

    /// The newest frame whose world rests on no guess.
    pub(super) fn settled(&self) -> u32 {
        self.settled
    }

    pub(super) fn receive(&mut self, player: usize, message: Message) {
        self.mailbox.open().incoming.push((player, message));
    }

    /// Lets ggrs answer what it has received, and gives all that it wants sent.
    pub(super) fn flush(&mut self) -> Vec<(usize, Message)> {
        self.ggrs.poll_remote_clients();
        for event in self.ggrs.events() {
            if let GgrsEvent::WaitRecommendation { skip_frames } = event {
                self.slowed = skip_frames.saturating_mul(SKIP_SPACING);
            }
        }
        std::mem::take(&mut self.mailbox.open().outgoing)
    }

    /// Returns whether it played a new frame.
    pub(super) fn advance<W: Clone>(
        &mut self,
        world: &mut W,
        history: &mut History<W>,
        input: impl FnOnce(&W) -> I,
        mut play: impl FnMut(&mut W, Frame<'_, I>),
    ) -> bool {
        self.slowed = self.slowed.saturating_sub(1);
        if self.slowed % SKIP_SPACING == 1 || self.ggrs.current_state() != SessionState::Running {
            return false;
        }
        let before = self.ggrs.current_frame();
        // ggrs keeps the first input for a frame, even if it then has to wait.
        if self.given < before {
            self.ggrs.add_local_input(self.own_handle, input(world)).expect("the handle is ours");
            self.given = before;
        }
        for request in self.ggrs.advance_frame().expect("it is running, and has our input") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    history.rewind(self.first_frame + frame as u32, world);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    for (&player, (input, _)) in self.players.iter().zip(inputs) {
                        self.inputs[player] = Some(input);
                    }
                    play(world, Frame { number: history.last(), inputs: &self.inputs });
                    history.push(world);
                }
            }
        }
        let now = self.ggrs.current_frame();
        self.settled = self.first_frame + now.min(self.ggrs.confirmed_frame() + 1) as u32;
        now > before
    }
}
