//! Decides which jobs a long proof needs next.
//!
//! A position whose job was undecided is cut into one job for each move. As in the Young Brothers
//! Wait Concept of Feldmann and others, the likeliest move goes first, alone. If it looks good for
//! the mover, it is all that is pursued, and if not, all the others are, together.
//!
//! A *job* proves whether one player, the *attacker*, wins one position, and is *undecided* if it
//! ran out of its budget. The *notes* list the jobs whose proofs have been checked, so that the
//! next plan need not check them again. A job's *children* are the jobs that it is cut into. A
//! position's *least image* is the one that stands for all its symmetric copies.

use rustc_hash::{FxHashMap, FxHashSet};

use super::assembly::Assembly;
use super::job::{JobAnswer, LONGEST_WIN, ProofJob, WHOLE_JOB};
use crate::games::gttt::Gttt;
use crate::games::gttt::proof::verification::READER;
use crate::games::gttt::proof::writer;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::ProofResult;
use crate::hypergraph::proof::draft::{ProofDraft, StrategyMove};
use crate::hypergraph::proof::strategies::{least_image, win_line};
use crate::hypergraph::solver::{WholeBoardEngine, WholeBoardGame, WinQuestion};
use crate::model::{Outcome, Plan, Results, Rules, VerifyError};
use crate::search::{Search, Undecided};
use crate::syntax::Colour;
use crate::text::{Text, text};

/// What follows from the `results` of the jobs for `start` so far. `notes` are those of the last
/// plan, or empty.
pub(crate) fn plan(
    start: &Gttt,
    results: &dyn Results,
    notes: &str,
    search: &Search,
) -> Result<Plan, Text> {
    // The time limit is for each job. Checking their results together may take far longer.
    let search = &search.without_time_limit();
    let Some(engine) = start.terms.engine(search) else {
        return Err(text!(
            "only a board that can be searched whole, of at most 128 cells, can be split",
            "分割できるのは、全体を探索できる 128 マスまでの盤だけです"
        ));
    };
    let mut planner = JobPlanner {
        start,
        results,
        search,
        engine,
        symmetries: start.terms.symmetries(),
        checked: notes.lines().filter_map(|line| read_note(line, start)).collect(),
        statuses: FxHashMap::default(),
        visited: FxHashSet::default(),
        next_jobs: Vec::new(),
        cut_count: 0,
        refused_count: 0,
    };

    if let Some(proof) = results.proof(WHOLE_JOB)
        && planner.is_whole_proof(&proof)
    {
        return Ok(planner.into_plan(Some(proof)));
    }
    // Nothing is cut until one job has tried the whole proof and run out of its budget.
    if !results.is_undecided(WHOLE_JOB) {
        planner.next_jobs.push(WHOLE_JOB.to_owned());
        return Ok(planner.into_plan(None));
    }
    let Some(proof) = planner.assemble_or_list_jobs() else { return Ok(planner.into_plan(None)) };
    match READER.check(&mut proof.as_bytes(), search) {
        Ok(_) => Ok(planner.into_plan(Some(proof))),
        // Some result may have changed since the notes say that it was checked.
        Err(VerifyError::Wrong(_)) if !notes.is_empty() => plan(start, results, "", search),
        Err(VerifyError::Wrong(why)) => Err(text!(
            "the parts do not make a proof: {why}",
            "部分をつないでも証明になりません。{why}";
            why
        )),
        Err(VerifyError::Undecided(Undecided(why))) => Err(why),
        Err(VerifyError::Unreadable(error)) => Err(Text::verbatim(error)),
    }
}

/// The line of the notes which says that a job's proof has been checked. It is `B-10-1 4` for a win
/// within 4 stones, and `B-10-1 stopped` if the attacker cannot win.
fn write_note(job: ProofJob, answer: JobAnswer) -> String {
    match answer {
        JobAnswer::WinsWithin(moves) => format!("{job} {moves}\n"),
        JobAnswer::Stopped => format!("{job} stopped\n"),
    }
}

/// Reads a line that `write_note` wrote. A wrong note cannot lead to a false proof, since the
/// joined proof is checked whole.
fn read_note(line: &str, start: &Gttt) -> Option<(ProofJob, JobAnswer)> {
    let (name, answer) = line.split_once(' ')?;
    let answer = match answer.parse() {
        Ok(moves) if moves <= LONGEST_WIN => JobAnswer::WinsWithin(moves),
        _ => JobAnswer::Stopped,
    };
    Some((ProofJob::named(name, start)?, answer))
}

