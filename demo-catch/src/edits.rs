//! What the user has changed in the templates, as against what the game's own speed-up has.

use serde_json::Value;

/// The inspector's changes to the templates, which each new game gets again.
///
/// They are in the world so that undo and the timeline take them back with everything else.
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<Edit>);

#[derive(Clone, Debug)]
struct Edit {
    /// The keys that lead to the value in a template file.
    path: Vec<String>,
    /// The value before, for as long as the same game goes on.
    was: Option<Value>,
    now: Value,
}

impl Edits {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes each difference between two whole template files.
    ///
    /// Putting a value back as it was cancels its edit. That value may have been a sped-up one,
    /// which the next game must not start from.
    pub(crate) fn note(&mut self, before: &Value, after: &Value) {
        for edit in differences(before, after) {
            let same_place = |it: &Edit| it.path == edit.path;
            let undone =
                self.0.iter().rposition(|it| same_place(it) && it.was.as_ref() == Some(&edit.now));
            if let Some(first) = undone {
                let later = self.0.split_off(first);
                self.0.extend(later.into_iter().filter(|it| !it.path.starts_with(&edit.path)));
            } else if let Some(last) = self.0.last_mut()
                && same_place(last)
                && edit.was.as_ref() == Some(&last.now)
            {
                last.now = edit.now;
            } else {
                self.0.push(edit);
            }
        }
    }

    /// Starts a new game, in which the last one's values mean nothing.
    pub(crate) fn settle(&mut self) {
        self.0.iter_mut().for_each(|edit| edit.was = None);
    }

    /// Makes the edits in a whole template file. Those that it has no place for are left out.
    pub(crate) fn make(&self, file: &mut Value) {
        for Edit { path, now, .. } in &self.0 {
            if let Some(place) = path.iter().try_fold(&mut *file, |value, key| value.get_mut(key)) {
                place.clone_from(now);
            }
        }
    }
}

/// A template file that holds only what `after` has changed or added.
pub(crate) fn patch(before: &Value, after: &Value) -> Value {
    let mut file = Value::Object(Default::default());
    for (archetype, values) in after.as_object().into_iter().flatten() {
        for Edit { path, now, .. } in differences(&before[archetype], values) {
            *path.iter().fold(&mut file[archetype], |value, key| &mut value[key]) = now;
        }
    }
    file
}

/// The smallest parts that differ. An enum that has changed its variant is one part.
fn differences(before: &Value, after: &Value) -> Vec<Edit> {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) if before.keys().eq(after.keys()) => {
            let within = |(key, after): (&String, &Value)| {
                let mut edits = differences(&before[key], after);
                edits.iter_mut().for_each(|edit| edit.path.insert(0, key.clone()));
                edits
            };
            after.iter().flat_map(within).collect()
        }
        _ if before == after => Vec::new(),
        _ => vec![Edit { path: Vec::new(), was: Some(before.clone()), now: after.clone() }],
    }
}
