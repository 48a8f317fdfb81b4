import * as vscode from "vscode";
import {
  type CodeAction,
  CodeActionRequest,
  CodeActionTriggerKind,
  type LanguageClient,
} from "vscode-languageclient/node";
import { literal } from "./literal";

export const LISTS = {
  synonyms: { kind: "refactor.rewrite.synonym", title: "Synonyms" },
  simpler: { kind: "refactor.rewrite.simpler", title: "Simpler words" },
};
type List = (typeof LISTS)[keyof typeof LISTS];

interface Choice extends vscode.QuickPickItem {
  edit: NonNullable<CodeAction["edit"]>;
}

/** Lets the writer choose a substitute for the word or selection by the resulting sentence. */
export async function pick(
  client: LanguageClient,
  { document, selection }: vscode.TextEditor,
  list: List,
): Promise<void> {
  const version = document.version;
  const picker = vscode.window.createQuickPick<Choice>();
  const range = selection.isEmpty ? document.getWordRangeAtPosition(selection.active) : selection;
  const target = range?.isSingleLine && document.getText(range).trim();
  picker.placeholder = target ? `${list.title} for “${target}”` : list.title;
  picker.busy = true;

  const request = new vscode.CancellationTokenSource();
  const chosen = new Promise<Choice | undefined>((resolve) => {
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0]));
    picker.onDidHide(() => {
      request.cancel();
      resolve(undefined);
    });
  });
  // Shown at once: the first request waits for the models, and Escape should cancel it.
  picker.show();

  try {
    const params = {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
      range: client.code2ProtocolConverter.asRange(selection),
      context: { diagnostics: [], only: [list.kind], triggerKind: CodeActionTriggerKind.Invoked },
    };
    const answer = await client.sendRequest(CodeActionRequest.type, params, request.token);
    if (request.token.isCancellationRequested) return;
    const actions = (answer ?? []) as CodeAction[];
    picker.items = actions.flatMap(({ data, edit }) =>
      edit ? [{ label: literal(data.word), description: literal(data.preview), edit }] : [],
    );
    picker.busy = false;
    const phrase: string | undefined = actions[0]?.data?.phrase;
    if (phrase) picker.placeholder = `${list.title} for “${phrase}”`;
    const standIns: string[] | undefined = actions[0]?.data?.standIns;
    if (standIns) picker.title = `Stand-ins: ${standIns.join("; ")}`;
    if (picker.items.length === 0) {
      const reason = actions[0]?.disabled?.reason ?? "Nothing fits here.";
      return void vscode.window.showInformationMessage(literal(reason));
    }

    const choice = await chosen;
    if (!choice) return;
    // Converting drops the edit's version, so it is checked here, with no wait before applying.
    const edit = await client.protocol2CodeConverter.asWorkspaceEdit(choice.edit);
    const isCurrent = !document.isClosed && document.version === version;
    if (!(isCurrent && (await vscode.workspace.applyEdit(edit)))) {
      void vscode.window.showWarningMessage(
        "The text changed while you were choosing, so nothing was replaced.",
      );
    }
  } catch (error) {
    if (!request.token.isCancellationRequested) throw error;
  } finally {
    picker.dispose();
    request.dispose();
  }
}
