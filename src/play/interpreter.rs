//! The interface to a record that is being played, whatever its game.

use super::{Condition, Context, DIALECTS, Position, Task};
use crate::model::CommonSettings;
use crate::syntax::{Claim, Dialect, Items, Query, Statement, Statements};
use crate::text::{Diagnostic, Folded, Log};

/// A record being played, statement by statement.
pub(crate) trait Interpreter: Send + Sync {
    fn dialect(&self) -> &'static Dialect;

    /// Plays a statement, taking its block, if it has one, from `rest`. Whatever is wrong goes to
    /// the context's log.
    fn execute(
        &mut self,
        statement: &Statement,
        rest: &mut Statements<'_>,
        context: &mut Context<'_>,
    );

    /// Ends the settings and sets the game up, unless a statement has already done so.
    fn start(&mut self, context: &mut Context<'_>);

    /// Forgets the recent moves, the task and where the settings ended, all of which hold spans. A
    /// very long record is checked in pieces, each a text of its own, and an error in the next
    /// piece must not point at an offset of this one.
    fn forget_spans(&mut self);

    /// Says whether the settings have ended.
    fn has_started(&self) -> bool;

    /// Says whether an error has stopped the main line.
    fn has_stopped(&self) -> bool;

    /// Gives the last position of the main line, or `None` until a game has been set up.
    fn position(&self) -> Option<&dyn Position>;

    /// Builds the position that the settings so far would give, without ending them. Whatever is
    /// wrong with them goes to `log`. The workbench uses this to show the board, and to refuse a
    /// bad setting, while more settings may still be entered.
    fn preview(&self, log: &mut Log) -> Option<Box<dyn Position>>;

    /// Reads a claim as its fact and the value that it expects, and does not judge it here. Marking
    /// reads a student's `expect best ● in 3` in this way to get the answer `● in 3`, and
    /// `kifu find` to get a condition that it tries on many positions.
    fn stated(&mut self, claim: &Claim, context: &mut Context<'_>)
    -> Result<Condition, Diagnostic>;

    /// Tells the context's observer the value of a fact, as `show` does. Nothing changes, and so
    /// the settings must have ended already. The library's `Game` answers questions about its
    /// position with this.
    fn show_fact(&self, query: &Query, context: &mut Context<'_>) -> Result<(), Diagnostic>;

    /// Checks that this record can have a fact, and does not work out its value. For example, an
    /// infinite board cannot have `moves`. `kifu find` asks this of each fact that it is to show,
    /// since the records that it searches differ in their games and settings.
    fn check_available(&self, query: &Query) -> Result<(), Diagnostic>;

    /// Gives what the record asks, if it has posed a problem.
    fn task(&self) -> Option<&Task>;

    /// Estimates what [`Self::fork`] costs, in steps. The workbench takes fewer snapshots if they
    /// are costly.
    fn size(&self) -> u64;

    /// Gives the record's title, tags and points, which describe it and do not change its rules.
    /// Reports and figures print them, `kifu find` searches the tags, and marking uses the points.
    fn common_settings(&self) -> &CommonSettings;

    /// Makes a copy that can go on separately. The workbench keeps such copies as its snapshots,
    /// and marking tries claims on one so as to leave the original as it was.
    fn fork(&self) -> Box<dyn Interpreter>;
}

impl dyn Interpreter {
    /// Plays statements until they end or a limit is passed. `visit` is given each statement of the
    /// top level, with a block's span reaching to its end, and the interpreter after it.
    pub(crate) fn run(
        &mut self,
        items: Items<'_>,
        context: &mut Context<'_>,
        mut visit: impl FnMut(&Statement, &Self),
    ) {
        // Only the record's own dialect is parsed. The others let the error for an unreadable word
        // say whose it is, as in "`animal` belongs to gttt, and this is a record of pebble".
        let mut items = items.among(&DIALECTS);
        if let Some(memo) = context.memo {
            items = items.remembering(memo);
        }
        let mut statements = Statements::new(items);
        while !context.is_halted()
            && let Some(mut statement) = statements.next()
        {
            self.execute(&statement, &mut statements, context);
            statement.span = statements.extent(&statement);
            visit(&statement, self);
        }
    }

    /// Plays a statement that has no block, and that comes from outside the record's text, such as
    /// a move that was tapped or a claim that marking tries on an answer.
    pub(crate) fn execute_alone(&mut self, statement: &Statement, context: &mut Context<'_>) {
        let nothing = Folded::new("");
        let mut rest = Statements::new(Items::new(&nothing, self.dialect()));
        self.execute(statement, &mut rest, context);
    }
}
