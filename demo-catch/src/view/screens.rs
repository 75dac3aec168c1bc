//! The title, the scoreboard and the game-over sign.

use super::art::{APPLE, BOMB, SPARKS};
use super::paint::*;
use super::{Standing, View};
use crate::resources::{BestScore, Ending, Score, Screen};
use crate::world::{Good, TOP_SPEED, World};
use demo_shell::{Align, Canvas, Text, rgb};
use ecs_core::prelude::*;

const MIDDLE: i32 = 160;

pub fn draw(world: &World, canvas: &mut Canvas, view: &View) {
    let best = world.resource::<BestScore>().0.max(view.record);
    match *world.resource::<Screen>() {
        Screen::Title => title(canvas, best, view),
        Screen::Playing => scoreboard(world, canvas, best),
        Screen::GameOver(ending) => {
            scoreboard(world, canvas, best);
            game_over(world, canvas, ending, best, view);
        }
    }
    if view.standing == Standing::Tuned {
        canvas.label("TUNED", MIDDLE, 6, ORANGE, CENTERED);
    }
}

fn title(canvas: &mut Canvas, best: u32, &View { clock, by_touch, .. }: &View) {
    let big = Text::pixel(5).centered();
    for (place, letter) in (0..).zip(["C", "A", "T", "C", "H"]) {
        let bob = [0, -1, -2, -3, -2, -1][(clock / 8 + 5 - place) as usize % 6];
        let (x, y) = (MIDDLE - 74 + 39 * place as i32, 26 + bob);
        canvas.label(letter, x + 2, y + 4, WINE, big);
        canvas.label(letter, x + 1, y + 2, RED, big);
        canvas.text(letter, x as f32, y as f32, big.color(rgb(YELLOW.0)));
    }

    sign(canvas, 84, 176, 78);
    canvas.picture(APPLE, 108, 101);
    canvas.label("CATCH APPLES", 124, 98, WHITE, SMALL);
    canvas.picture(BOMB, 108, 123);
    canvas.picture(SPARKS[(clock / 4 % 2) as usize], 112, 114);
    canvas.label("DODGE BOMBS", 124, 120, WHITE, SMALL);
    prompt(canvas, if by_touch { "TAP TO START" } else { "PRESS SPACE" }, 144, clock);
    if best > 0 {
        canvas.label(&format!("BEST {best}"), 313, 6, YELLOW, FLUSH_RIGHT);
    }
    let help =
        if by_touch { "TAP LEFT OR RIGHT TO MOVE" } else { "ARROWS/A/D MOVE   P PAUSE   M MUTE" };
    canvas.label(help, MIDDLE, 228, STRAW, CENTERED);
}

fn scoreboard(world: &World, canvas: &mut Canvas, best: u32) {
    let score = world.resource::<Score>().0;
    let digits = Text::pixel(2);
    canvas.label("SCORE", 8, 6, STRAW, SMALL);
    canvas.label(&format!("{score:03}"), 8, 16, WHITE, digits);
    canvas.label("BEST", 313, 6, STRAW, FLUSH_RIGHT);
    canvas.label(&format!("{best:03}"), 314, 16, YELLOW, digits.align(Align::Right));

    let speed = world.template::<Good>().velocity.speed as i32;
    let lamps = [LIME, LIME, LIME, YELLOW, YELLOW, ORANGE, ORANGE, RED];
    canvas.label("SPEED", 96, 228, STRAW, SMALL);
    for (level, ink) in (1..=TOP_SPEED as i32).zip(lamps) {
        let x = 133 + 10 * level;
        canvas.block(x - 1, 227, 11, 9, BLACK);
        canvas.block(x, 228, 9, 7, if level <= speed { ink } else { BARK });
    }
}

fn game_over(world: &World, canvas: &mut Canvas, ending: Ending, best: u32, view: &View) {
    let score = world.resource::<Score>().0;
    let cause = match ending {
        Ending::MissedPrize if world.kind_names().len() > 0 => "YOU MISSED ONE",
        Ending::MissedPrize => "YOU MISSED AN APPLE",
        Ending::CaughtHazard => "THAT WAS A BOMB",
    };
    sign(canvas, 62, 184, 94);
    canvas.label("GAME OVER", MIDDLE + 1, 73, RED, Text::pixel(2).centered());
    canvas.label(cause, MIDDLE, 96, SILVER, CENTERED);
    let is_best = score == best && score > 0;
    let (verdict, ink) = match view.standing {
        Standing::Tuned => (format!("SCORE {score} (TUNED)"), ORANGE),
        Standing::NotKept if is_best => (format!("BEST {score} (NOT KEPT)"), ORANGE),
        Standing::Counts if is_best => (format!("BEST SCORE: {score}!"), LIME),
        _ => (format!("SCORE {score}  BEST {best}"), WHITE),
    };
    canvas.label(&verdict, MIDDLE, 116, ink, CENTERED);
    let again = if view.by_touch { "TAP TO PLAY AGAIN" } else { "SPACE TO PLAY AGAIN" };
    prompt(canvas, again, 138, view.clock);
}

fn prompt(canvas: &mut Canvas, line: &str, y: i32, clock: u32) {
    canvas.label(line, MIDDLE, y, if clock % 48 < 30 { YELLOW } else { WICKER }, CENTERED);
}

/// A dark board in a wooden frame, centred across the field.
fn sign(canvas: &mut Canvas, top: i32, width: i32, height: i32) {
    let left = MIDDLE - width / 2;
    for (inset, ink) in [(0, BLACK), (1, STRAW), (2, WICKER), (4, BLACK), (5, NIGHT)] {
        canvas.block(left + inset, top + inset, width - 2 * inset, height - 2 * inset, ink);
    }
}
