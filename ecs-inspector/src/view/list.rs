//! The entities, as a list or a tree.

use super::{Scene, lines};
use crate::Inspect;
use crate::action::Action;
use crate::edit::Edit;
use crate::egui::collapsing_header::paint_default_icon;
use crate::egui::{ComboBox, ScrollArea, Sense, TextEdit, Ui, vec2};
use crate::search::{Row, Search};
use crate::template_file::archetypes;
use crate::version::Role;
use crate::widget::describe;
use ecs_core::Entity;

/// The list's share of the height.
const SHARE: f32 = 0.3;
/// Deeper rows are indented no further, so that their labels stay in view.
const DEEPEST_INDENT: u32 = 12;

#[derive(Default)]
pub struct List {
    search: Search,
    /// An entity to scroll to.
    pub sought: Option<Entity>,
    /// The rows that were laid out last.
    shown: Vec<Entity>,
}

impl List {
    pub fn show<W: Inspect>(&mut self, ui: &mut Ui, scene: &mut Scene<W>, chosen: Option<Entity>) {
        ui.horizontal_wrapped(|ui| self.tools(ui, scene));
        let sought = self.sought.take().filter(|entity| !self.shown.contains(entity));
        sought.into_iter().for_each(|entity| self.search.reveal(scene.world, entity));
        let (search, all) = (&mut self.search, scene.world.len());
        match search.update(scene.world, scene.labels) {
            Err(name) => ui.label(format!("No component is called `{name}`.")),
            Ok(()) if search.is_under_way() => {
                ui.ctx().request_repaint();
                ui.label(format!("{} of {all} entities so far", search.rows().len()))
            }
            Ok(()) if search.text.trim().is_empty() => ui.label(format!("{all} entities")),
            Ok(()) => ui.label(format!("{} of {all} entities", search.rows().len())),
        };

        // The click may change the tree, which the next frame must show.
        if ui.input(|input| input.pointer.any_click()) {
            search.refresh();
            ui.ctx().request_repaint();
        } else if search.lags(scene.world) {
            ui.ctx().request_repaint();
        }

        let height = (ui.available_height() * SHARE).clamp(64.0, 320.0);
        let mut area = ScrollArea::vertical().max_height(height).auto_shrink(false);
        if let Some(index) = sought.and_then(|it| search.rows().iter().position(|r| r.entity == it))
        {
            let pitch = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
            area = area.vertical_scroll_offset((index as f32 * pitch - height / 2.0).max(0.0));
        }
        self.shown.clear();
        lines(ui, area, self.search.rows().len(), |ui, index| {
            let row @ Row { entity, .. } = self.search.rows()[index];
            self.shown.push(entity);
            self.branch(ui, scene, row);
            let is_disabled =
                scene.world.mask(entity).is_some_and(|mask| mask.iter().any(|it| it.disables()));
            if ui.selectable_label(chosen == Some(entity), scene.label(entity)).clicked() {
                scene.actions.push(Action::Select(entity));
            }
            if is_disabled {
                ui.label("disabled");
            }
        });
    }

    fn tools<W: Inspect>(&mut self, ui: &mut Ui, scene: &mut Scene<W>) {
        let Search { text, tree, .. } = &mut self.search;
        let field = ui.add(TextEdit::singleline(text).desired_width(150.0));
        field.labelled_by(ui.label("Search").id);
        menu(ui, "Filter", |ui| {
            for name in W::components().iter().map(|info| info.name()) {
                ui.horizontal(|ui| {
                    for (sign, face) in [('+', "has"), ('-', "lacks")] {
                        let button = ui.small_button(face);
                        describe(&button, Role::Button, || format!("{face} {name}"));
                        if button.clicked() {
                            *text = format!("{} {sign}{name}", text.trim()).trim().into();
                        }
                    }
                    ui.label(name);
                });
            }
        });
        if archetypes(scene.world).next().is_some() {
            menu(ui, "Spawn", |ui| {
                for name in archetypes(scene.world) {
                    if ui.button(name).clicked() {
                        scene.edit(Edit::Spawn(name.into()));
                    }
                }
            });
        }
        let relations = W::components().iter().filter(|info| info.is_relation());
        if relations.clone().next().is_some() {
            let face = |tree: Option<&ecs_core::ComponentInfo>| {
                tree.map_or("List".into(), |info| format!("Tree by {}", info.name()))
            };
            let layout = ComboBox::from_id_salt("tree").selected_text(face(*tree));
            let layout = layout.show_ui(ui, |ui| {
                for choice in [None].into_iter().chain(relations.map(Some)) {
                    if ui.selectable_label(face(choice) == face(*tree), face(choice)).clicked() {
                        *tree = choice;
                    }
                }
            });
            describe(&layout.response, Role::ComboBox, || "Layout".into());
        }
    }

    /// In a tree, a row's indent and the triangle that shows its children.
    fn branch<W: Inspect>(&mut self, ui: &mut Ui, scene: &Scene<W>, Row { entity, depth }: Row) {
        let Some(relation) = self.search.shown_tree() else { return };
        let side = ui.spacing().icon_width;
        ui.add_space(depth.min(DEEPEST_INDENT) as f32 * side);
        let child = scene.world.related(relation).and_then(|it| it.children(entity).next());
        if child.is_none() || depth > 0 && !relation.cascades() {
            ui.allocate_space(vec2(side, side));
            return;
        }
        let (_, triangle) = ui.allocate_exact_size(vec2(side, side), Sense::click());
        describe(&triangle, Role::Button, || format!("Fold {}", scene.label(entity)));
        let open = &mut self.search.open;
        if triangle.clicked() && !open.remove(&entity) {
            open.insert(entity);
        }
        paint_default_icon(ui, f32::from(open.contains(&entity)), &triangle);
    }
}

/// A menu that scrolls, since a world may declare hundreds of names.
pub fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(title, |ui| ScrollArea::vertical().max_height(360.0).show(ui, contents));
}
