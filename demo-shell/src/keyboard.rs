//! Turns key events, which come at any time, into the buttons held on each tick.

use crate::{Button, Buttons, Key};

/// Changes beyond this many are dropped in pairs, so that a stall cannot leave a long backlog.
const MOST_WAITING: u8 = 6;

/// Each button changes at most once a tick. Further changes wait their turn, so a tap that falls
/// between two ticks is still held for one.
pub struct Keyboard {
    controls: &'static [(Key, Button)],
    down: Vec<Key>,
    held: Buttons,
    waiting: [u8; Button::COUNT as usize],
}

impl Keyboard {
    pub fn new(controls: &'static [(Key, Button)]) -> Self {
        Self { controls, down: Vec::new(), held: Buttons::NONE, waiting: Default::default() }
    }

    pub fn is_control(&self, key: Key) -> bool {
        self.controls.iter().any(|&(control, _)| control == key)
    }

    pub fn press(&mut self, key: Key) {
        self.change(|down| {
            if !down.contains(&key) {
                down.push(key);
            }
        });
    }

    pub fn release(&mut self, key: Key) {
        self.change(|down| down.retain(|&other| other != key));
    }

    pub fn release_all(&mut self) {
        self.change(Vec::clear);
    }

    /// Forgets the taps that no tick has seen, such as those made during a pause.
    pub fn forget_taps(&mut self) {
        self.held = self.buttons_down();
        self.waiting.fill(0);
    }

    pub fn next_tick(&mut self) -> Buttons {
        for (number, waiting) in self.waiting.iter_mut().enumerate() {
            if *waiting > 0 {
                *waiting -= 1;
                self.held.0 ^= 1 << number;
            }
        }
        self.held
    }

    fn buttons_down(&self) -> Buttons {
        let add = |set: Buttons, &(key, button)| set.with_if(button, self.down.contains(&key));
        self.controls.iter().fold(Buttons::NONE, add)
    }

    fn change(&mut self, edit: impl FnOnce(&mut Vec<Key>)) {
        let before = self.buttons_down();
        edit(&mut self.down);
        let changed = before.0 ^ self.buttons_down().0;
        for (number, waiting) in self.waiting.iter_mut().enumerate() {
            if changed >> number & 1 == 1 {
                *waiting = if *waiting < MOST_WAITING { *waiting + 1 } else { *waiting - 1 };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Button = Button::new(3);

    fn keyboard() -> Keyboard {
        Keyboard::new(&[(Key::KeyA, LEFT), (Key::ArrowLeft, LEFT)])
    }

    fn tap(keyboard: &mut Keyboard, times: usize) {
        for _ in 0..times {
            keyboard.press(Key::KeyA);
            keyboard.release(Key::KeyA);
        }
    }

    fn ticks<const N: usize>(keyboard: &mut Keyboard) -> [bool; N] {
        std::array::from_fn(|_| keyboard.next_tick().contains(LEFT))
    }

    #[test]
    fn taps_between_ticks_each_last_one_tick() {
        let mut keyboard = keyboard();
        tap(&mut keyboard, 2);
        assert_eq!(ticks(&mut keyboard), [true, false, true, false, false]);
    }

    #[test]
    fn a_flood_of_taps_ends_soon_and_released() {
        let mut keyboard = keyboard();
        tap(&mut keyboard, 1000);
        assert_eq!(ticks::<9>(&mut keyboard)[4..], [true, false, false, false, false]);
    }

    #[test]
    fn a_button_stays_held_while_any_of_its_keys_is_down() {
        let mut keyboard = keyboard();
        keyboard.press(Key::ArrowLeft);
        tap(&mut keyboard, 1);
        assert_eq!(ticks(&mut keyboard), [true, true, true]);
        keyboard.release_all();
        assert_eq!(ticks(&mut keyboard), [false, false]);
    }

    #[test]
    fn forgetting_taps_keeps_held_keys() {
        let mut keyboard = keyboard();
        tap(&mut keyboard, 2);
        keyboard.press(Key::KeyA);
        keyboard.forget_taps();
        assert_eq!(ticks(&mut keyboard), [true, true, true]);
    }
}
