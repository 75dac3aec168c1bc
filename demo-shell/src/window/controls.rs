//! Turns keys and fingers, which come at any time, into the buttons held on each tick.

use crate::{Button, Buttons, Key};

/// Changes beyond this many are dropped in pairs, so that a stall cannot leave a long backlog.
const MOST_WAITING: u8 = 6;

/// What can hold buttons down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Key(Key),
    Finger(u64),
    Mouse,
}

/// Each button changes at most once a tick. Further changes wait their turn, so a tap that falls
/// between two ticks is still held for one.
pub struct Controls {
    keys: &'static [(Key, Button)],
    down: Vec<(Holder, Buttons)>,
    held: Buttons,
    waiting: [u8; Button::COUNT as usize],
}

impl Controls {
    pub fn new(keys: &'static [(Key, Button)]) -> Self {
        Self { keys, down: Vec::new(), held: Buttons::NONE, waiting: Default::default() }
    }

    /// Holds the buttons of `key`, and says whether it has any.
    pub fn press_key(&mut self, key: Key) -> bool {
        let add = |set: Buttons, &(control, button)| set.with_if(button, control == key);
        let buttons = self.keys.iter().fold(Buttons::NONE, add);
        self.press(Holder::Key(key), buttons);
        buttons != Buttons::NONE
    }

    pub fn press(&mut self, holder: Holder, buttons: Buttons) {
        self.change(|down| {
            if !down.contains(&(holder, buttons)) {
                down.push((holder, buttons));
            }
        });
    }

    pub fn release(&mut self, holder: Holder) {
        self.change(|down| down.retain(|&(other, _)| other != holder));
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
        Buttons(self.down.iter().fold(0, |all, (_, buttons)| all | buttons.0))
    }

    fn change(&mut self, edit: impl FnOnce(&mut Vec<(Holder, Buttons)>)) {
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

    fn keyboard() -> Controls {
        Controls::new(&[(Key::KeyA, LEFT), (Key::ArrowLeft, LEFT)])
    }

    fn tap(keyboard: &mut Controls, times: usize) {
        for _ in 0..times {
            keyboard.press_key(Key::KeyA);
            keyboard.release(Holder::Key(Key::KeyA));
        }
    }

    fn ticks<const N: usize>(keyboard: &mut Controls) -> [bool; N] {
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
        keyboard.press_key(Key::ArrowLeft);
        tap(&mut keyboard, 1);
        assert_eq!(ticks(&mut keyboard), [true, true, true]);
        keyboard.release_all();
        assert_eq!(ticks(&mut keyboard), [false, false]);
    }

    #[test]
    fn forgetting_taps_keeps_held_keys() {
        let mut keyboard = keyboard();
        tap(&mut keyboard, 2);
        keyboard.press_key(Key::KeyA);
        keyboard.forget_taps();
        assert_eq!(ticks(&mut keyboard), [true, true, true]);
    }
}
