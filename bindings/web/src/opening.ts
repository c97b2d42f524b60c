// Opening a file, an example, or earlier work.
import { button, element, make, stones } from "./dom";
import { quick } from "./engine";
import { onChoose, read } from "./files";
import { attempt, onClick, reason, tell } from "./news";
import { type Work, discard, shelved } from "./shelf";
import type { Studio } from "./studio";
import { language, say } from "./words";

/** Each one's path and text. */
declare const EXAMPLES: [string, string][];

function entry(name: string, detail: string, action: () => unknown, ...more: Node[]): HTMLElement {
  const opener = button(stones(name), () => { attempt(action); });
  opener.append(make("small", {}, detail));
  return make("li", {}, opener, ...more);
}

export class Opening {
  private readonly dialog = element("open-dialog", HTMLDialogElement);

  constructor(private readonly studio: Studio) {
    onClick("open", () => this.show());
    onChoose(element("file", HTMLInputElement), ([file]) => { attempt(() => file && this.file(file)); });
  }

  async file(file: File): Promise<void> {
    this.dialog.close();
    const { text, guessed } = await read(file).catch((cause: unknown) => {
      throw new Error(`${say("cannotOpen")} ${file.name}: ${reason(cause)}`, { cause });
    });
    await this.studio.open({ text });
    if (guessed) tell(`${file.name}: ${say("guessed")} ${guessed}`);
  }

  async show(): Promise<void> {
    const examples = EXAMPLES.map(async ([path, text]) => {
      const records = await quick.ask("outline", { text });
      const [titles, games] = [records.flatMap(({ title }) => title ?? []), new Set(records.map(({ game }) => game))];
      const name = titles.slice(0, 2).join(" · ") + (titles.length > 2 ? " …" : "");
      return entry(name || path, `${[...games].join(", ")} · ${path}`, () => this.studio.open({ text }));
    });
    element("examples").replaceChildren(...(await Promise.all(examples)));
    this.listShelf();
    this.dialog.showModal();
  }

  private listShelf(): void {
    const item = (work: Work): HTMLElement => {
      const remove = button(say("delete"), () => {
        if (!confirm(`${say("reallyDelete")}\n${work.name}`)) return;
        discard(work);
        this.listShelf();
        element("file").focus();
      });
      const resume = async (): Promise<void> => {
        await this.studio.resume(work);
        this.studio.keep(true);
      };
      return entry(work.name || say("record"), new Date(work.kept).toLocaleString(language()), resume, remove);
    };
    const items = shelved().map(item);
    element("shelf").replaceChildren(...(items.length > 0 ? items : [make("li", { className: "soft" }, say("emptyShelf"))]));
  }
}
