// Puts the parts of the playground together, and opens the first record.
import { Advisor } from "./advisor";
import { element, make, prose } from "./dom";
import { Editor } from "./editor";
import { quick } from "./engine";
import { onDrop } from "./files";
import { NewGame } from "./form";
import { readLink } from "./link";
import { Marking } from "./marking";
import { attempt, onClick } from "./news";
import { Opening } from "./opening";
import { Prompt } from "./prompt";
import { Quiz } from "./quiz";
import { Sharing } from "./sharing";
import { find, shelved } from "./shelf";
import { Studio } from "./studio";
import { Table } from "./table";
import { say, switchLanguage, translate } from "./words";

const blank = document.documentElement.cloneNode(true) as HTMLElement;
translate();

const table = new Table();
const advisor = new Advisor(table);
const editor = new Editor(table);
const quiz = new Quiz(table, advisor);
const studio = new Studio(table, quiz);
const opening = new Opening(studio);
const sharing = new Sharing(studio, table, blank);
const marking = new Marking(() => studio.work.desk.text);
new Prompt({ table, advisor, studio, opening, sharing });
new NewGame(() => table.view?.game, (text) => studio.open({ text }));
editor.onPause = (): Promise<void> => studio.review();

/** Opens the work that this tab had, the record inside the page, the latest work, or else a new game. */
async function begin(): Promise<void> {
  const inside = element("inside").textContent;
  const work = find(String(history.state)) ?? (inside === "" ? shelved()[0] : undefined);
  if (work) await studio.resume(work);
  else await studio.open(inside === "" ? { text: await quick.ask("sample", {}) } : await readLink(inside), false);
}

/** A link that cannot be opened leaves the work as it was, and says why. */
async function arrive(): Promise<void> {
  if (location.hash.length < 2) return begin();
  try {
    await studio.open(await readLink(location.hash), false);
  } catch (error) {
    if (!table.view) await begin();
    throw error;
  }
}

onClick("rules", async () => {
  const games = await quick.ask("games", {});
  const shown = games.filter(({ name }) => name === (table.view?.game ?? name));
  const paragraphs = (text: string): HTMLElement[] => text.split("\n").filter(Boolean).map((line) => make("p", {}, prose(line)));
  element("rules-text").replaceChildren(
    ...shown.flatMap(({ title, rules }) => [make("h3", {}, title), ...paragraphs(rules)]),
    ...(table.view ? [make("h3", {}, say("thisGame")), ...paragraphs(table.view.summary)] : []),
    make("h3", {}, say("thisPage")),
    ...paragraphs(say("howTo")),
  );
  element("rules-dialog", HTMLDialogElement).showModal();
});

onClick("language", async () => {
  switchLanguage();
  await quiz.take(studio.work, await quick.ask("problems", { sheet: studio.work.desk.text }));
});

onDrop((dropped) => {
  attempt(async () => {
    const files = await dropped;
    const [first] = files;
    const isRecord = files.length === 1 && !marking.dialog.open && (quiz.problems.length === 0 || /\.kifr$/i.test(first?.name ?? ""));
    if (first && isRecord) await opening.file(first);
    else if (quiz.problems.length > 0) await marking.add(files);
    else throw new Error(say("problemsFirst"));
  });
});

addEventListener("hashchange", () => { attempt(arrive); });
attempt(() => arrive().finally(() => { document.body.inert = false; }));
