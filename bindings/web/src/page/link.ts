// A record and a position in it, as the end of an address. The page writes the packed form,
// `#kifu=…`, and reads the plain one too, which is `#record=…` with perhaps `&turn=N`.
import { pack, unpack } from "./compression";
import type { RecordState, TextCursor } from "../engine/protocol";
import { MAX_TEXT_LENGTH } from "../state/work";
import { say } from "../words/language";

/** What a link holds. With neither a cursor nor a turn, it opens at the end of the main line. */
export interface Link {
  text: string;
  cursor?: TextCursor;
  turn?: number;
}

export async function linkTo({ text, cursor }: RecordState): Promise<string> {
  const fields = [text, cursor.line, cursor.character, cursor.turn ?? null];
  return `#kifu=${await pack(JSON.stringify(fields))}`;
}

/** Reads the end of an address. It rejects one that is cut short or damaged. */
export async function readLink(hash: string): Promise<Link> {
  try {
    const [, form, content = ""] = /^#(record|kifu)=(.*)$/s.exec(hash) ?? [];
    return form === "record" ? readPlain(content) : await readPacked(content);
  } catch (cause) {
    throw new Error(say(cause instanceof RangeError ? "tooLong" : "badLink"), { cause });
  }
}

/** Whether a value is a number that the engine can take for a line, a column or a turn. */
function isCount(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value < 2 ** 32;
}

async function readPacked(content: string): Promise<Link> {
  const bytes = await unpack(content, 8 * MAX_TEXT_LENGTH);
  const [text, line, character, turn] = JSON.parse(new TextDecoder().decode(bytes)) as unknown[];
  if (typeof text !== "string" || !isCount(line) || !isCount(character)) throw new TypeError();
  if (turn !== null && !isCount(turn)) throw new TypeError();
  return { text, cursor: { line, character, turn } };
}

function readPlain(content: string): Link {
  // An `&` that has not been encoded is the record's own, unless it starts what is left of `&turn=N`.
  const [, record = content] = /^(.*)&(?:t|tu|tur|turn|turn=[^&]*)?$/s.exec(content) ?? [];
  if (record === "") throw new TypeError();
  const text = decodeURIComponent(record);
  if (record === content) return { text, turn: undefined };
  const turn = Number(/&turn=(\d+)$/.exec(content)?.[1]);
  if (!isCount(turn)) throw new TypeError();
  return { text, turn };
}
