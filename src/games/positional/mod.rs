//! Positional games, whose records list their own cells and the sets of them that win.
//!
//! | files | job |
//! | --- | --- |
//! | `rules`, `terms` | a position and its moves, and the cells and sets that all positions share |
//! | `dialect`, `settings`, `names`, `notation`, `facts` | how a record gives a game, its moves and its facts |
//! | `layout`, `picture`, `messages` | what is shown |
//! | `import`, `record` | the `.pg` format, and a game as the text of a record |
//! | `sets`, `proof` | the game as the shared solver sees it, and its proofs |

mod dialect;
mod facts;
mod import;
mod layout;
mod messages;
mod names;
mod notation;
mod picture;
mod proof;
mod record;
mod rules;
mod sets;
mod settings;
mod terms;

pub(crate) use rules::Positional;
