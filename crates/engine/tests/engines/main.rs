//! One conformance suite for both engines, on real interpreters.
//!
//! `REGRAFT_TEST_PYTHON` names another interpreter than `python3`, and `REGRAFT_TEST_PYTEST`
//! another requirement for pytest. `scripts/test-interpreters` runs `agent` with several.

#![allow(unsafe_code, reason = "tests send signals and set limits")]

mod agent;
mod baselines;
mod caches;
mod commands;
mod company;
mod containment;
mod endless_loops;
mod equivalence;
mod every_edit;
mod fresh_process;
mod generated;
mod importing;
mod introspection;
mod invisible;
mod late_fork;
mod layouts;
mod levers;
mod observation;
mod order;
mod projects;
mod races;
mod reuse;
mod scopes;
mod slow;
mod stand_ins;
mod support;
mod trouble;
mod unbound_names;
mod world;
