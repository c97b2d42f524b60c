// "Why?": puts an explanation on the board, and leads the user through it.
import type { WhyTopic } from "../engine/protocol";
import { changeRecord, clearedBoard, positionShown } from "../state/position";
import { runSearch } from "../state/searches";
import { type Exhibit, proofInUse } from "../state/state";
import { getState, update } from "../state/store";
import { inTurn } from "./moves";

/** How long a move that needs no words is shown, in milliseconds. */
const MOVE_TIME = 400;

type Explanation = Extract<Exhibit, { kind: "explanation" }>;

/** The latest walk to a stop. One that finds another here has been overtaken, and ends. */
let latestWalk: object | undefined;

function currentExplanation(): Explanation | undefined {
  const { exhibit } = getState();
  return exhibit?.kind === "explanation" ? exhibit : undefined;
}

export async function explain(topic: WhyTopic): Promise<void> {
  const options = { bytes: proofInUse(getState())?.bytes };
  const tour = await runSearch("why", "why", { topic }, options);
  const [first] = tour.stops;
  if (!first) return;
  await inTurn(async ({ review }) => {
    const record = { text: tour.text, cursor: first.cursor };
    // The list of mistakes stays, so that the user can come back to the next one.
    update({ ...clearedBoard(), review, exhibit: { kind: "explanation", record, tour, stop: 0 } });
    await positionShown();
  });
  if (first.sentences.length === 0) await nextStop();
}

/** Goes to a stop, and undoes any moves that the user has tried on the explanation meanwhile. */
function goToStop(stop: number, cause: "moved" | "navigated"): Promise<void> {
  return inTurn(async () => {
    const explanation = currentExplanation();
    const cursor = explanation?.tour.stops[stop]?.cursor;
    if (!explanation || !cursor) return;
    update({ exhibit: { ...explanation, stop } });
    await changeRecord(cause, { text: explanation.tour.text, cursor });
  });
}

/** Plays the explanation on, one move at a time, to where it next has something to say. */
export async function nextStop(): Promise<void> {
  const walk = {};
  latestWalk = walk;
  const explanation = currentExplanation();
  if (!explanation) return;
  const { stops } = explanation.tour;
  for (let stop = explanation.stop + 1; stop < stops.length; stop += 1) {
    await goToStop(stop, "moved");
    if (stops[stop]?.sentences.length !== 0) return;
    await new Promise((resolve) => setTimeout(resolve, MOVE_TIME));
    if (latestWalk !== walk || currentExplanation()?.tour !== explanation.tour) return;
  }
}

/** Goes back to where the explanation last had something to say. */
export async function previousStop(): Promise<void> {
  latestWalk = undefined;
  const explanation = currentExplanation();
  if (!explanation) return;
  const earlier = explanation.tour.stops.slice(0, explanation.stop);
  const stop = earlier.findLastIndex(({ sentences }) => sentences.length > 0);
  await goToStop(Math.max(stop, 0), "navigated");
}

/** Puts the user's own record back on the board. */
export function closeExhibit(): void {
  update({ ...clearedBoard(), review: getState().review });
}
