import { homedir } from "node:os";
import * as path from "node:path";
import which from "which";
import type { Environment } from "./environment";
import { reasonOf, run } from "./process";
import { chosenPath, PATH_SETTING } from "./settings";

/**
 * Looks at the setting, else PATH, else the extension's environment. Gives undefined where lexsub
 * is not installed, and rejects with a sentence for the user where it is but cannot be used.
 */
export async function findProgram(environment: Environment): Promise<string | undefined> {
  const setting = chosenPath();
  const found = await which(setting.replace(/^~(?=[/\\])/, homedir) || "lexsub", { nothrow: true });
  if (setting && !found) {
    throw new Error(`The setting ${PATH_SETTING} is “${setting}”, which is not a program.`);
  }
  const program = found ? path.resolve(found) : environment.program;
  if (program) {
    await run(program, ["--version"]).catch((error: unknown) => {
      throw new Error(`${program} does not run: ${reasonOf(error)}`);
    });
  }
  return program;
}
