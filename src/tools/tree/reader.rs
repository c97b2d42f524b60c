//! Turns what an interpreter plays into entries for a tree.

use super::{GameTree, LineGap, NodeKind, PlayState};
use crate::play::{Context, DIALECTS, Depth, Limits, Observation, Observer, Played, record};
use crate::syntax::{Form, Head, Header, Labelled, MoveBody, Statement};
use crate::text::{Chunk, Diagnostic, Folded, Span, breaks};

/// Something that has been played, and is ready to go into a tree.
pub(crate) enum TreeEntry {
    /// The settings have ended, and the game starts in this state.
    Start(PlayState),
    /// A statement other than a `try`. If it made a move, it has the state that it `reached`.
    Statement { kind: NodeKind, span: Span, gap: LineGap, reached: Option<PlayState> },
    /// The `try {` of a variation.
    OpenVariation { head: Span, gap: LineGap },
    /// The `}` of the innermost open variation.
    CloseVariation { brace: Span },
}

impl TreeEntry {
    /// Where the entry is written, unless it adds nothing to the record.
    pub(crate) fn span(&self) -> Option<Span> {
        match self {
            Self::Start(_) => None,
            Self::Statement { span, .. } => Some(*span),
            Self::OpenVariation { head, .. } => Some(*head),
            Self::CloseVariation { brace } => Some(*brace),
        }
    }

    /// The kind of the statement, unless the entry is no statement or is part of a `try`.
    pub(crate) fn kind(&self) -> Option<&NodeKind> {
        match self {
            Self::Statement { kind, .. } => Some(kind),
            _ => None,
        }
    }

    /// Whether the entry ends the settings.
    pub(crate) fn is_play(&self) -> bool {
        matches!(self, Self::OpenVariation { .. }) || self.kind().is_some_and(NodeKind::is_play)
    }
}

/// Watches an interpreter, and gathers an entry for each statement that takes effect.
///
/// It changes no tree, so that a text that fails halfway leaves nothing to be taken back.
pub(crate) struct TreeReader<'a> {
    source: &'a str,
    /// Who else is watching.
    observer: Option<&'a mut dyn Observer>,
    /// Whether a `show` outside all variations is part of the record. One that is answered at once
    /// is not.
    keeps_shows: bool,
    /// The most entries that are gathered.
    capacity: usize,
    entries: Vec<TreeEntry>,
    open_variations: usize,
    /// Where the latest statement ended.
    end: usize,
    /// What has been seen of the statement that is being played.
    first_move: Option<Labelled>,
    reached: Option<PlayState>,
    fault: Option<Box<Diagnostic>>,
}

impl<'a> TreeReader<'a> {
    /// A reader of the statements of `source` from `start` on, which are played to `depth`.
    pub(crate) fn new(source: &'a str, start: usize, depth: Depth) -> Self {
        Self {
            source,
            observer: None,
            keeps_shows: depth < Depth::Shows,
            capacity: usize::MAX,
            entries: Vec::new(),
            open_variations: 0,
            end: start,
            first_move: None,
            reached: None,
            fault: None,
        }
    }

    /// A reader of a whole record. It leaves out the comments that belong to the next record.
    pub(crate) fn for_record(chunk: &'a Chunk) -> Self {
        Self::new(chunk.own_text(), 0, Depth::Moves)
    }

