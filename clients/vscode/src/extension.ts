import * as vscode from "vscode";
import { Environment } from "./environment";
import { LISTS, pick } from "./picker";
import { Server } from "./server";
import { PATH_SETTING, SECTION } from "./settings";
import { StatusItem } from "./status";

/** Not `git` and the like: the old side of a diff cannot be edited. */
const SCHEMES = ["file", "untitled"];

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const events: string[] = context.extension.packageJSON.activationEvents;
  const selector = events
    .flatMap((event) => /^onLanguage:(.+)/.exec(event)?.[1] ?? [])
    .flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));
  const isSupported = (editor?: vscode.TextEditor) =>
    editor !== undefined && vscode.languages.match(selector, editor.document) > 0;

  const log = vscode.window.createOutputChannel("lexsub", { log: true });
  const status = new StatusItem();
  const server = new Server(selector, new Environment(context, log), status, log);
  running = server;

  const followEditor = () => {
    const supported = isSupported(vscode.window.activeTextEditor);
    status.visible = supported;
    void vscode.commands.executeCommand("setContext", "lexsub.supported", supported);
  };

  context.subscriptions.push(
    log,
    status,
    ...Object.entries(LISTS).map(([name, list]) =>
      vscode.commands.registerCommand(`lexsub.${name}`, async () => {
        const editor = vscode.window.activeTextEditor;
        if (!editor || !isSupported(editor)) {
          return void vscode.window.showInformationMessage(
            "lexsub reads plain text, Markdown, LaTeX, reStructuredText and comments in code. " +
              "Put the cursor on a word in such a file.",
          );
        }
        const client = await server.connected();
        if (client) await pick(client, editor, list);
      }),
    ),
    vscode.commands.registerCommand("lexsub.restart", () => server.restart()),
    vscode.commands.registerCommand("lexsub.showLog", () => log.show()),
    vscode.window.onDidChangeActiveTextEditor(followEditor),
    // A change of a document's language comes as a close and an open.
    vscode.workspace.onDidOpenTextDocument(followEditor),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(PATH_SETTING)) void server.restart();
      else if (change.affectsConfiguration(SECTION)) void server.settingsChanged();
    }),
  );
  followEditor();
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
