use super::{BYTES, FRAMES, FigureRequest, label, too_large};
use crate::draw::html::{self, Heading, Reel, Remark};
use crate::draw::{Picture, vector};
use crate::play::{Limits, Observation, Observer, Played, Position};
use crate::text::{Chunk, Diagnostic, Kind, Text, joined};

/// A page that replays the records that are added to it.
pub(crate) struct Replay {
    request: FigureRequest,
    records: Vec<(Heading, Reel)>,
    /// The comments that open a file, which wait for its first record.
    opening: String,
    /// The frames and bytes that are left.
    room: (usize, usize),
}

impl Replay {
    pub(crate) fn new(request: FigureRequest) -> Self {
        Self { request, records: Vec::new(), opening: String::new(), room: (FRAMES, BYTES) }
    }

    /// Plays a chunk, and says whether it is on the page; or why it cannot be, if it is sound.
    pub(crate) fn add(
        &mut self,
        chunk: &Chunk,
        limits: &Limits,
    ) -> Option<(Played, Result<bool, Text>)> {
        let mut reel = Reel::new(self.request.language);
        for line in self.opening.split(['\n', '\r']).chain(chunk.lead.split(['\n', '\r'])) {
            if !line.trim().is_empty() {
                reel.remark(Remark::Comment, words(line), None);
            }
        }
        self.opening = if chunk.number == 0 { chunk.own_text().to_owned() } else { String::new() };
        let mut camera = Camera { chunk, request: self.request, reel, room: self.room };
        let (played, last) = self.request.play(chunk, limits, &mut camera)?;
        let added = last.map(|last| {
            let (last, (frames, bytes)) = (last?, camera.reel.size());
            self.room = self
                .room
                .0
                .checked_sub(frames)
                .zip(self.room.1.checked_sub(bytes))
                .ok_or_else(too_large)?;
            self.records.push((self.heading(&played, &*last), camera.reel));
            Ok(true)
        });
        Some((played, added.unwrap_or(Ok(false))))
    }

    fn heading(&self, played: &Played, last: &dyn Position) -> Heading {
        let say = |text: Text| text.get(self.request.language).to_owned();
        let tags = played.interpreter.iter().flat_map(|interpreter| &interpreter.caption().tags);
        let game = || joined(played.dialect().map(|dialect| say((dialect.title)())), "");
        Heading {
            title: played.title().map_or_else(game, str::to_owned),
            tags: joined(tags.map(|(key, value)| format!("{key}: {value}")), " · "),
            rules: say(last.summary()),
            targets: last.targets().iter().map(|cells| vector::shape(cells)).collect(),
        }
    }

    /// `None` if no record has been added.
    pub(crate) fn finish(&self) -> Option<String> {
        (!self.records.is_empty()).then(|| html::page(&self.records, self.request.language))
    }
}

/// A comment without its mark.
fn words(comment: &str) -> &str {
    comment.trim().trim_start_matches(['#', '＃']).trim()
}

/// Watches a whole record, variations and all.
struct Camera<'a> {
    chunk: &'a Chunk,
    request: FigureRequest,
    reel: Reel,
    room: (usize, usize),
}

impl Observer for Camera<'_> {
    fn note(&mut self, note: Observation<'_>) {
        let Self { chunk, request, reel, room } = self;
        match note {
            _ if reel.size().0 > room.0 || reel.size().1 > room.1 => {}
            Observation::Start(position) => {
                let start = request.start(position);
                reel.symbols.extend(position.picture().symbols());
                reel.add(&start.0.clone(), 0, &[start]);
            }
            Observation::Moved(_, written, position, stages) => {
                let (last, staged) = (position.picture(), stages.iter().map(|stage| &stage.1));
                reel.symbols.extend(staged.chain([&last]).flat_map(Picture::symbols));
                let frames = request.frames(written, position, stages);
                reel.add(&label(written, position).to_string(), position.turns(), &frames);
            }
            Observation::Enter(_) => reel.open_variation(),
            Observation::Leave(..) => reel.close_variation(),
            Observation::Comment(span) if span.start() < chunk.own_length => {
                reel.remark(Remark::Comment, words(span.of(&chunk.text)), None)
            }
            Observation::Judged(span, fault) => {
                let kind = match fault.map(Diagnostic::kind) {
                    None => Remark::Holds,
                    Some(Kind::Undecided) => Remark::Undecided,
                    Some(_) => Remark::Fails,
                };
                reel.remark(kind, span.of(&chunk.text), fault.map(Diagnostic::in_words).as_ref());
            }
            Observation::Comment(_)
            | Observation::Before(..)
            | Observation::After { .. }
            | Observation::Shown(..) => {}
        }
    }

    fn wants_stages(&self) -> bool {
        true
    }
}
