//! Admits, times, limits and contains processes that may do anything by accident.
//!
//! A [`Sandbox`] holds what all of them share. Its [`LoadLimiter`] gives a [`Permit`] when a
//! processor is free, its [`Protections`] start a command in a [`View`] or a folder, and a
//! [`Monitor`] then follows the command's clock and holds it to its [`ResourceLimits`].
//! [`SandboxedCommand`] is the short way for a command that needs only a folder and a time limit.
//!
//! Other crates make their system calls through this one, and so need no unsafe code.

#![allow(unsafe_code)]

mod account;
mod command;
mod contain;
pub mod folders;
mod limiter;
mod limits;
mod monitor;
mod process_tree;
mod room;
mod sandbox;
mod scratch;
pub mod shortage;
pub mod system;

pub use account::{Account, ProcessCharge};
pub use command::{Exit, SandboxedCommand};
pub use contain::{
    Contained, Mount, Network, Protections, Source, View, Workplace, Yard, exit_code_of,
};
pub use limiter::{Cancel, Load, LoadLimiter, Permit};
pub use limits::{MIB, ResourceLimits, forbid_message_queues};
pub use monitor::{Monitor, Reading, Written};
pub use room::{BLOCK, LEAST_FREE, Room, Share};
pub use sandbox::{STACK_BYTES, Sandbox, spawn};
pub use scratch::{OwnedFolder, Scratch, remove, remove_if_there, short_folder};
