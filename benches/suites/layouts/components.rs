//! The one list from which every layout is generated. Edit it to measure your own game.

/// Each entry is a component's name and its size in floats, of four bytes each.
///
/// Scenery has the first component alone, and an actor has them all. The smallest system adds the
/// second component to the first, and each larger one also updates the next in the list. List 2 to
/// 12 components, the most used first.
macro_rules! component_list {
    ($then:ident $($arguments:tt)*) => {
        $then! { $($arguments)*
            position: 3,
            velocity: 3,
            health: 2,
            sprite: 4,
            collider: 6,
            animation: 6,
            brain: 8,
            transform: 16,
            inventory: 16,
        }
    };
}
