//! Tables, statistics and figures, made from stored records alone.

pub mod record;
