use super::{
    BuiltIn, Content, Export, Fact, FactValue, Import, MoveAttempt, Next, Outcome, Prover, Row,
    Settings, Solver, TableOptions, TableSubject, Verify,
};
use crate::draw::{Change, Picture};
use crate::search::Budget;
use crate::syntax::{Action, Cell, Dialect, Labelled, Place};
use crate::text::{Diagnostic, Text, text};

/// How a game is written and talked about.
pub(crate) trait Notation: Solver {
    const DIALECT: &'static Dialect;
    const FACTS: &'static [Fact<Self>];
    const BUILT_INS: &'static [BuiltIn] = &[];
    const EXPORTS: &'static [Export<Self>] = &[];
    const IMPORT: Option<Import> = None;
    const VERIFY: Option<Verify> = None;
    const TABLES: &'static [TableSubject] = &[];

    /// The starting position. Whatever is wrong with the settings is reported to them.
    fn set_up(settings: &mut Settings<'_>) -> Option<Self>;

    /// Each setting's name and value, for a position in which nothing has been played. Two ways to
    /// write one game give the same values.
    fn terms(&self) -> Vec<(&'static str, String)>;

    /// The move that an action stands for; `None` if it is an action of another game.
    fn read(action: Action) -> Option<Self::Move>;

    fn write(&self, mv: Self::Move) -> Action;

    /// Checks what an action that is not [plain](Action::plain) says about its move.
    fn vet(&self, _described: Action, _at: &MoveAttempt<'_, Self::Move>) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// The one move that a refused action and the next were probably meant to be.
    fn merged(_refused: Action, _next: Action) -> Option<Action> {
        None
    }

    /// Why this position refused a move.
    fn explain(&self, refusal: Self::IllegalMove, at: &MoveAttempt<'_, Self::Move>) -> Diagnostic;

    /// A caption for a stage of a move, where the move alone does not tell it.
    fn narrate(&self, _event: &Self::Event) -> Option<Text> {
        None
    }

    /// The position, with the cells that `events` touched marked.
    fn picture(&self, events: &[Self::Event]) -> Picture;

    /// The moves that taps on these cells of the picture could mean, legal or not; none if another
    /// tap must follow, and some tap would then make a legal move.
    fn tapped(&self, places: &[Place]) -> Vec<Self::Move>;

    /// For a game that is charted over time: what `event` changed.
    fn trace(_event: &Self::Event) -> Option<Change> {
        None
    }

    /// What a cell holds; `None` if there is no such cell.
    fn content(&self, place: Place) -> Option<Content>;

    /// The value of one of [`Dialect::constants`].
    fn constant(&self, _name: &str) -> i64 {
        0
    }

    /// Whether a name in a strategy would be read as a move.
    fn reserves(_name: &str) -> bool {
        false
    }

    /// This record's rows, under `title`, of a table whose rows come from records; `None` if it has
    /// none for that subject.
    fn rows(
        &self,
        _subject: &str,
        _title: Option<&str>,
        _arguments: &TableOptions,
        _budget: &Budget,
    ) -> Option<Vec<Row>> {
        None
    }

    /// For a game that has [`Self::VERIFY`].
    fn prover(&self) -> Option<&dyn Prover> {
        None
    }

    /// For a game on a grid: the maps of its cells, in reading order, that leave the rules as they
    /// are.
    fn symmetries(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// Whether a beginner would try this move first. The answer does not depend on the time
    /// allowed.
    fn is_obvious(&self, _mv: Self::Move) -> bool {
        false
    }

    fn is_endless(&self) -> bool {
        false
    }

    /// The rules in a few lines.
    fn rules() -> Text;

    /// The settings in a few words.
    fn brief(&self) -> Text;

    /// The game and its settings in a line, for someone who is set a problem.
    fn summary(&self) -> Text;

    /// The shapes that a player must make, with their cells counted from 0.
    fn targets(&self) -> Vec<Vec<Cell>> {
        Vec::new()
    }

    /// The state of play in a line.
    fn status(&self) -> Text {
        self.standing()
    }

    /// Who is to move, or how the game ended.
    fn standing(&self) -> Text {
        match (self.outcome(), self.next(), self.chooser()) {
            (Outcome::Won(winner), ..) => text!("{winner} wins", "{winner} の勝ち"),
            (Outcome::Draw, ..) => text!("a draw", "引き分け"),
            (Outcome::Cleared, ..) => text!("cleared", "クリア"),
            (_, _, Some(chooser)) => text!("{chooser} to choose", "{chooser} が選択する番"),
            (_, Next::Player(player), _) => text!("{player} to move", "{player} の手番"),
            _ => text!("not cleared", "未クリア"),
        }
    }

    /// An action with the number and colour that it would have here.
    fn label(&self, action: Action) -> Labelled {
        Labelled { action, turn: self.turns() + u64::from(action.is_turn()), player: self.mover() }
    }

    fn written(&self, moves: Vec<Self::Move>) -> FactValue {
        FactValue::Moves(moves.into_iter().map(|mv| self.write(mv)).collect())
    }
}
