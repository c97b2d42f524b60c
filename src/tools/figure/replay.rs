//! A page that replays records: the frames of each move, and beside them the record's tree as a
//! list.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::branches::{comment_words, drawable_tree, tree_reader};
use super::{BYTES, FRAMES, FigureRequest, label, too_large};
use crate::draw::Symbol;
use crate::draw::html::{self, Heading, LineEnd, Reel, Remark};
use crate::draw::vector::{self, Drawing};
use crate::play::{Illustrations, Limits, Played, Position};
use crate::text::{Chunk, Diagnostic, Kind, Text, joined};
use crate::tools::tree::{GameTree, NodeId, NodeKind};

/// A page that replays the records that are added to it.
pub(super) struct Replay {
    request: FigureRequest,
    records: Vec<(Heading, Reel)>,
    /// The comments that open a file, which wait for its first record.
    opening_comments: String,
    frames_left: usize,
    bytes_left: usize,
}

/// One move as the page shows it.
struct DrawnMove {
    label: String,
    /// The number of turns played after the move.
    turn: u64,
    /// The captioned frames of its stages, and of the position after it.
    frames: Vec<(String, Drawing)>,
}

/// The moves of each step of a tree.
type DrawnSteps = FxHashMap<NodeId, Vec<DrawnMove>>;

impl Replay {
    pub(super) fn new(request: FigureRequest) -> Self {
        Self {
            request,
            records: Vec::new(),
            opening_comments: String::new(),
            frames_left: FRAMES,
            bytes_left: BYTES,
        }
    }

    /// Plays a chunk, and says whether it is now on the page. An unsound record is not, and a sound
    /// one that cannot be drawn has a reason. The comments before a file's first record give `None`.
    pub(super) fn add(
        &mut self,
        chunk: &Chunk,
        limits: &Limits,
    ) -> Option<(Played, Result<bool, Text>)> {
        let comments = std::mem::take(&mut self.opening_comments) + "\n" + &chunk.lead;
        if chunk.number == 0 {
            self.opening_comments = chunk.own_text().to_owned();
        }
        let mut reader = tree_reader(chunk);
        let (played, last) = self.request.play(chunk, limits, &mut reader)?;
        let Some(last) = last else { return Some((played, Ok(false))) };
        let added = last.and_then(|last| {
            let tree = drawable_tree(reader, self.frames_left)?;
            let reel = self.reel(&tree, &Illustrations::of(chunk, limits), &comments, limits)?;
            let (frames, bytes) = reel.size();
            if frames > self.frames_left || bytes > self.bytes_left {
                return Err(too_large());
            }
            self.frames_left -= frames;
            self.bytes_left -= bytes;
            self.records.push((self.heading(&played, &*last), reel));
            Ok(true)
        });
        Some((played, added))
    }

    /// The frames and the list of one record, which has these `comments` above it. A `Reel` holds
    /// both: the pictures that the page steps through, and the moves, comments and claims that it
    /// lists beside them.
    fn reel(
        &self,
        tree: &GameTree,
        illustrations: &Illustrations,
        comments: &str,
        limits: &Limits,
    ) -> Result<Reel, Text> {
        let mut reel = Reel::new(self.request.language);
        for line in comments.split(['\n', '\r']).filter(|line| !line.trim().is_empty()) {
            reel.remark(Remark::Comment, comment_words(line), None);
        }
        let steps = self.draw_steps(tree, illustrations, limits, &mut reel.symbols)?;
        list_record(tree, &steps, &mut reel);
        Ok(reel)
    }

