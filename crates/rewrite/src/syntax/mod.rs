//! A file as the families see it: statements, scopes, and expressions of one uniform shape.

mod code;
mod lower;
mod module;
mod node;
mod read;
mod roots;

pub(super) use code::{Code, Precedence};
pub(super) use module::{Binding, Form, Module, Parameter, Scope, Statement};
pub(super) use node::{Kind, Node, Role};
