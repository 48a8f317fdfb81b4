import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { chosenSettings, documentSelector, SECTION } from "./settings";

export function createClient(program: string, log: vscode.LogOutputChannel): LanguageClient {
  const client = new LanguageClient(
    "lexsub",
    "lexsub",
    { command: program, args: ["serve"], options: { cwd: path.dirname(program) } },
    {
      documentSelector: documentSelector(),
      outputChannel: log,
      middleware: {
        workspace: {
          // An empty notice makes the server ask, where a full one would carry the defaults.
          didChangeConfiguration: (_sections, notify) => notify(undefined),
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
