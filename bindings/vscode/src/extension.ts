// The extension's way in. It joins VS Code's commands and events to the server and the board.

import * as vscode from "vscode";

import { BoardPanel } from "./board";
import { Server } from "./server";

const server = new Server();

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const board = new BoardPanel(server);
  const restart = async (): Promise<void> => {
    await server.restart();
    board.follow();
  };
  const follow = (): void => {
    board.follow();
  };

  context.subscriptions.push(
    board,
    vscode.commands.registerCommand("kifu.restart", restart),
    vscode.commands.registerCommand("kifu.showBoard", () => {
      board.show();
    }),
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.window.onDidChangeTextEditorSelection(follow),
    vscode.workspace.onDidChangeTextDocument(follow),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("kifu.path")) await restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  await server.stop();
}
