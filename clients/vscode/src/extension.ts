import * as vscode from "vscode";
import { Environment } from "./environment";
import { LISTS, pick } from "./picker";
import { Server } from "./server";
import { CLIENT_SETTINGS, documentSelector, FILE_TYPES_SETTING } from "./settings";
import { StatusItem } from "./status";

let running: Server | undefined;

function isSupported(editor: vscode.TextEditor | undefined): editor is vscode.TextEditor {
  return editor !== undefined && vscode.languages.match(documentSelector(), editor.document) > 0;
}

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("lexsub", { log: true });
  const status = new StatusItem();
  const server = new Server(new Environment(context, log), status, log);
  running = server;

  const followEditor = () => {
    const supported = isSupported(vscode.window.activeTextEditor);
    status.visible = supported;
    void vscode.commands.executeCommand("setContext", "lexsub.supported", supported);
    if (supported) server.startOnce();
  };

  context.subscriptions.push(
    log,
    status,
    ...Object.entries(LISTS).map(([name, list]) =>
      vscode.commands.registerCommand(`lexsub.${name}`, async () => {
        const editor = vscode.window.activeTextEditor;
        if (!isSupported(editor)) {
          return void vscode.window.showInformationMessage(
            `Put the cursor on a word in a file of a type that ${FILE_TYPES_SETTING} lists.`,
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
      if (CLIENT_SETTINGS.some((name) => change.affectsConfiguration(name))) {
        void server.restart();
        followEditor();
      }
    }),
  );
  followEditor();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
