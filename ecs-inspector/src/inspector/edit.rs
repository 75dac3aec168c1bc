//! Making edits and undoing them, in step with the timeline.

use super::Inspector;
use crate::Inspect;
use crate::action::Notice;
use crate::edit::{Done, Edit, Inverse, Refusal};
use ecs_core::{Compare, checksum_of};

impl<W: Inspect> Inspector<W> {
    /// Makes a change of the game's own, such as a drag in its picture, as one of the panel's edits:
    /// it drops the future, and can be undone. `None` if it is refused, by the
    /// [check](Self::with_check) or because the inspector is [read-only](Self::set_read_only).
    ///
    /// With a check, `change` works on a copy of the world, which has no `#[local]` values.
    ///
    /// ```
    #[doc = include_str!("../example.txt")]
    /// let hero = inspector.edit("summon", &mut world, |world| world.spawn(Health(10)));
    /// assert!(world.contains(hero.unwrap()) && inspector.take_changed());
    /// ```
    pub fn edit<T>(
        &mut self,
        name: &str,
        world: &mut W,
        change: impl FnOnce(&mut W) -> T,
    ) -> Option<T> {
        self.view.notice = None;
        let mut result = None;
        let outcome = self.undoably(name.into(), world, |world| {
            result = Some(change(world));
            Ok(None)
        });
        let result = result.filter(|_| outcome.is_ok());
        self.report(outcome);
        result
    }

    pub(super) fn apply(&mut self, edit: Edit, world: &mut W) -> Result<(), Refusal> {
        if edit.changes_nothing(world) {
            return Ok(());
        }
        let field = if let Edit::Set(address, _) = &edit { Some(address.clone()) } else { None };
        if field.is_some() && field == self.undo.dragged {
            return self.extend_last(edit, world);
        }
        self.undoably(edit.to_string(), world, |world| edit.make(world))?;
        self.undo.dragged = field;
        if let Some(Done { inverse: Some(Inverse::Edit(Edit::Despawn(new))), .. }) =
            self.undo.last()
        {
            self.view.focus(*new);
        }
        Ok(())
    }

    fn undoably(
        &mut self,
        name: String,
        world: &mut W,
        change: impl FnOnce(&mut W) -> Result<Option<Inverse<W>>, Refusal>,
    ) -> Result<(), Refusal> {
        self.check_writable()?;
        let copy = world.clone();
        let bytes = copy.memory();
        let before = Some((copy, bytes));
        let inverse = self.checked(world, change)?;
        self.note_edit(world);
        let tick = self.timeline.now() + u64::from(self.is_mid_tick());
        let done = Done { name, tick, before, after: checksum_of(world).ok(), inverse };
        self.undo.push(done, self.undo_budget);
        self.undo.dragged = None;
        Ok(())
    }

    /// One drag is one edit, however many frames it lasts.
    fn extend_last(&mut self, edit: Edit, world: &mut W) -> Result<(), Refusal> {
        self.check_writable()?;
        let is_unbroken = self.undo.last().is_some_and(|last| last.is_latest_change(world));
        self.checked(world, |world| edit.make(world))?;
        self.note_edit(world);
        if let Some(last) = self.undo.last() {
            last.after = is_unbroken.then(|| checksum_of(world).ok()).flatten();
        }
        Ok(())
    }

    /// The copy is exact, but would take back whatever the game has done since. So then the opposite
    /// edit is made instead, if there is one.
    pub(super) fn undo(&mut self, world: &mut W) -> Result<(), Refusal> {
        self.check_writable()?;
        if self.timeline.is_in_past() {
            self.seek(self.timeline.ticks().map_or(0, |ticks| *ticks.end()), world)?;
        }
        let Some(done) = self.undo.pop() else { return Ok(()) };
        match (done.is_latest_change(world), done.before, done.inverse) {
            (true, Some((before, _)), _) => world.clone_from(&before),
            (_, _, Some(inverse)) => {
                let refuse =
                    |Refusal(why)| format!("`{}` can no longer be undone: {why}", done.name);
                self.checked(world, |world| inverse.make(world))
                    .map_err(refuse)
                    .map_err(Refusal)?;
            }
            (_, before, None) => {
                world.clone_from(&before.expect("an edit with no way back is forgotten").0);
                self.systems.restart();
                self.timeline.move_to(done.tick);
                self.pace.pause();
                let text = format!("The game is back at the moment before `{}`.", done.name);
                self.view.notice = Some(Notice::Remark(text));
            }
        }
        self.note_edit(world);
        Ok(())
    }

    /// With a check, the change is made to a copy, so that a refusal costs no local value.
    fn checked<T>(
        &self,
        world: &mut W,
        change: impl FnOnce(&mut W) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let Some(check) = &self.check else { return change(world) };
        let mut trial = world.clone();
        let result = change(&mut trial)?;
        check(world, &mut trial).map_err(Refusal)?;
        world.clone_from(&trial);
        Ok(result)
    }

    fn note_edit(&mut self, world: &W) {
        self.has_changed = true;
        if !self.is_mid_tick() {
            self.undo.forget_after(self.timeline.now());
            self.timeline.rewrite(world);
        }
    }

    pub(super) fn check_writable(&self) -> Result<(), Refusal> {
        self.read_only.map_or(Ok(()), |why| Err(Refusal(why.into())))
    }

    pub(super) fn report(&mut self, outcome: Result<(), Refusal>) {
        if let Err(Refusal(why)) = outcome {
            self.view.notice = Some(Notice::Refusal(why));
        }
    }
}
