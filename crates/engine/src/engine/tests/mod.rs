//! Judging, against a runner that follows a script and so never has to wait.

mod fake;
mod order;
mod retries;
mod second_turns;
