import * as vscode from "vscode";

export const SECTION = "lexsub";
export const PATH_SETTING = `${SECTION}.path`;

/** Only what the user has set: a default sent along would pass for a choice. */
export function chosenSettings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration(SECTION);
  const names = Object.keys(vscode.workspace.getConfiguration().get<object>(SECTION, {}));
  return Object.fromEntries(
    names
      .filter((name) => {
        const values = section.inspect(name);
        return values?.globalValue !== undefined || values?.workspaceValue !== undefined;
      })
      .map((name) => [name, section.get(name)]),
  );
}

export function chosenPath(): string {
  return vscode.workspace.getConfiguration().get<string>(PATH_SETTING)?.trim() ?? "";
}
