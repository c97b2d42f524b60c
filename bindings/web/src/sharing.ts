// Gives a link to the record, and saves the record, a figure of it, or the whole page with it inside.
import type { Controller } from "./controller";
import { element } from "./dom";
import { quickEngine } from "./engine";
import { copyField, download, svgToPng } from "./files";
import { linkTo } from "./link";
import { onClick, showMessage } from "./messages";
import { type Word, say } from "./words";
import type { Workspace } from "./workspace";

/** Mail and chat programs may cut a longer link. */
const SAFE_LINK_LENGTH = 2000;
const MAX_FILE_NAME_LENGTH = 60;

/** What the user should know before passing a link on. */
function adviceOn(link: string): Word {
  if (!location.protocol.startsWith("http")) return "localLink";
  return link.length > SAFE_LINK_LENGTH ? "longLink" : "linkHolds";
}

export class Sharing {
  private readonly linkField = element("link", HTMLInputElement);
  private readonly note = element("link-note");

  /** `originalPage` is the page as it was loaded. */
  constructor(
    private readonly workspace: Workspace,
    private readonly controller: Controller,
    private readonly originalPage: HTMLElement,
  ) {
    onClick("share", () => this.showDialog());
    onClick("copy-link", () => this.copyLink(), this.note);
    onClick(
      "save-record",
      () => {
        this.saveRecord();
      },
      this.note,
    );
    onClick("save-page", () => this.savePage(`${this.baseName()}.html`), this.note);
    onClick("save-svg", () => this.saveFigure(`${this.baseName()}.svg`), this.note);
    onClick("save-png", () => this.saveFigure(`${this.baseName()}.png`), this.note);
  }

  /** Saves the text in hand. A name with no ending gets `.kifr`. */
  saveRecord(file = ""): void {
    const hasEnding = /\.[a-z]+$/i.test(file);
    download(hasEnding ? file : `${file || this.baseName()}.kifr`, this.controller.state.text);
  }

  /** Saves a figure of the position, or the page, as the ending of the file's name says. */
  async saveFigure(file: string): Promise<void> {
    if (/\.html?$/i.test(file)) return this.savePage(file);
    if (!/\.(svg|png)$/i.test(file)) throw new Error(say("figureName"));
    const svg = await quickEngine.ask("figure", { state: this.controller.state });
    if (/\.svg$/i.test(file)) download(file, svg, "image/svg+xml");
    else download(file, await svgToPng(svg), "image/png");
  }

  private async showDialog(): Promise<void> {
    const [page = ""] = location.href.split("#");
    const link = page + (await linkTo(this.workspace.work.state));
    this.linkField.value = link;
    showMessage(say(adviceOn(link)), this.note);
    element("share-dialog", HTMLDialogElement).showModal();
  }

  private async copyLink(): Promise<void> {
    showMessage(await copyField(this.linkField), this.note);
  }

  private async savePage(file: string): Promise<void> {
    const link = await linkTo(this.workspace.work.state);
    this.originalPage.querySelector("#inside")?.replaceChildren(link);
    download(file, `<!doctype html>\n${this.originalPage.outerHTML}`, "text/html");
  }

  /** A name for a file, with no ending, made of the letters and digits of the work's name. */
  private baseName(): string {
    const hyphenated = this.workspace.work.name.replace(/[^\p{L}\p{N}]+/gu, "-");
    return hyphenated.slice(0, MAX_FILE_NAME_LENGTH).replace(/^-|-$/g, "") || "record";
  }
}