    /// Passes all that it sees on to `observer`.
    pub(crate) fn shared_with(self, observer: &'a mut dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Gathers no more than `capacity` entries, which bounds the memory that a tree takes.
    pub(crate) fn with_capacity(self, capacity: usize) -> Self {
        Self { capacity, ..self }
    }

    pub(crate) fn into_entries(self) -> Vec<TreeEntry> {
        self.entries
    }

    /// The tree of a whole record that the reader has watched. There is none if the record names no
    /// game, or has more entries than the reader had room for.
    pub(crate) fn into_tree(self) -> Option<GameTree> {
        if self.entries.len() >= self.capacity {
            return None;
        }
        let header = Header::parse(&Folded::new(self.source), &DIALECTS).ok()?;
        let mut tree = GameTree::new(header, self.source);
        tree.insert(tree.end(), self.entries);
        Some(tree)
    }

    fn push(&mut self, entry: TreeEntry) {
        if self.entries.len() < self.capacity {
            self.entries.push(entry);
        }
    }

    /// Moves on past `span`, and says how it stands to what came before it.
    fn pass(&mut self, span: Span) -> LineGap {
        let gap = self.source.get(self.end..span.start()).unwrap_or_default();
        self.end = self.end.max(span.end());
        match breaks(gap) {
            0 => LineGap::None,
            1 => LineGap::Break,
            _ => LineGap::Blank,
        }
    }

    /// Makes the entry of a statement that has just been executed, with its block.
    fn finish_statement(&mut self, statement: &Statement, span: Span, took_effect: bool) {
        let gap = self.pass(span);
        let kind = self.take_kind(statement, took_effect);
        let reached = self.reached.take();
        // A strategy that failed is kept for the sake of the moves that it made first.
        let is_kept = (took_effect || reached.is_some()) && span.start() < self.source.len();
        if is_kept && let Some(kind) = kind {
            self.push(TreeEntry::Statement { kind, span, gap, reached });
        }
    }

    /// The kind of node that a statement becomes, if it becomes one here.
    fn take_kind(&mut self, statement: &Statement, took_effect: bool) -> Option<NodeKind> {
        let first_move = self.first_move.take();
        let strategy =
            NodeKind::Strategy { first_move: first_move.clone(), is_cut_short: !took_effect };
        match &statement.form {
            Form::Remark(_) | Form::Else | Form::End | Form::Invalid(_) => None,
            Form::Comment => Some(NodeKind::Comment),
            Form::Setting(setting) => Some(NodeKind::Setting { slot: setting.slot() }),
            Form::Move(written) => match written.body.value {
                MoveBody::Plain(_) => first_move.map(NodeKind::Move),
                MoveBody::Computed(..) => Some(strategy),
            },
            Form::Show(_) if self.keeps_shows || self.open_variations > 0 => Some(NodeKind::Show),
            Form::Show(_) => None,
            Form::Claim(_) | Form::Illegal(_) => Some(NodeKind::Claim { fault: self.fault.take() }),
            Form::Ask(_) | Form::Goal(_) => Some(NodeKind::Demand),
            Form::Call(_) => Some(strategy),
            Form::Begin(head) => match **head {
                // A variation's entries were made as it was entered and left.
                Head::Try | Head::Unknown => None,
                Head::Def { .. } => Some(NodeKind::Definition),
                Head::Reverse | Head::If(_) | Head::For { .. } => Some(strategy),
            },
        }
    }
}

impl Observer for TreeReader<'_> {
    fn note(&mut self, note: Observation<'_>) {
        match &note {
            Observation::Start(position) => {
                let state = PlayState { turn: position.turns(), decider: position.decider() };
                self.push(TreeEntry::Start(state));
            }
            Observation::Moved(_, label, position, _) => {
                self.first_move.get_or_insert(label.clone());
                self.reached = Some(PlayState { turn: label.turn, decider: position.decider() });
            }
            Observation::Judged(_, fault) => self.fault = fault.cloned().map(Box::new),
            Observation::Enter(head) => {
                let gap = self.pass(*head);
                self.open_variations += 1;
                self.push(TreeEntry::OpenVariation { head: *head, gap });
            }
            Observation::Leave(brace, _) => {
                self.open_variations -= 1;
                self.push(TreeEntry::CloseVariation { brace: *brace });
            }
            Observation::After { statement, span, took_effect } => {
                self.finish_statement(statement, *span, *took_effect);
            }
            _ => {}
        }
        if let Some(observer) = &mut self.observer {
            observer.note(note);
        }
    }

    fn wants_stages(&self) -> bool {
        self.observer.as_ref().is_some_and(|observer| observer.wants_stages())
    }
}

impl GameTree {
    /// Plays a record's moves, without judging its claims, and gives the tree of as much as could be
    /// played. The errors are in the [`Played`].
    ///
    /// The comments before a file's first record give `None`, and a record that names no game has
    /// no tree.
    pub(crate) fn read(chunk: &Chunk, limits: &Limits) -> Option<(Played, Option<Self>)> {
        let mut reader = TreeReader::for_record(chunk);
        let context = Context::new(limits, Depth::Moves).watched_by(&mut reader);
        let played = record::play(chunk, context)?;
        let tree = if played.interpreter.is_some() { reader.into_tree() } else { None };
        Some((played, tree))
    }
}
