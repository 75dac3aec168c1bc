//! What a game sounds like.

use std::fs;

use demo_pinball::Options;
use demo_pinball::buttons::*;
use demo_shell::{Buttons, Game, Pilot, Played, Sounds};

use crate::player::Cabinet;
use crate::support::*;

/// What each of some ticks sounds like.
fn listen(cabinet: &mut Cabinet, buttons: impl Into<Buttons> + Copy, ticks: u32) -> Vec<Sounds> {
    let tick = |_| {
        let mut sounds = Sounds::default();
        cabinet.hold(buttons, 1);
        cabinet.game.sounds(&mut sounds);
        sounds
    };
    (0..ticks).map(tick).collect()
}

fn played(ticks: Vec<Sounds>) -> Vec<Played> {
    ticks.iter().flat_map(|tick| tick.played().to_vec()).collect()
}

/// A game whose opening tune is over and whose ball lies still.
fn settled(options: Options) -> Cabinet {
    let mut cabinet = Cabinet::new(Pilot::Human, options);
    cabinet.hold(START, 1);
    cabinet.hold(Buttons::NONE, 25);
    cabinet
}

/// The first sound of a captive ball that falls `height` onto an object at `x`.
fn struck(x: u32, height: u32, class: &str, components: &[(&str, &str)]) -> Vec<Played> {
    let (left, top) = (x - 10, 800 - 20 - height);
    let ball = format!(
        r#"<object id="1" type="SteelBall" x="{left}" y="{top}" width="20" height="20"><ellipse/></object>"#
    );
    let place = format!(r#"id="2" type="{class}" x="{left}" y="800" width="20" height="9""#);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.tmx");
    fs::write(&path, map(&(ball + &object(&place, components)))).unwrap();
    let mut cabinet = settled(Options { table: Some(path), ..Options::default() });
    let ticks = listen(&mut cabinet, Buttons::NONE, 70);
    ticks.iter().map(|tick| tick.played().to_vec()).find(|it| !it.is_empty()).unwrap_or_default()
}

#[test]
fn harder_hits_are_louder_and_left_sounds_left() {
    let (soft, hard) = (struck(100, 150, "Wall", &[])[0], struck(800, 600, "Wall", &[])[0]);
    assert!(hard.volume > 1.5 * soft.volume && soft.tone == hard.tone, "{soft:?} {hard:?}");
    assert!(soft.pan < -0.5 && hard.pan > 0.3, "{soft:?} {hard:?}");
}

#[test]
fn an_objects_components_choose_its_sound_unless_a_designer_does() {
    let tones = |class, components: &[(&str, &str)]| {
        Vec::from_iter(struck(500, 300, class, components).iter().map(|it| it.tone))
    };
    let kinds =
        ["Wall", "Post", "Bumper", "Slingshot", "Standup", "Dropper"].map(|it| tones(it, &[]));
    assert!((0..kinds.len()).all(|i| !kinds[i].is_empty() && !kinds[..i].contains(&kinds[i])));

    let effect = |name| member("effect", "string", name);
    assert_eq!(tones("Wall", &[("sound", &effect("Bumper"))]), kinds[2]);
    assert_eq!(tones("Post", &[("sound", &effect("Silent"))]), []);
    let octave = effect("Bumper") + &member("pitch", "float", 12);
    let raised = Vec::from_iter(kinds[2].iter().map(|tone| tone.transpose(2.0)));
    assert_eq!(tones("Wall", &[("sound", &octave)]), raised);
}

#[test]
fn the_controls_are_heard_where_they_are() {
    let mut cabinet = settled(Options::default());
    assert_eq!(played(listen(&mut cabinet, Buttons::NONE, 30)), []);
    assert!(played(listen(&mut cabinet, LEFT, 9))[0].pan < -0.2);
    listen(&mut cabinet, Buttons::NONE, 9);
    assert!(played(listen(&mut cabinet, RIGHT, 9))[0].pan > 0.1);
    listen(&mut cabinet, Buttons::NONE, 9);
    assert!(played(listen(&mut cabinet, LAUNCH, 60)).len() >= 5);
    let launch = listen(&mut cabinet, Buttons::NONE, 9);
    assert!(launch[0].played()[0].volume > 0.9 && launch[0].played()[0].pan > 0.6);
    assert_eq!(launch[8].hums().len(), 1);
}

#[test]
fn the_attract_mode_and_a_rewind_are_silent_and_play_goes_on_without_a_burst() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    let silent = |ticks: Vec<Sounds>| ticks.iter().all(|tick| *tick == Sounds::default());
    assert!(silent(listen(&mut cabinet, Buttons::NONE, 400)));
    cabinet.hold(START, 1);
    cabinet.hold(LAUNCH, 60);
    cabinet.hold(Buttons::NONE, 30);
    let first = listen(&mut cabinet, Buttons::NONE, 200);
    assert!(silent(listen(&mut cabinet, REWIND, 200)));
    assert!(listen(&mut cabinet, Buttons::NONE, 200) == first && !silent(first));
}
