use crate::engine::Native;

pub const NATIVES: &[Native] = &[];
