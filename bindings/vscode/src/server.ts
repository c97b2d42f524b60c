// Starts and stops `kifu lsp`, and asks it for boards.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** The server's answer to `kifu/board`. */
export interface Board {
  /** A picture of the position. */
  svg: string;
  /** A sentence that says how the game stands. */
  status: string;
}

export class Server {
  #client: LanguageClient | undefined;

  get isRunning(): boolean {
    return this.#client?.isRunning() ?? false;
  }

  /** Starts the program that the settings name, in place of any that is running. */
  async restart(): Promise<void> {
    await this.stop();
    const command = vscode.workspace.getConfiguration("kifu").get("path", "kifu");
    try {
      // The client would report a missing program in its own words, which do not say what to do.
      await promisify(execFile)(command, ["--version"]);
    } catch {
      void offerHelp(command);
      return;
    }
    const language = vscode.env.language === "ja" ? "ja" : "en";
    const program = { command, args: ["lsp", "--lang", language] };
    const options = { documentSelector: [{ language: "kifr" }] };
    this.#client = new LanguageClient("kifu", "kifu", program, options);
    await this.#client.start();
  }

  async stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    if (client?.isRunning()) await client.stop();
  }

  /** The board at the cursor of `editor`, if its record has a position there. */
  async boardAt(editor: vscode.TextEditor): Promise<Board | null> {
    if (this.#client === undefined) return null;
    const converter = this.#client.code2ProtocolConverter;
    const place = converter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    return this.#client.sendRequest<Board | null>("kifu/board", place);
  }
}

/** Says how to get the program, which could not be started as `command`. */
async function offerHelp(command: string): Promise<void> {
  const message = vscode.l10n.t(
    "The kifu program could not be started as “{0}”. To install it, run “cargo install --locked --path .” in a copy of kifu's repository, or “pip install” on its wheel. If it is installed, give its path in the setting kifu.path.",
    command,
  );
  const setPath = vscode.l10n.t("Set the path");
  const tryAgain = vscode.l10n.t("Try again");
  const choice = await vscode.window.showErrorMessage(message, setPath, tryAgain);
  if (choice === setPath) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "kifu.path");
  } else if (choice === tryAgain) {
    await vscode.commands.executeCommand("kifu.restart");
  }
}
