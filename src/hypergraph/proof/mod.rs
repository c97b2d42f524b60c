//! Proofs by strategies, which anyone can check. The book's page "Reading a proof" defines the format.
//!
//! | part | job |
//! | --- | --- |
//! | [`checker`] | checks strategies and walls. With a game's reader of its rules, it is all that need be trusted |
//! | [`reader`] | gives a checker a proof's lines, and words what it finds |
//! | [`playbook`] | plays a true proof's strategies, and lists their first entries |
//! | [`strategies`], [`draft`] | find the lines of a strategy, and spell them |

pub(crate) mod checker;
pub(crate) mod draft;
pub(crate) mod playbook;
pub(crate) mod reader;
pub(crate) mod strategies;
