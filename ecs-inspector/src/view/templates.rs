//! The templates, and saving their edits.

use super::{Scene, scrolled};
use crate::action::{Action, Notice};
use crate::edit::Edit;
use crate::egui::{CollapsingHeader, TextEdit, Ui};
use crate::{Inspect, template_file};
use std::path::Path;

/// With more archetypes than this, each starts closed.
const OPEN_ARCHETYPES: usize = 3;

pub struct Templates {
    /// `None` if the game has its own way to save them.
    pub export: Option<Export>,
}

pub struct Export {
    path: String,
    /// Whether the user has been told that the file exists.
    is_warned: bool,
}

impl Default for Templates {
    fn default() -> Self {
        Self { export: Some(Export { path: "templates.json".into(), is_warned: false }) }
    }
}

impl Templates {
    pub fn show<W: Inspect>(&mut self, ui: &mut Ui, scene: &mut Scene<W>) {
        let count = template_file::archetypes(scene.world).count();
        if count == 0 {
            ui.label("The world has no archetypes.");
            return;
        }
        if let Some(export) = &mut self.export
            && let Some(outcome) = ui.horizontal_wrapped(|ui| export.show(ui, scene.world)).inner
        {
            scene.actions.push(Action::Tell(outcome.unwrap_or_else(Notice::Refusal)));
        }
        scrolled(ui, |ui| {
            for name in template_file::archetypes(scene.world) {
                let is_open = count <= OPEN_ARCHETYPES;
                CollapsingHeader::new(name).default_open(is_open).show(ui, |ui| {
                    template_file::homes(scene.world, name)
                        .for_each(|it| drop(scene.value(ui, it)));
                    if ui.button(format!("Spawn {name}")).clicked() {
                        scene.edit(Edit::Spawn(name.into()));
                    }
                });
            }
        });
    }
}

impl Export {
    fn show<W: Inspect>(&mut self, ui: &mut Ui, world: &W) -> Option<Result<Notice, String>> {
        let mut outcome = None;
        if ui.button("Copy edits").clicked() {
            let copied = template_file::edits(world).map(|text| ui.ctx().copy_text(text));
            outcome = Some(copied.map(|()| Notice::Remark("Copied, as a template file.".into())));
        }
        if cfg!(target_family = "wasm") {
            return outcome;
        }
        if ui.button(if self.is_warned { "Replace" } else { "Save edits" }).clicked() {
            outcome = Some(self.save(world));
        }
        let name = ui.label("File").id;
        let field = TextEdit::singleline(&mut self.path).desired_width(180.0);
        self.is_warned &= !ui.add(field).labelled_by(name).changed();
        outcome
    }

    fn save<W: Inspect>(&mut self, world: &W) -> Result<Notice, String> {
        let (text, path) = (template_file::edits(world)?, Path::new(self.path.trim()));
        let full = std::path::absolute(path).map_err(|_| "Give the file a name.")?;
        self.is_warned = !self.is_warned && path.is_file();
        if self.is_warned {
            return Ok(Notice::Remark(format!("{} exists. Replace it?", full.display())));
        }
        match template_file::write(path, &text) {
            Ok(()) => Ok(Notice::Remark(format!("Saved {}", full.display()))),
            Err(error) => Err(format!("Cannot save {}: {error}", full.display())),
        }
    }
}
