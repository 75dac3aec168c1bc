//! What a player asks for outside the game: by a key, in the menu, or by dropping a table.

use anyhow::Result;
use demo_shell::{Event, Host, Key};
use glam::Vec2;

use super::Pinball;
use crate::buttons::{NEXT_TABLE, RESTART};
use crate::menu::{Item, Menu};
use crate::table::Custom;

/// What waits for a yes, because it would end a game that has points.
pub(super) enum Question {
    Open(Box<Custom>),
    Restart,
    /// Asked only in the menu, where Load is a thumb's width from Save.
    Load,
}

impl Pinball {
    pub(super) fn obey(&mut self, event: Event, host: &mut Host) -> Result<()> {
        match (event, self.menu) {
            (Event::Key(Key::F5), _) => self.save(host)?,
            (Event::Key(Key::F9), _) => self.load(host)?,
            (Event::Key(Key::KeyH), Some(_)) => self.close_menu(host),
            (Event::Key(Key::KeyH), None) => self.open_menu(host),
            (Event::Tap { x, y }, Some(menu)) => {
                let item = menu.item_at(Vec2::new(x, y)).filter(|&item| self.is_enabled(item));
                item.map_or(Ok(()), |item| self.choose(item, host))?;
            }
            (Event::Tap { x, y }, None) if self.layout.menu_target().contains(Vec2::new(x, y)) => {
                self.open_menu(host);
            }
            (Event::Answer(yes), _) => match self.question.take().filter(|_| yes) {
                Some(Question::Open(custom)) => self.open_table(*custom, host),
                Some(Question::Restart) => self.restart(host),
                Some(Question::Load) => self.load(host)?,
                None => {}
            },
            _ => {}
        }
        Ok(())
    }

    pub(super) fn is_enabled(&self, item: Item) -> bool {
        match item {
            Item::Show(_) | Item::Close => true,
            _ if !self.records.are_a_persons() => false,
            Item::Save => self.arcade.in_game(),
            Item::NextTable => self.arcade.can_change_table(),
            Item::Load | Item::NewGame => true,
        }
    }

    pub(super) fn ask(&mut self, question: Question, host: &mut Host) {
        host.ask(match question {
            Question::Open(_) => "End this game and open that table?",
            Question::Restart => "End this game and start another?",
            Question::Load => "End this game and load the save?",
        });
        self.question = Some(question);
    }

    pub(super) fn open_table(&mut self, custom: Custom, host: &mut Host) {
        if host.replace_state("opening a table") {
            let (table, index, warnings) = self.shelf.stock(custom);
            // A page has no terminal in sight.
            warnings.into_iter().take(3).for_each(|warning| host.notify(warning));
            self.arcade.switch_to(index, table);
            self.close_menu(host);
        }
    }

    fn choose(&mut self, item: Item, host: &mut Host) -> Result<()> {
        let is_at_stake = self.arcade.has_points_to_lose();
        match item {
            Item::Save => self.save(host)?,
            Item::Load if is_at_stake => {
                // There is nothing to ask unless there is a save.
                self.records.load(&self.arcade, self.shelf.origin(&self.arcade))?;
                self.ask(Question::Load, host);
            }
            Item::Load => self.load(host)?,
            Item::NewGame if is_at_stake => self.ask(Question::Restart, host),
            Item::NewGame => self.restart(host),
            Item::NextTable => {
                self.close_menu(host);
                host.press(NEXT_TABLE);
            }
            Item::Show(page) => self.menu = self.menu.map(|menu| Menu { page, ..menu }),
            Item::Close => self.close_menu(host),
        }
        Ok(())
    }

    fn open_menu(&mut self, host: &mut Host) {
        if !host.panel_is_open() {
            self.menu = Some(Menu::default());
            host.hold();
        }
    }

    fn close_menu(&mut self, host: &mut Host) {
        if self.menu.take().is_some() {
            host.resume();
        }
    }

    fn restart(&mut self, host: &mut Host) {
        self.close_menu(host);
        host.press(RESTART);
    }

    fn save(&mut self, host: &mut Host) -> Result<()> {
        self.records.save(&self.arcade, self.shelf.origin(&self.arcade))?;
        let way_back = if self.menu.is_some() { "Load" } else { "F9" };
        host.notify(format!("Saved. {way_back} comes back here."));
        Ok(())
    }

    fn load(&mut self, host: &mut Host) -> Result<()> {
        let save = self.records.load(&self.arcade, self.shelf.origin(&self.arcade))?;
        if host.replace_state("loading a save") {
            self.arcade.resume(self.shelf.index_of(&save.world, &self.arcade), save.world);
            self.records.note_load(&self.arcade, save.game);
            host.notify("Loaded.");
            // The ball is in flight, and the player's thumbs are still on the menu.
            if self.menu.take().is_some() {
                host.pause();
            }
        }
        Ok(())
    }
}
