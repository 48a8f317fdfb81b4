import * as path from "node:path";
import * as vscode from "vscode";
import { type DocumentSelector, LanguageClient } from "vscode-languageclient/node";
import { chosenSettings, SECTION } from "./settings";

export function createClient(
  program: string,
  documentSelector: DocumentSelector,
  log: vscode.LogOutputChannel,
): LanguageClient {
  const client = new LanguageClient(
    "lexsub",
    "lexsub",
    { command: program, args: ["serve"], options: { cwd: path.dirname(program) } },
    {
      documentSelector,
      outputChannel: log,
      middleware: {
        workspace: {
          configuration: (params) =>
            params.items.map((item) => (item.section === SECTION ? chosenSettings() : null)),
        },
      },
    },
  );
  client.registerFeature({
    fillClientCapabilities: (capabilities) => {
      capabilities.experimental = { lexsubStatus: true };
    },
    initialize: () => {},
    getState: () => ({ kind: "static" }),
    clear: () => {},
  });
  return client;
}
