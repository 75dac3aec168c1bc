//! The whole game is one value, so a save is that value's bytes.

use crate::world::World;
use ecs_core::prelude::*;
use std::error::Error;
use std::io::Write;
use std::path::Path;

/// Writes beside the file and renames, so that a crash cannot damage the last save.
pub fn write(world: &World, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut file = tempfile::NamedTempFile::new_in(Path::new(".").join(path.with_file_name("")))?;
    file.write_all(&world.to_bytes()?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

pub fn read(path: &Path) -> Result<World, Box<dyn Error>> {
    Ok(World::from_bytes(&std::fs::read(path)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_loads_back_equal() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut world) = (folder.path().join("level.save"), World::new());
        world.spawn_player();
        write(&world, &path).unwrap();
        assert_eq!(read(&path).unwrap().checksum(), world.checksum());
    }
}
