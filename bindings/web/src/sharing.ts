// Links, and saving the record, a figure or the whole page.
import { element } from "./dom";
import { quick } from "./engine";
import { copy, download, png } from "./files";
import { linkTo } from "./link";
import { onClick, tell } from "./news";
import type { Studio } from "./studio";
import type { Table } from "./table";
import { say } from "./words";

/** Mail and chat programs may cut a longer link. */
const SAFE_LENGTH = 2000;

export class Sharing {
  /** `blank` is the page as it was loaded. */
  constructor(private readonly studio: Studio, private readonly table: Table, private readonly blank: HTMLElement) {
    const [link, note] = [element("link", HTMLInputElement), element("link-note")];
    onClick("share", async () => {
      link.value = `${location.href.split("#")[0] ?? ""}${await linkTo(studio.work.desk)}`;
      const isServed = location.protocol.startsWith("http");
      tell(say(!isServed ? "localLink" : link.value.length > SAFE_LENGTH ? "longLink" : "linkHolds"), false, note);
      element("share-dialog", HTMLDialogElement).showModal();
    });
    onClick("copy-link", async () => { tell(await copy(link), false, note); }, note);
    onClick("save-record", () => { this.record(); }, note);
    onClick("save-page", () => this.page(), note);
    onClick("save-svg", () => this.figure(`${this.name()}.svg`), note);
    onClick("save-png", () => this.figure(`${this.name()}.png`), note);
  }

  record(file = ""): void {
    download(/\.[a-z]+$/i.test(file) ? file : `${file || this.name()}.kifr`, this.table.desk.text);
  }

  /** The ending of its name decides what is drawn. */
  async figure(file: string): Promise<void> {
    if (/\.html?$/i.test(file)) return this.page(file);
    if (!/\.(svg|png)$/i.test(file)) throw new Error(say("figureName"));
    const svg = await quick.ask("figure", { desk: this.table.desk });
    if (/\.svg$/i.test(file)) download(file, svg, "image/svg+xml");
    else download(file, await png(svg), "image/png");
  }

  private async page(file = `${this.name()}.html`): Promise<void> {
    this.blank.querySelector("#inside")?.replaceChildren(await linkTo(this.studio.work.desk));
    download(file, `<!doctype html>\n${this.blank.outerHTML}`, "text/html");
  }

  private name(): string {
    return this.studio.work.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60).replace(/^-|-$/g, "") || "record";
  }
}
