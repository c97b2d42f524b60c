//! Decides which jobs a long proof needs next.
//!
//! A position whose job was undecided is cut into one job for each move. As in the Young Brothers
//! Wait Concept of Feldmann and others, the likeliest move goes first, alone. If it looks good for
//! the mover, it is all that is pursued, and if not, all the others are, together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::Gttt;
use super::super::solver::Engine;
use super::assembly::Assembly;
use super::checker::{Claim, Proved};
use super::draft::{Draft, Play};
use super::job::{Finding, Job, WHOLE};
use super::strategist::least_image;
use super::{reader, writer};
use crate::model::{Outcome, Plan, Results, Rules};
use crate::search::{Bits, Search};
use crate::syntax::{Cell, Colour};
use crate::text::{Text, text};

#[derive(Clone, Copy)]
enum State {
    Settled(Finding),
    /// With a guess whether the attacker wins, once some line has been settled.
    Open(Option<bool>),
}

/// A move, and where it leads. Its job is about the least image of that.
struct Child {
    cell: u128,
    game: Gttt,
    job: Job,
}

struct Planner<'a> {
    start: &'a Gttt,
    results: &'a dyn Results,
    search: &'a Search,
    engine: Engine<'a>,
    symmetries: Vec<Vec<usize>>,
    /// The jobs whose proofs have been checked.
    checked: FxHashMap<Job, Finding>,
    states: FxHashMap<Job, State>,
    /// The positions that have been pursued, or added to the proof.
    seen: FxHashSet<Job>,
    jobs: Vec<String>,
    cuts: usize,
    refused: usize,
}

pub(super) fn plan(
    start: &Gttt,
    results: &dyn Results,
    notes: &str,
    search: &Search,
) -> Result<Plan, Text> {
    let engine = Engine::new(&start.terms, search).ok_or_else(|| {
        text!(
            "only a board that can be searched whole, of at most 128 cells, can be split",
            "分割できるのは、全体を探索できる 128 マスまでの盤だけです"
        )
    })?;
    let note = |line: &str| {
        let (name, finding) = line.split_once(' ')?;
        Some((Job::named(name, start)?, finding.parse().ok().filter(|&moves| moves <= 128)))
    };
    let (symmetries, checked) =
        (start.terms.symmetries(), notes.lines().filter_map(note).collect());
    let (states, seen, jobs) = Default::default();
    let mut planner = Planner {
        start,
        results,
        search,
        engine,
        symmetries,
        checked,
        states,
        seen,
        jobs,
        cuts: 0,
        refused: 0,
    };
    let is_whole = |proof: &String| match reader::checked(&mut proof.as_bytes()) {
        Ok(Ok(Proved { game, result: Claim::Win(..) | Claim::Draw, .. })) => {
            game == start.game_line()
        }
        _ => false,
    };
    let mut proof = results.proof(WHOLE).filter(is_whole);
    if proof.is_none() && !results.is_undecided(WHOLE) {
        planner.jobs.push(WHOLE.to_owned());
    } else if proof.is_none() {
        proof = planner.advance();
        if let Some(Ok(Err(why))) =
            proof.as_ref().map(|proof| reader::verify(&mut proof.as_bytes()))
        {
            // Some result may have changed since it was checked.
            return match notes {
                "" => Err(
                    text!("the parts do not make a proof: {why}", "部分をつないでも証明になりません。{why}"; why),
                ),
                _ => plan(start, results, "", search),
            };
        }
    }
    Ok(planner.report(proof))
}

