// A record and a place in it, as the end of an address.
import { pack, unpack } from "./packing";
import type { Cursor, Desk } from "./protocol";
import { LONGEST } from "./shelf";
import { say } from "./words";

/** With no place, it opens at the end of the main line. */
export interface Link { text: string; cursor?: Cursor; turn?: number }

export async function linkTo({ text, cursor }: Desk): Promise<string> {
  return `#kifu=${await pack(JSON.stringify([text, cursor.line, cursor.character, cursor.turn ?? null]))}`;
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** 32;
}

async function packed(letters: string): Promise<Link> {
  const bytes = await unpack(letters, 8 * LONGEST);
  const [text, line, character, turn] = JSON.parse(new TextDecoder().decode(bytes)) as unknown[];
  if (typeof text !== "string" || !isCount(line) || !isCount(character) || !(turn === null || isCount(turn))) throw new TypeError();
  return { text, cursor: { line, character, turn } };
}

function plain(rest: string): Link {
  // An `&` that has not been encoded is the record's own, unless it starts what is left of `&turn=N`.
  const [, text = rest] = /^(.*)&(?:t|tu|tur|turn|turn=[^&]*)?$/s.exec(rest) ?? [];
  const number = Number(/&turn=(\d+)$/.exec(rest)?.[1]);
  if (text === "" || (text !== rest && !isCount(number))) throw new TypeError();
  return { text: decodeURIComponent(text), turn: text === rest ? undefined : number };
}

/** Rejects a link that is cut short or damaged. */
export async function readLink(hash: string): Promise<Link> {
  try {
    const [, form, rest = ""] = /^#(record|kifu)=(.*)$/s.exec(hash) ?? [];
    return form === "record" ? plain(rest) : await packed(rest);
  } catch (cause) {
    throw new Error(say(cause instanceof RangeError ? "tooLong" : "badLink"), { cause });
  }
}
