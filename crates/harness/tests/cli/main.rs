//! The program, as a user calls it.

#![allow(unsafe_code, reason = "tests send signals and set limits")]

mod answers;
mod architecture;
mod c;
mod commands;
mod confidence;
mod encodings;
mod expressions;
mod folders;
mod import;
mod improve;
mod interruption;
mod lab;
mod languages;
mod localise;
mod manual;
mod matrices;
mod mine;
mod model;
mod packages;
mod pyggi;
mod python_rows;
mod quick;
mod reach;
mod refusals;
mod released;
mod repair;
mod resuming;
mod seed;
mod sh;
mod slurm;
mod smith;
mod streams;
mod tools;
mod whole_suite;
