//! Tests of the whole program, built as one binary since each takes a while to link.

mod book;
mod circuits;
mod class;
mod commands;
mod examples;
mod explanations;
mod exports;
mod faults;
mod figures;
#[cfg(unix)]
mod files;
mod formatting;
mod graphs;
mod layout;
mod library;
mod listings;
#[cfg(unix)]
mod long_runs;
mod lsp;
mod marking;
mod notation;
mod positional;
mod problems;
mod program;
mod proofs;
mod reasons;
mod repl;
mod solvers;
mod study;
mod sweeps;
#[cfg(unix)]
mod terminal;
