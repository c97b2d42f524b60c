//! Makes new problems from a template, by random play from the template's position.
//!
//! Every choice rests on the seed and on exact answers, so a seed gives the same problems on any
//! machine and with any number of threads.

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::model::Outcome;
use crate::play::{Context, Demand, Depth, Limits, Played, Position, record};
use crate::search::{Budget, Decided, Key, Search, Undecided};
use crate::syntax::{Action, Aim, Colour, Labelled};
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Style, Text, text};
use crate::tools::format::tidy;
use crate::tools::solve::MoveList;

/// How many random games in a row may give nothing new.
const MOST_GAMES: u32 = 5000;
/// How many problems with an obvious key move are passed over, in the hope of one without. The key
/// move is the one move that solves a problem, and it is obvious if a beginner would try it first.
const MOST_PASSED_OVER: usize = 8;
/// With no limit on the length of a win, only so many of a game's last moves are tried, since
/// earlier positions soon get too hard.
const LAST_MOVES: usize = 8;

/// Asks for problems like a template, which is a record that ends with a goal.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct ComposeRequest {
    pub(crate) count: u64,
    pub(crate) seed: u64,
}

/// A template that has been played, and the problems that come of it.
pub(crate) struct ComposedProblems {
    pub(crate) played: Played,
    /// The problems, or why the template can give none. An invalid record gives `None`.
    pub(crate) problems: Option<Result<Composer, Text>>,
}

/// Plays a template, whose goal is not judged. The comments before a file's first record give
/// `None`.
pub(crate) fn compose(
    request: ComposeRequest,
    chunk: &Chunk,
    limits: &Limits,
    style: Style,
) -> Option<ComposedProblems> {
    let played = record::play(chunk, Context::new(limits, Depth::Moves))?;
    let mut problems = None;
    if played.errors == 0 {
        problems = Some(Composer::new(request, chunk, &played, &limits.budget, style));
    }
    Some(ComposedProblems { played, problems })
}

/// Gives the record of each new problem as it is found, which may take the whole budget each time.
/// If it cannot make as many as were asked for, its last item says why.
pub(crate) struct Composer {
    template: ProblemTemplate,
    budget: Budget,
    style: Style,
    wanted: u64,
    made: u64,
    has_given_up: bool,
    random: fastrand::Rng,
    /// The positions that have been tried, up to symmetry.
    seen: FxHashSet<Key>,
    /// Problems with an obvious key move, for when no other turns up.
    passed_over: Vec<Vec<Labelled>>,
}

/// What all the problems have in common.
struct ProblemTemplate {
    /// The template's text up to its goal.
    head: String,
    start: Box<dyn Position>,
    player: Colour,
    aim: Aim,
    symmetries: Vec<Vec<usize>>,
}

/// A position with just one move that keeps the aim, which is called its key move.
struct FoundProblem {
    /// The moves that lead to it from the template's position.
    moves: Vec<Labelled>,
    has_obvious_key: bool,
}

impl Iterator for Composer {
    type Item = Decided<String>;

    fn next(&mut self) -> Option<Decided<String>> {
        if self.made == self.wanted || self.has_given_up {
            return None;
        }
        match self.budget.clone().spend(|search| self.find_problem(search)) {
            Ok(moves) => {
                self.made += 1;
                Some(Ok(self.template.record(moves, self.style)))
            }
            Err(Undecided(why)) => {
                self.has_given_up = true;
                let Self { made, wanted, .. } = self;
                Some(Err(Undecided(text!(
                    "{made} of {wanted} problems were made: {why}",
                    "{wanted} 問のうち {made} 問を作りました。{why}";
                    why
                ))))
            }
        }
    }
}

impl Composer {
    fn new(
        request: ComposeRequest,
        chunk: &Chunk,
        played: &Played,
        budget: &Budget,
        style: Style,
    ) -> Result<Self, Text> {
        if !(1..=PROBLEMS as u64).contains(&request.count) {
            return Err(text!(
                "the number of problems must be from 1 to {PROBLEMS}",
                "問題の数は 1 から {PROBLEMS} までです"
            ));
        }
        Ok(Self {
            template: ProblemTemplate::new(chunk, played)?,
            budget: budget.clone(),
            style,
            wanted: request.count,
            made: 0,
            has_given_up: false,
            random: fastrand::Rng::with_seed(request.seed),
            seen: FxHashSet::default(),
            passed_over: Vec::new(),
        })
    }

