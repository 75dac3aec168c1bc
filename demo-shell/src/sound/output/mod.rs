//! The audio device. Linux has its own, because the usual libraries need system headers there.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
mod device;

pub use device::Output;