/// How far a job's question has been answered, by its own proof or by those of later positions.
#[derive(Clone, Copy)]
enum JobStatus {
    Settled(JobAnswer),
    /// Once some line from here has been settled, there is a guess whether the attacker wins.
    Open {
        seems_won: Option<bool>,
    },
}

impl JobStatus {
    fn answer(self) -> Option<JobAnswer> {
        match self {
            Self::Settled(answer) => Some(answer),
            Self::Open { .. } => None,
        }
    }

    /// Whether the attacker wins, or seems to.
    fn seems_won(self) -> Option<bool> {
        match self {
            Self::Settled(answer) => Some(answer.is_win()),
            Self::Open { seems_won } => seems_won,
        }
    }
}

/// A move, and where it leads.
struct ChildJob {
    cell: u128,
    game: Gttt,
    /// The job about the least image of `game`, which serves for all its symmetric copies.
    job: ProofJob,
}

/// Walks the tree of the jobs for one starting position. Its methods take a job together with a
/// `game`, which is the job's position or a symmetric copy of it.
struct JobPlanner<'a> {
    start: &'a Gttt,
    results: &'a dyn Results,
    search: &'a Search,
    /// The engine, which only orders moves here.
    engine: WholeBoardEngine<'a>,
    symmetries: Vec<Vec<usize>>,
    /// The jobs whose proofs have been checked.
    checked: FxHashMap<ProofJob, JobAnswer>,
    /// The statuses that this plan has worked out, since several lines may reach one position.
    statuses: FxHashMap<ProofJob, JobStatus>,
    /// The jobs that have been pursued, or added to the proof.
    visited: FxHashSet<ProofJob>,
    /// The names of the jobs that must run next.
    next_jobs: Vec<String>,
    /// How many jobs have been cut smaller.
    cut_count: usize,
    /// How many proofs have been found false.
    refused_count: usize,
}

