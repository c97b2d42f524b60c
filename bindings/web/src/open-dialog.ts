// The dialog that opens a file, an example, or earlier work.
import { button, element, make, stones } from "./dom";
import { quickEngine } from "./engine";
import { onChoose, readText } from "./files";
import { errorMessage, onClick, showMessage, startTask } from "./messages";
import { type Work, deleteWork, loadAllWork } from "./storage";
import { language, say } from "./words";
import type { Workspace } from "./workspace";

/** The path and the text of each example, which the bundler puts in. */
declare const EXAMPLES: [string, string][];

/** The most titles of an example's records that are shown. */
const MAX_TITLES = 2;

/** An item of a list, with a button that has a name and a detail under it. */
function listItem(name: string, detail: string, open: () => unknown): HTMLElement {
  const openButton = button(stones(name), () => {
    startTask(open);
  });
  openButton.append(make("small", {}, detail));
  return make("li", {}, openButton);
}

export class OpenDialog {
  private readonly dialog = element("open-dialog", HTMLDialogElement);

  constructor(private readonly workspace: Workspace) {
    onClick("open", () => this.show());
    onChoose(element("file", HTMLInputElement), ([file]) => {
      if (file) startTask(() => this.openFile(file));
    });
  }

  async openFile(file: File): Promise<void> {
    this.dialog.close();
    const { text, guessed } = await readText(file).catch((cause: unknown) => {
      throw new Error(`${say("cannotOpen")} ${file.name}: ${errorMessage(cause)}`, { cause });
    });
    await this.workspace.open({ text });
    if (guessed) showMessage(`${file.name}: ${say("guessed")} ${guessed}`);
  }

  async show(): Promise<void> {
    const examples = await Promise.all(
      EXAMPLES.map(([path, text]) => this.exampleItem(path, text)),
    );
    element("examples").replaceChildren(...examples);
    this.listSavedWork();
    this.dialog.showModal();
  }

  private async exampleItem(path: string, text: string): Promise<HTMLElement> {
    const records = await quickEngine.ask("outline", { text });
    const titles = records.flatMap(({ title }) => title ?? []);
    const games = new Set(records.map(({ game }) => game));
    let name = titles.slice(0, MAX_TITLES).join(" · ");
    if (titles.length > MAX_TITLES) name += " …";
    return listItem(name || path, `${[...games].join(", ")} · ${path}`, () =>
      this.workspace.open({ text }),
    );
  }

  private listSavedWork(): void {
    const items = loadAllWork().map((work) => this.workItem(work));
    if (items.length === 0) items.push(make("li", { className: "soft" }, say("noSavedWork")));
    element("saved-work").replaceChildren(...items);
  }

  private workItem(work: Work): HTMLElement {
    const resume = async (): Promise<void> => {
      await this.workspace.resume(work);
      this.workspace.save();
    };
    const remove = (): void => {
      if (!confirm(`${say("reallyDelete")}\n${work.name}`)) return;
      deleteWork(work);
      this.listSavedWork();
      element("file").focus();
    };
    const item = listItem(
      work.name || say("record"),
      new Date(work.kept).toLocaleString(language()),
      resume,
    );
    item.append(button(say("delete"), remove));
    return item;
  }
}
