//! Games made of data: values by name, template files and scenes.

mod by_name;
mod scenes;
mod shapes;
mod template_files;
mod world;
