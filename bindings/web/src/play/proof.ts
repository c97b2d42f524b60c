// Games against a proof, in which the computer follows the strategy that the proof holds.
import type { OpenedProof, Side } from "../engine/protocol";
import { runSearch } from "../state/searches";
import { getState, update } from "../state/store";
import { openText } from "../state/workspace";

/** Verifies a proof, and starts its game with the computer on the side whose strategy it holds. */
export async function openProof(bytes: Uint8Array): Promise<void> {
  const proof = await runSearch("proof", "proof", {}, { bytes });
  await startProofsGame({ ...proof, bytes }, proof.player);
}

/** Starts a game from the position that a proof is about. The proof is used until other work opens. */
export async function startProofsGame(
  proof: OpenedProof & { bytes: Uint8Array },
  opponent: Side | null,
): Promise<void> {
  // The computer takes its side only once it has the proof, since it may be the first to move.
  await openText({ text: proof.record, opponent: null });
  const { shown, work } = getState();
  if (work.document.text !== proof.record) return;
  update({
    proof: { ...proof, game: shown?.view?.brief },
    work: { ...work, document: { ...work.document, opponent } },
  });
}
