//! How a game is shown to people: in [`Pictures`], and in the words of its [`Descriptions`].

use super::{Illustration, Next, Outcome, Rules};
use crate::draw::{BoardArea, Change, Picture};
use crate::syntax::{Cell, Place};
use crate::text::{Text, text};

/// Draws a game's positions, and says what tapping them means.
pub(crate) trait Pictures: Rules {
    /// Draws the position, and highlights the cells that `events` touched.
    fn picture(&self, events: &[Self::Event]) -> Picture;

    /// Adds the true value of a drawn fact, such as `threats`, to a picture of this position.
    fn illustrate(&self, _picture: &mut Picture, _illustration: &Illustration) {}

    /// As [`Self::picture`], but an endless board shows just `area`, wherever its stones are. So
    /// the board on a screen stays still as stones are added.
    fn picture_of_area(&self, events: &[Self::Event], _area: BoardArea) -> Picture {
        self.picture(events)
    }

    /// Gives the moves, legal or not, that taps on these places of the picture could mean. This is
    /// how the playground plays by mouse or touch without knowing any rule. The list is empty if
    /// another tap must follow, and some tap would then make a legal move, as after the first cell
    /// of a pair in quantum reversi.
    fn tapped(&self, places: &[Place]) -> Vec<Self::Move>;

    /// Gives a caption for one stage of a move, if the move alone does not tell what happened.
    fn narrate(&self, _event: &Self::Event) -> Option<Text> {
        None
    }

    /// Gives the pebbles and ghosts that `event` added to a cell or took from it. The pebble games
    /// give this, so that their play can be drawn as a chart of the cells over time.
    fn trace(_event: &Self::Event) -> Option<Change> {
        None
    }

    /// Gives the shapes that a player must make, such as the animals of gttt, with their cells
    /// counted from 0. Figures and problems show them with the board.
    fn targets(&self) -> Vec<Vec<Cell>> {
        Vec::new()
    }
}

/// Describes a game and its positions in words.
pub(crate) trait Descriptions: Rules {
    /// Gives the rules in a few lines, for help.
    fn rules() -> Text;

    /// Gives the settings in a few words, for a caption.
    fn brief(&self) -> Text;

    /// Gives the game and its settings in one line, for someone who is set a problem.
    fn summary(&self) -> Text;

    /// Says in one sentence what a player must bring about. The playground keeps it in view.
    fn objective(&self) -> Text;

    /// Words a move of this position as advice, such as "take the pebble off cell 3". It has no
    /// capital and no full stop, so that it can be part of a sentence.
    fn move_in_words(&self, mv: Self::Move) -> Text;

    /// Gives the state of play in one line. A game may add its own counts to [`Self::standing`].
    fn status(&self) -> Text {
        self.standing()
    }

    /// Says who is to move, or how the game ended.
    fn standing(&self) -> Text {
        match self.outcome() {
            Outcome::Won(winner) => text!("{winner} wins", "{winner} の勝ち"),
            Outcome::Draw => text!("a draw", "引き分け"),
            Outcome::Cleared => text!("cleared", "クリア"),
            Outcome::Open => {
                if let Some(chooser) = self.chooser() {
                    text!("{chooser} to choose", "{chooser} が選択する番")
                } else if let Next::Player(player) = self.next() {
                    text!("{player} to move", "{player} の手番")
                } else {
                    text!("not cleared", "未クリア")
                }
            }
        }
    }
}
