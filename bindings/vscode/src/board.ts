// The panel beside the text, which shows the position at the cursor.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import * as vscode from "vscode";

import type { Board, Server } from "./server";

export class BoardPanel implements vscode.Disposable {
  readonly #server: Server;
  #panel: vscode.WebviewPanel | undefined;
  /** The editor whose cursor is followed. It stays while the focus is on anything but a record. */
  #editor: vscode.TextEditor | undefined;
  #isAsking = false;
  /** Whether the cursor or the text has changed since the server was last asked. */
  #isStale = false;

  constructor(server: Server) {
    this.#server = server;
  }

  /** Opens the panel, and leaves the focus in the text. */
  show(): void {
    if (this.#panel === undefined) {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      const title = vscode.l10n.t("Board");
      const panel = vscode.window.createWebviewPanel("kifu.board", title, place, {
        enableScripts: true,
        localResourceRoots: [],
      });
      // The page says when it has loaded, which it does again after it has been hidden.
      panel.webview.onDidReceiveMessage(() => {
        this.follow();
      });
      panel.onDidDispose(() => (this.#panel = undefined));
      panel.webview.html = readFileSync(join(__dirname, "board.html"), "utf8");
      this.#panel = panel;
    }
    this.#panel.reveal(undefined, true);
  }

  /** Brings the panel up to date. The server is asked one thing at a time, however fast the cursor moves. */
  follow(): void {
    const active = vscode.window.activeTextEditor;
    if (active?.document.languageId === "kifr") this.#editor = active;
    this.#isStale = true;
    if (!this.#isAsking) void this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    this.#isAsking = true;
    while (this.#isStale && this.#panel !== undefined) {
      this.#isStale = false;
      const { webview } = this.#panel;
      void webview.postMessage(await this.#board());
    }
    this.#isAsking = false;
  }

  /** The board at the cursor, or else just a sentence that says why there is none. */
  async #board(): Promise<Partial<Board>> {
    if (!this.#server.isRunning) {
      return { status: vscode.l10n.t("The board needs the kifu program, which is not running.") };
    }
    // The server refuses a document that has been closed.
    const board = this.#editor && (await this.#server.boardAt(this.#editor).catch(() => null));
    return board ?? { status: vscode.l10n.t("There is no position at the cursor.") };
  }

  dispose(): void {
    this.#panel?.dispose();
  }
}