    /// Draws every move, and adds the symbols of its pictures to `symbols`. The root has the start.
    fn draw_steps(
        &self,
        tree: &GameTree,
        illustrations: &Illustrations,
        limits: &Limits,
        symbols: &mut BTreeSet<Symbol>,
    ) -> Result<DrawnSteps, Text> {
        let mut steps = DrawnSteps::default();
        let mut bytes = 0;
        let start = tree.replay_all(limits, &mut |replayed| {
            if bytes > self.bytes_left {
                return;
            }
            let position = replayed.position;
            symbols.extend(illustrations.picture(position).symbols());
            symbols.extend(replayed.stages.iter().flat_map(|(_, stage)| stage.symbols()));
            let frames = self.request.frames(
                replayed.label.clone(),
                position,
                replayed.stages,
                illustrations,
            );
            bytes += frames.iter().map(|(_, frame)| frame.bytes()).sum::<usize>();
            let label = label(replayed.label, position).to_string();
            let drawn = DrawnMove { label, turn: position.turns(), frames };
            steps.entry(replayed.step).or_default().push(drawn);
        })?;
        if bytes > self.bytes_left {
            return Err(too_large());
        }
        symbols.extend(illustrations.picture(&*start).symbols());
        let (label, frame) = self.request.start(&*start, illustrations);
        let frames = vec![(label.clone(), frame)];
        steps.insert(NodeId::ROOT, vec![DrawnMove { label, turn: 0, frames }]);
        Ok(steps)
    }

    /// What stands above a record's frames. With no title, the record is called by its game.
    fn heading(&self, played: &Played, last: &dyn Position) -> Heading {
        let say = |text: Text| text.get(self.request.language).to_owned();
        let title = match (played.title(), played.dialect()) {
            (Some(title), _) => title.to_owned(),
            (None, Some(dialect)) => say((dialect.title)()),
            (None, None) => String::new(),
        };
        let tags =
            played.interpreter.iter().flat_map(|interpreter| &interpreter.common_settings().tags);
        Heading {
            title,
            tags: joined(tags.map(|(key, value)| format!("{key}: {value}")), " · "),
            rules: say(last.summary()),
            targets: last.targets().iter().map(|cells| vector::shape(cells)).collect(),
        }
    }

    /// The page, unless no record has been added.
    pub(super) fn finish(&self) -> Option<String> {
        if self.records.is_empty() {
            return None;
        }
        Some(html::page(&self.records, self.request.language))
    }
}

/// Lists a whole record. Its start comes where the settings end, after any comments among them.
fn list_record(tree: &GameTree, steps: &DrawnSteps, reel: &mut Reel) {
    let mut nodes = Vec::from_iter(tree.following(NodeId::ROOT));
    let settings = nodes.iter().take_while(|&&id| !tree[id].kind.is_play()).count();
    nodes.insert(settings, NodeId::ROOT);
    let mut end = LineEnd::default();
    for id in nodes {
        list_node(tree, id, steps, reel, &mut end);
    }
}

/// Lists a comment, a claim, a whole variation, or the moves of a step, at the `end` of its line.
fn list_node(tree: &GameTree, id: NodeId, steps: &DrawnSteps, reel: &mut Reel, end: &mut LineEnd) {
    match &tree[id].kind {
        NodeKind::Comment => reel.remark(Remark::Comment, comment_words(tree.text_of(id)), None),
        NodeKind::Claim { fault } => {
            let verdict = match fault.as_deref().map(Diagnostic::kind) {
                None => Remark::Holds,
                Some(Kind::Undecided) => Remark::Undecided,
                Some(_) => Remark::Fails,
            };
            let why = fault.as_deref().map(Diagnostic::in_words);
            reel.remark(verdict, tree.text_of(id), why.as_ref());
        }
        NodeKind::Variation { opening, .. } => {
            reel.open_variation();
            let mut variation_end = end.branch();
            for inner in tree.following(*opening) {
                list_node(tree, inner, steps, reel, &mut variation_end);
            }
            reel.close_variation();
        }
        _ => {
            for drawn in steps.get(&id).into_iter().flatten() {
                reel.add(&drawn.label, drawn.turn, &drawn.frames, end);
            }
        }
    }
}
