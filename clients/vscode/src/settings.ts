import * as vscode from "vscode";

export const SECTION = "lexsub";
export const PATH_SETTING = `${SECTION}.path`;
export const FILE_TYPES_SETTING = `${SECTION}.fileTypes`;
/** The server knows nothing of these, and is started again when one changes. */
export const CLIENT_SETTINGS = [PATH_SETTING, FILE_TYPES_SETTING];

/** Not `git` and the like: the old side of a diff cannot be edited. */
const SCHEMES = ["file", "untitled"];

/** Only what the user has set: a default sent along would pass for a choice. */
export function chosenSettings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration(SECTION);
  const names = Object.keys(vscode.workspace.getConfiguration().get<object>(SECTION, {}));
  return Object.fromEntries(
    names
      .filter((name) => !CLIENT_SETTINGS.includes(`${SECTION}.${name}`))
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

export function documentSelector(): { language: string; scheme: string }[] {
  const languages = vscode.workspace.getConfiguration().get<string[]>(FILE_TYPES_SETTING);
  return [languages ?? []]
    .flat()
    .flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));
}
