//! The whole game, with a test at its buttons.

use demo_pinball::{Options, Pinball};
use demo_shell::{Buttons, Canvas, Event, Flags, Game, Host, Input, Key, Pilot};

pub struct Cabinet {
    pub game: Pinball,
    pub host: Host,
    pub input: Input,
}

impl Cabinet {
    pub fn new(pilot: Pilot, options: Options) -> Self {
        Self::of_revision(Pinball::REVISION, pilot, options)
    }

    pub fn of_revision(revision: u32, pilot: Pilot, options: Options) -> Self {
        let flags = Flags { seed: Some(5), ticks: Some(0), headless: true, ..Flags::default() };
        let outcome = demo_shell::play(&flags, |mut launch| {
            (launch.pilot, launch.revision) = (pilot, revision);
            Pinball::new(launch, options)
        });
        Self { game: outcome.unwrap().game, host: Host::detached(pilot), input: Input::default() }
    }

    pub fn hold(&mut self, buttons: impl Into<Buttons> + Copy, ticks: u32) {
        for _ in 0..ticks {
            self.input = self.input.then(buttons);
            self.game.tick(self.input);
        }
    }

    pub fn autoplay(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let buttons = self.game.autoplay(self.input);
            self.hold(buttons, 1);
        }
    }

    /// Starts a game if there is none, and lets every ball drain.
    pub fn lose(&mut self) {
        self.finish(Pinball::unattended);
    }

    /// Lets `pilot` play to the end of the game.
    pub fn finish(&mut self, pilot: fn(&mut Pinball, Input) -> Buttons) {
        for _ in 0..40_000 {
            if self.game.is_over() {
                return;
            }
            let buttons = pilot(&mut self.game, self.input);
            self.hold(buttons, 1);
        }
        panic!("the game does not end");
    }

    pub fn key(&mut self, key: Key) {
        self.game.event(Event::Key(key), &mut self.host);
    }

    /// Opens or closes the debugger, as the shell does on F1.
    pub fn press_f1(&mut self) {
        self.host.toggle_panel();
        self.game.frame(&mut self.host);
    }

    /// Answers the question that is on screen, and plays the tick that any button waits for.
    pub fn answer(&mut self, yes: bool) {
        assert!(self.host.question().is_some(), "nothing was asked");
        self.host.withdraw_question();
        self.send(Event::Answer(yes));
    }

    /// Hands over an event, and then plays a tick if the game pressed a button.
    pub fn send(&mut self, event: Event) {
        self.game.event(event, &mut self.host);
        let pressed = self.host.take_pressed();
        self.hold(pressed, u32::from(pressed != Buttons::NONE));
    }

    /// The messages on screen after the next frame.
    pub fn notices(&mut self) -> String {
        self.game.frame(&mut self.host);
        Vec::from_iter(self.host.notices()).join("\n")
    }

    pub fn picture(&mut self) -> Vec<u8> {
        Canvas::screenshot(&mut self.game).take()
    }
}