impl JobPlanner<'_> {
    /// Whether `proof` is true, and settles the starting position.
    fn is_whole_proof(&self, proof: &str) -> bool {
        let Ok(proved) = READER.check(&mut proof.as_bytes(), self.search) else { return false };
        proved.game == self.start.game_line() && !matches!(proved.result, ProofResult::CannotWin(_))
    }

    /// The whole proof, if every part of it is there. Otherwise this lists the jobs that are
    /// needed.
    fn assemble_or_list_jobs(&mut self) -> Option<String> {
        let start = self.start;
        let header = writer::header(start);
        let mut assembly = Assembly::default();
        let mut stopped = Vec::new();
        for attacker in start.contenders() {
            let job = ProofJob::about(start, attacker);
            match self.status_from_children(start, job) {
                JobStatus::Settled(JobAnswer::WinsWithin(moves)) => {
                    assembly.begin_strategy(attacker);
                    self.assemble(start, job, &mut assembly);
                    return Some(header + &win_line(attacker, moves) + &assembly.finish());
                }
                JobStatus::Settled(JobAnswer::Stopped) => stopped.push(job),
                JobStatus::Open { .. } => {
                    self.pursue(start, job);
                    return None;
                }
            }
        }
        for job in stopped {
            assembly.begin_strategy(job.attacker.other());
            self.assemble(start, job, &mut assembly);
        }
        Some(header + "result draw\n" + &assembly.finish())
    }

    /// The moves of `game` that differ by more than a symmetry, likeliest first.
    fn children(&self, game: &Gttt, attacker: Colour) -> Vec<ChildJob> {
        let mut children = Vec::new();
        let mut seen = FxHashSet::default();
        for cell in self.engine.ranked_moves(WinQuestion::new(game, attacker), None) {
            let Some(game) = game.after(game.terms.cell_of_bit(cell)) else {
                continue;
            };
            let stones = least_image(&self.symmetries, ProofJob::about(&game, attacker).stones);
            if seen.insert(stones) {
                children.push(ChildJob { cell, game, job: ProofJob { attacker, stones } });
            }
        }
        children
    }

    /// The status of a job: from the end of the game, from its own proof, or from its children if
    /// it was undecided.
    fn status(&mut self, game: &Gttt, job: ProofJob) -> JobStatus {
        match game.outcome() {
            Outcome::Open => {}
            Outcome::Won(winner) if winner == job.attacker => {
                return JobStatus::Settled(JobAnswer::WinsWithin(0));
            }
            _ => return JobStatus::Settled(JobAnswer::Stopped),
        }
        if let Some(&status) = self.statuses.get(&job) {
            return status;
        }
        let status = match self.checked_answer(job) {
            Some(answer) => JobStatus::Settled(answer),
            None if self.results.is_undecided(&job.to_string()) => {
                return self.status_from_children(game, job);
            }
            None => JobStatus::Open { seems_won: None },
        };
        self.statuses.insert(job, status);
        status
    }

    /// What the job's own proof shows, if it has left one that is true.
    fn checked_answer(&mut self, job: ProofJob) -> Option<JobAnswer> {
        if let Some(&answer) = self.checked.get(&job) {
            return Some(answer);
        }
        let proof = self.results.proof(&job.to_string())?;
        let Some(answer) = job.check(self.start, &proof, self.search) else {
            self.refused_count += 1;
            return None;
        };
        self.checked.insert(job, answer);
        Some(answer)
    }

    /// The status of a job that has been cut, by minimax over its children.
    fn status_from_children(&mut self, game: &Gttt, job: ProofJob) -> JobStatus {
        let mut wins = Vec::new();
        let mut has_stopped_child = false;
        let mut has_open_child = false;
        let mut guesses = Vec::new();
        for child in self.children(game, job.attacker) {
            let status = self.status(&child.game, child.job);
            match status.answer() {
                Some(JobAnswer::WinsWithin(moves)) => wins.push(moves),
                Some(JobAnswer::Stopped) => has_stopped_child = true,
                None => has_open_child = true,
            }
            guesses.extend(status.seems_won());
        }

        // One good move settles the position for the mover. To settle it against them takes all.
        let is_attack = game.player() == job.attacker;
        let status = if is_attack && let Some(fewest) = wins.iter().min() {
            JobStatus::Settled(JobAnswer::WinsWithin(fewest + 1))
        } else if !is_attack && has_stopped_child {
            JobStatus::Settled(JobAnswer::Stopped)
        } else if has_open_child {
            let has_good_guess = guesses.contains(&is_attack);
            let seems_won = if has_good_guess { Some(is_attack) } else { guesses.first().copied() };
            JobStatus::Open { seems_won }
        } else if let Some(&most) = wins.iter().max() {
            JobStatus::Settled(JobAnswer::WinsWithin(most))
        } else {
            JobStatus::Settled(JobAnswer::Stopped)
        };
        self.cut_count += 1;
        *self.statuses.entry(job).or_insert(status)
    }

    /// Lists the jobs that an open position needs, given that its own job has been cut.
    fn pursue(&mut self, game: &Gttt, job: ProofJob) {
        let is_attack = game.player() == job.attacker;
        let mut open = self.children(game, job.attacker);
        open.retain(|child| self.status(&child.game, child.job).answer().is_none());
        match self.status(game, job).seems_won() {
            // Nothing is known yet, so the likeliest move goes first.
            None => open.truncate(1),
            // Some move seems good for the mover, and one is enough.
            Some(wins) if wins == is_attack => {
                open.retain(|child| self.status(&child.game, child.job).seems_won() == Some(wins));
                open.truncate(1);
            }
            // The position seems bad for the mover, so every move must be answered.
            Some(_) => {}
        }
        open.retain(|child| self.visited.insert(child.job));
        for child in open {
            let name = child.job.to_string();
            if self.results.is_undecided(&name) {
                self.pursue(&child.game, child.job);
            } else {
                self.next_jobs.push(name);
            }
        }
    }

    /// Adds the strategy that settles a position. If the position's own job proved it, that proof
    /// is added. Otherwise the strategist's best move gets a line, or each move of the other
    /// player's is followed, down to the jobs that did.
    fn assemble(&mut self, game: &Gttt, job: ProofJob, assembly: &mut Assembly) {
        let Some(answer) = self.status(game, job).answer() else { return };
        if game.outcome() != Outcome::Open || !self.visited.insert(job) {
            return;
        }
        if self.checked.contains_key(&job) {
            // A proof that has since been lost is missed when the whole is checked.
            assembly.add(&self.results.proof(&job.to_string()).unwrap_or_default());
            return;
        }

        let children = self.children(game, job.attacker);
        let strategist = if answer.is_win() { job.attacker } else { job.attacker.other() };
        if game.player() != strategist {
            for child in children {
                self.assemble(&child.game, child.job, assembly);
            }
            return;
        }

        let (within, answer_after) = match answer {
            JobAnswer::WinsWithin(moves) => (Some(moves), JobAnswer::WinsWithin(moves - 1)),
            JobAnswer::Stopped => (None, JobAnswer::Stopped),
        };
        for child in children {
            if self.status(&child.game, child.job).answer() == Some(answer_after) {
                assembly
                    .add(&self.one_line(game, &StrategyMove::Stone { cell: child.cell, within }));
                self.assemble(&child.game, child.job, assembly);
                return;
            }
        }
    }

    /// A strategy of one line, in which the mover of `game` makes this `play`. No job's proof has a
    /// line for a position that was cut, so this supplies it in the form that `Assembly::add`
    /// reads.
    fn one_line(&self, game: &Gttt, play: &StrategyMove) -> String {
        let mut draft = ProofDraft::new(game.cell_names(), self.search);
        draft.begin_strategy(game.player());
        // The line is written even if it is over the budget, which one line hardly can be.
        let _ = draft.add_line(ProofJob::about(game, game.player()).stones, play);
        let mut text = String::new();
        draft.append_to(&mut text);
        text
    }

    /// What the caller is told: the jobs to run next or else the whole `proof`, a line of progress,
    /// and the notes for the next plan.
    fn into_plan(self, proof: Option<String>) -> Plan {
        let proved = self.checked.len();
        let cut = self.cut_count;
        let refused = self.refused_count;
        let next = self.next_jobs.len();
        let progress = text!(
            "jobs: {proved} proved, {cut} cut smaller, {refused} refused as false, {next} to run now",
            "ジョブ: 証明済み {proved}、さらに分割 {cut}、誤りとして棄却 {refused}、次に実行 {next}"
        );
        let notes = self.checked.into_iter().map(|(job, answer)| write_note(job, answer)).collect();
        Plan { notes, jobs: self.next_jobs, proof, progress }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::time::Duration;

    use super::*;
    use crate::games::gttt::settings::from_line;
    use crate::model::{Prover, Solver};
    use crate::search::Budget;
    use crate::text::Language;

    /// Each job's proof, or none if it was undecided.
    impl Results for HashMap<String, Option<String>> {
        fn proof(&self, job: &str) -> Option<String> {
            self.get(job)?.clone()
        }

        fn is_undecided(&self, job: &str) -> bool {
            self.get(job) == Some(&None)
        }
    }

    #[test]
    fn jobs_that_are_lost_undecided_or_false_cost_only_time() {
        let search = Budget::default().search();
        let mut random = fastrand::Rng::with_seed(5);
        for settings in [
            "4x4 torus animal Knobby",
            "4x4 animal Skinny",
            "4x3 animal Tippy rules weak",
            "3x3 line 3 setup \"B../.W./...\"",
            "3x3 animal El setup \"B../.W./..B\" first W",
            "4x3 klein animal Knobby stones 2 opening 1",
            "3x3 animal Fatty stones 2",
        ] {
            let game = from_line(&format!("game gttt board {settings}")).unwrap();
            let mut results = HashMap::from([(WHOLE_JOB.to_owned(), None)]);
            let mut notes = String::new();
            let mut last = String::new();
            let proof = loop {
                let plan = game.plan(&results, &notes, &search).ok().unwrap();
                assert_eq!(plan.jobs.is_empty(), plan.proof.is_some());
                if let Some(proof) = plan.proof {
                    break proof;
                }
                for job in plan.jobs {
                    let proof = game.job(&job, &search).unwrap().unwrap();
                    let left = match random.u8(..8) {
                        0 => continue,
                        1 => Some(last.clone()),
                        2 => Some(proof[..proof.len() / 2].to_owned()),
                        3 | 4 if results.len() < 40 => None,
                        _ => Some(proof.clone()),
                    };
                    results.insert(job, left);
                    last = proof;
                }
                notes = plan.notes;
            };
            let verdict =
                crate::games::gttt::proof::verify(&mut proof.as_bytes(), &search).unwrap();
            let winner = game.winner(&search).unwrap().value.winner();
            let wanted = winner.map_or("a draw".into(), |winner| format!("{winner} wins"));
            assert!(verdict.get(Language::English).contains(&wanted), "{settings}");

            // Results that are spoilt after they were checked are asked for again.
            results.values_mut().flatten().for_each(String::clear);
            assert!(game.plan(&results, &notes, &search).ok().unwrap().proof.is_none());
        }
    }

    #[test]
    fn results_are_checked_with_no_limit_on_time() {
        let game = from_line("game gttt board 5x5 torus animal F").unwrap();
        let proof = game.prove(&Budget::default().search()).unwrap();
        let no_time = Budget::default().at_most(Duration::ZERO).search();
        let timed = crate::games::gttt::proof::verify(&mut proof.as_bytes(), &no_time);
        assert!(matches!(timed, Err(VerifyError::Undecided(_))));

        let results = HashMap::from([(WHOLE_JOB.to_owned(), Some(proof.clone()))]);
        assert_eq!(game.plan(&results, "", &no_time).ok().unwrap().proof, Some(proof));
    }
}
