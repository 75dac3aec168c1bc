//! Today's `ecs-core` against a baseline, in one run: the released section.
//!
//! `cargo xtask bench --section released` swaps this file for one whose baseline is the released
//! commit. As it stands, it compares the library with itself, which shows the noise in those ratios.

mod compare;

use compare::main;
use ecs_core as baseline;