    /// The moves that lead to one more problem.
    fn find_problem(&mut self, search: &Search) -> Decided<Vec<Labelled>> {
        let most_passed_over = self.passed_over.len() + MOST_PASSED_OVER;
        for _ in 0..MOST_GAMES {
            match self.problem_in_random_game(search)? {
                Some(problem) if problem.has_obvious_key => self.passed_over.push(problem.moves),
                Some(problem) => return Ok(problem.moves),
                None => {}
            }
            if self.passed_over.len() == most_passed_over {
                break;
            }
        }
        self.passed_over.pop().ok_or_else(|| {
            Undecided(text!(
                "{MOST_GAMES} more random games gave no new problem",
                "ランダムな対局をさらに {MOST_GAMES} 局試しても、新しい問題は見つかりませんでした"
            ))
        })
    }

    /// Plays one random game to its end, and finds the earliest new problem in it.
    fn problem_in_random_game(&mut self, search: &Search) -> Decided<Option<FoundProblem>> {
        let template = &self.template;
        let mut positions = vec![template.start.copy()];
        let mut moves = Vec::new();
        while let Some(last) = positions.last()
            && last.outcome() == Outcome::Open
            && let Some(action) = self.random.choice(last.legal_moves().unwrap_or_default())
        {
            search.check()?;
            moves.push(last.label(action.clone()));
            positions.extend(last.after(&action));
        }

        // A limit on the length of the win keeps each search short, so then every position is
        // tried.
        let first_tried = match template.aim {
            Aim::Win(Some(_)) => 0,
            Aim::Win(None) | Aim::Draw => moves.len().saturating_sub(LAST_MOVES),
        };
        for (played, position) in positions.iter().enumerate().skip(first_tried) {
            let is_players_move =
                position.decider() == Some(template.player) && position.chooser().is_none();
            if is_players_move
                && self.seen.insert(position.canonical_key(&template.symmetries))
                && let Some(key) = template.key_move(&**position, search)?
            {
                moves.truncate(played);
                return Ok(Some(FoundProblem {
                    moves,
                    has_obvious_key: position.is_obvious(&key),
                }));
            }
        }
        Ok(None)
    }
}

impl ProblemTemplate {
    /// Reads a valid record, which must end with an aim and no other goal.
    fn new(chunk: &Chunk, played: &Played) -> Result<Self, Text> {
        let no_aim = || {
            text!(
                "the record must end with one of `goal win`, `goal win in N` and `goal draw`",
                "棋譜は `goal win`、`goal win in N`、`goal draw` のどれかで終わるようにします"
            )
        };
        let task = played.task().ok_or_else(no_aim)?;
        if !matches!(&task.demand, Demand::Goals(goals) if goals.tests.is_empty()) {
            return Err(no_aim());
        }
        let aim = task.aim().ok_or_else(no_aim)?;
        let player = task.start.decider().ok_or_else(no_aim)?;
        if task.start.is_endless() {
            return Err(text!(
                "the infinite board has no list of moves; give a size",
                "無限の盤では手を列挙できません。大きさを指定してください"
            ));
        }
        Ok(Self {
            head: tidy(&chunk.text[..task.spans[0].start()], Style::default()),
            start: task.start.copy(),
            player,
            aim,
            symmetries: task.start.symmetries(),
        })
    }

    /// The record of the problem that `moves` lead to.
    fn record(&self, moves: Vec<Labelled>, style: Style) -> String {
        let mut text = self.head.clone();
        let mut list = MoveList::numbered();
        for label in moves {
            text += &list.piece(label);
        }
        text += list.end();
        text += &format!("goal {}\n", self.aim);
        tidy(&text, style)
    }

    /// The one move that keeps the aim, if there are other moves to try and the player can do no
    /// better than the aim.
    fn key_move(&self, position: &dyn Position, search: &Search) -> Decided<Option<Action>> {
        let legal_moves = position.legal_moves().unwrap_or_default();
        let Some(aim_after_move) = self.aim.after_move() else { return Ok(None) };
        if legal_moves.len() < 2 {
            return Ok(None);
        }
        if let Some(higher) = self.higher_aim()
            && position.meets(higher, self.player, search)?
        {
            return Ok(None);
        }
        if !position.meets(self.aim, self.player, search)? {
            return Ok(None);
        }
        let mut key = None;
        for action in legal_moves {
            if let Some(after) = position.after(&action)
                && after.meets(aim_after_move, self.player, search)?
            {
                if key.is_some() {
                    return Ok(None);
                }
                key = Some(action);
            }
        }
        Ok(key)
    }

    /// The next better aim, which would spoil a problem if the player could reach it. For
    /// `win in 3` it is `win in 2`, and for `draw` it is `win`.
    fn higher_aim(&self) -> Option<Aim> {
        match self.aim {
            Aim::Draw => Some(Aim::Win(None)),
            Aim::Win(Some(_)) => self.aim.after_move(),
            Aim::Win(None) => None,
        }
    }
}
