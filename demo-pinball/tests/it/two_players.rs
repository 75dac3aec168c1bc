//! Pinball for two, over UDP on loopback.

use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

use demo_pinball::buttons::{LEFT, REWIND, RIGHT};
use demo_pinball::resources::{Controls, Tick};
use demo_pinball::two_players::{Role, TwoPlayers};
use demo_pinball::{Options, Pinball};
use demo_shell::{Buttons, Canvas, Event, Game, Host, Input, Key, Launch, Pilot};
use ecs_core::prelude::*;
use serde_json::Value;

use crate::support::*;

/// A headless process, which is killed if its test fails.
struct Player {
    process: Child,
    messages: BufReader<ChildStderr>,
}

impl Player {
    fn start(args: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_demo-pinball"));
        command.current_dir(crate_file("")).args(["--headless", "--json"]).args(args);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { messages: BufReader::new(process.stderr.take().unwrap()), process }
    }

    /// Waits for it to say what the other player must type, and gives the address in that.
    fn address(&mut self) -> String {
        let mut lines = self.messages.by_ref().lines().map(Result::unwrap);
        let line = lines.find(|line| line.starts_with("demo-pinball --")).unwrap();
        line.rsplit(' ').next().unwrap().to_owned()
    }

    /// Its summary, or else what it said.
    fn wait(mut self) -> Result<Value, String> {
        let (mut summary, mut messages) = (String::new(), String::new());
        self.messages.read_to_string(&mut messages).unwrap();
        self.process.stdout.take().unwrap().read_to_string(&mut summary).unwrap();
        match self.process.wait().unwrap().code() {
            Some(0) => Ok(serde_json::from_str(&summary).unwrap()),
            Some(1) => Err(messages),
            code => panic!("it ended with {code:?}: {messages}"),
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn two_processes_agree_on_the_hosts_table_and_seed() {
    let both = ["--autoplay", "--ticks=900"];
    let terms = ["--host=127.0.0.1:0", "--seed=7", "--table=tables/starter.tmx"];
    let mut host = Player::start(&[&both[..], &terms].concat());
    let guest = Player::start(&[&both[..], &["--seed=8", "--join", &host.address()]].concat());
    let summary = host.wait().unwrap();
    assert_eq!(guest.wait().unwrap(), summary);
    assert!(summary["seed"] == 7 && summary["table"] == "Pond" && summary["ticks"] == 900);
    assert!(summary["score"].as_u64() > Some(0), "{summary}");
}

#[test]
fn the_guest_may_start_first_and_both_stop_where_the_game_ends() {
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut guest = Player::start(&["--join", &address]);
    assert_eq!(guest.address(), address);
    let summary = Player::start(&["--host", &address]).wait().unwrap();
    assert_eq!(guest.wait().unwrap(), summary);
    assert_eq!(summary["game_over"], true);
}

#[test]
fn a_process_whose_partner_leaves_says_so() {
    for [host_ticks, guest_ticks] in
        [["--ticks=60", "--ticks=3000"], ["--ticks=3000", "--ticks=60"]]
    {
        let mut host = Player::start(&["--autoplay", host_ticks, "--host=127.0.0.1:0"]);
        let guest = Player::start(&["--autoplay", guest_ticks, "--join", &host.address()]);
        let mut outcomes = [host.wait(), guest.wait()];
        outcomes.sort_by_key(Result::is_err);
        let [Ok(summary), Err(message)] = &outcomes else { panic!("{outcomes:?}") };
        assert!(
            summary["ticks"] == 60 && message.contains("The other player has left"),
            "{message}"
        );
    }
}

#[test]
fn an_address_that_cannot_be_used_is_refused() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    for (args, cause) in
        [(["--host", &taken], "cannot host at"), (["--join", "127.0.0.1:0"], "the port")]
    {
        let message = Player::start(&args).wait().unwrap_err();
        assert!(message.contains(cause) && message.contains(args[1]), "{message}");
    }
}

/// A player at a window, in this process.
struct Seat {
    game: TwoPlayers,
    host: Host,
    input: Input,
    held: Buttons,
}

impl Seat {
    fn new(role: Role, revision: u32) -> Self {
        let game =
            TwoPlayers::new(Launch::new(1, Pilot::Human, revision), role, &Options::default());
        let host = Host::detached(Pilot::Human);
        Self { game: game.unwrap(), host, input: Input::default(), held: Buttons::NONE }
    }

    fn host() -> (Self, SocketAddr) {
        let seat = Self::new(Role::Host(([127, 0, 0, 1], 0).into()), Pinball::REVISION);
        let Role::Host(address) = seat.game.role() else { panic!("it is no host") };
        (seat, address)
    }

    fn says(&self, words: &str) -> bool {
        self.game.message().is_some_and(|message| message.contains(words))
    }

    fn now(&self) -> u32 {
        self.game.world().resource::<Tick>().0
    }
}

fn play_until(seats: &mut [Seat], done: impl Fn(&[Seat]) -> bool) {
    let began = Instant::now();
    while !done(seats) {
        for seat in &mut *seats {
            seat.game.frame(&mut seat.host);
            if seat.game.is_ready().unwrap() {
                seat.input = seat.input.then(seat.held);
                seat.game.tick(seat.input);
            }
        }
        let messages = Vec::from_iter(seats.iter().map(|seat| seat.game.message()));
        assert!(began.elapsed() < Duration::from_secs(120), "it never happened: {messages:?}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn each_player_has_one_flipper_and_no_key_that_changes_the_game_from_outside() {
    let (host, address) = Seat::host();
    let mut seats = [host, Seat::new(Role::Guest(address), Pinball::REVISION)];
    for (held, raised) in [
        ([Buttons::from(LEFT).with(RIGHT), Buttons::NONE], (true, false)),
        ([REWIND.into(), LEFT.into()], (false, true)),
    ] {
        [seats[0].held, seats[1].held] = held;
        let until = seats[0].now().max(seats[1].now()) + 30;
        play_until(&mut seats, |seats| seats.iter().all(|seat| seat.now() >= until));
        for seat in &seats {
            let now = seat.game.world().resource::<Controls>().now;
            assert_eq!((now.left, now.right), raised);
        }
    }
    let Seat { game, host, .. } = &mut seats[1];
    for (key, action) in
        [(Key::F9, "loading a save"), (Key::F1, "the debugger"), (Key::F2, "restarting")]
    {
        let before = game.checksum();
        game.event(Event::Key(key), host);
        game.frame(host);
        assert_eq!(host.notices().last().unwrap(), format!("Not in a game for two: {action}"));
        assert_eq!(game.checksum(), before);
    }
}

#[test]
fn the_screen_says_whom_it_waits_for_who_was_refused_and_who_has_left() {
    let (mut host, address) = Seat::host();
    assert!(host.says(&format!("demo-pinball --join {address}")));
    let waiting = Canvas::screenshot(&mut host.game);

    let mut seats = vec![host, Seat::new(Role::Guest(address), Pinball::REVISION + 1)];
    play_until(&mut seats, |seats| seats.iter().all(|seat| seat.says("need the same release")));
    assert!(Canvas::screenshot(&mut seats[0].game) != waiting);

    seats[1] = Seat::new(Role::Guest(address), Pinball::REVISION);
    play_until(&mut seats, |seats| seats[1].now() > 10);
    seats.push(Seat::new(Role::Guest(address), Pinball::REVISION));
    play_until(&mut seats, |seats| seats[2].says("already has a second player"));
    seats.truncate(1);
    play_until(&mut seats, |seats| seats[0].says("The other player has left"));
}