impl Planner<'_> {
    /// The proof, if every part is there. Or else it lists the jobs that are needed.
    fn advance(&mut self) -> Option<String> {
        let (start, mut assembly, mut stopped) = (self.start, Assembly::default(), Vec::new());
        let header = writer::header(start);
        for job in start.contenders().into_iter().map(|attacker| Job::at(start, attacker)) {
            match self.cut(start, job) {
                State::Settled(Some(moves)) => {
                    assembly.begin_strategy(job.attacker);
                    self.assemble(start, job, &mut assembly);
                    return Some(header + &writer::won(job.attacker, moves) + &assembly.finish());
                }
                State::Settled(None) => stopped.push(job),
                State::Open(_) => {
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

    /// The moves that differ by more than a symmetry, likeliest first.
    fn children(&self, game: &Gttt, attacker: Colour) -> Vec<Child> {
        let (question, (width, height)) =
            (game.question(attacker), game.terms.board.size().unwrap_or_default());
        let empty = u128::of(0..width * height) & !(question.attacker | question.defender);
        let mut seen = FxHashSet::default();
        let child = |cell: u128| {
            let game = game.after(Cell::from_index(cell.first(), width))?;
            let stones = least_image(&self.symmetries, Job::at(&game, attacker).stones);
            seen.insert(stones).then_some(Child { cell, game, job: Job { attacker, stones } })
        };
        self.engine.ranked(question, None, empty).into_iter().filter_map(child).collect()
    }

    fn state(&mut self, game: &Gttt, job: Job) -> State {
        if game.outcome() != Outcome::Open {
            return State::Settled((game.outcome() == Outcome::Won(job.attacker)).then_some(0));
        } else if let Some(&state) = self.states.get(&job) {
            return state;
        }
        let name = job.to_string();
        if !self.checked.contains_key(&job)
            && let Some(proof) = self.results.proof(&name)
        {
            match job.check(self.start, &proof) {
                Some(finding) => _ = self.checked.insert(job, finding),
                None => self.refused += 1,
            }
        }
        let state = match self.checked.get(&job) {
            Some(&finding) => State::Settled(finding),
            None if self.results.is_undecided(&name) => return self.cut(game, job),
            None => State::Open(None),
        };
        *self.states.entry(job).or_insert(state)
    }

    /// The state of a position, from those after each move.
    fn cut(&mut self, game: &Gttt, job: Job) -> State {
        let is_attack = game.player() == job.attacker;
        let children = self.children(game, job.attacker);
        let states =
            Vec::from_iter(children.iter().map(|child| self.state(&child.game, child.job)));
        let findings = Vec::from_iter(states.iter().filter_map(|state| state.finding()));
        let guesses = || states.iter().filter_map(|state| state.guess());
        let lengths = findings.iter().flatten();
        let state = match findings.iter().any(|finding| finding.is_some() == is_attack) {
            true if is_attack => State::Settled(lengths.min().map(|moves| moves + 1)),
            true => State::Settled(None),
            false if findings.len() == states.len() => State::Settled(lengths.max().copied()),
            false => State::Open(guesses().find(|&wins| wins == is_attack).or(guesses().next())),
        };
        self.cuts += 1;
        *self.states.entry(job).or_insert(state)
    }

    /// Lists the jobs that an open position needs, given that it has been cut.
    fn pursue(&mut self, game: &Gttt, job: Job) {
        let is_attack = game.player() == job.attacker;
        let mut open = self.children(game, job.attacker);
        open.retain(|child| self.state(&child.game, child.job).finding().is_none());
        match self.state(game, job).guess() {
            None => open.truncate(1),
            Some(wins) if wins == is_attack => {
                open.retain(|child| self.state(&child.game, child.job).guess() == Some(wins));
                open.truncate(1);
            }
            Some(_) => {}
        }
        open.retain(|child| self.seen.insert(child.job));
        for Child { game, job, .. } in open {
            match self.results.is_undecided(&job.to_string()) {
                true => self.pursue(&game, job),
                false => self.jobs.push(job.to_string()),
            }
        }
    }

    /// Adds the strategy that settles a position.
    fn assemble(&mut self, game: &Gttt, job: Job, assembly: &mut Assembly) {
        let Some(finding) = self.state(game, job).finding() else { return };
        if game.outcome() != Outcome::Open || !self.seen.insert(job) {
            return;
        } else if self.checked.contains_key(&job) {
            return assembly.add(&self.results.proof(&job.to_string()).unwrap_or_default());
        }
        let mut children = self.children(game, job.attacker);
        if (game.player() == job.attacker) == finding.is_some() {
            let wanted = Some(finding.map(|moves| moves - 1));
            children.retain(|child| self.state(&child.game, child.job).finding() == wanted);
            children.truncate(1);
            let mut draft = Draft::new(game.terms.board.size().unwrap_or_default(), self.search);
            draft.begin_strategy(game.player());
            let stones = Job::at(game, job.attacker).stones;
            children
                .iter()
                .for_each(|child| _ = draft.line(stones, &Play::Move(child.cell, finding)));
            assembly.add(&draft.finish());
        }
        children.iter().for_each(|child| self.assemble(&child.game, child.job, assembly));
    }

    fn report(self, proof: Option<String>) -> Plan {
        let note = |(job, finding): (&Job, &Finding)| {
            format!("{job} {}\n", finding.map_or("stopped".to_owned(), |moves| moves.to_string()))
        };
        let Self { cuts, refused, .. } = self;
        let (proved, next) = (self.checked.len(), self.jobs.len());
        let progress = text!(
            "jobs: {proved} proved, {cuts} cut smaller, {refused} refused as false, {next} to run now",
            "ジョブ: 証明済み {proved}、さらに分割 {cuts}、誤りとして棄却 {refused}、次に実行 {next}"
        );
        Plan { notes: self.checked.iter().map(note).collect(), jobs: self.jobs, proof, progress }
    }
}

impl State {
    fn finding(self) -> Option<Finding> {
        if let Self::Settled(finding) = self { Some(finding) } else { None }
    }

    fn guess(self) -> Option<bool> {
        match self {
            Self::Settled(finding) => Some(finding.is_some()),
            Self::Open(guess) => guess,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::super::super::settings::from_line;
    use super::*;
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
        let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(5));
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
            let (mut results, mut notes) =
                (HashMap::from([(WHOLE.to_owned(), None)]), String::new());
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
            let verdict = reader::verify(&mut proof.as_bytes()).unwrap().ok().unwrap();
            let winner = game.winner(&search).unwrap().value.winner();
            let wanted = winner.map_or("a draw".into(), |winner| format!("{winner} wins"));
            assert!(verdict.get(Language::English).contains(&wanted), "{settings}");

            // Results that are spoilt after they were checked are asked for again.
            results.values_mut().flatten().for_each(String::clear);
            assert!(game.plan(&results, &notes, &search).ok().unwrap().proof.is_none());
        }
    }
}
