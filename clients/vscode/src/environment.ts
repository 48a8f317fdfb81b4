import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";
import { reasonOf, run } from "./process";

/** `py` is Windows's launcher. The plain names go first, since they are the user's choice. */
const PYTHONS = ["python3", "python", "py", "python3.13", "python3.12", "python3.11", "python3.14"];
const VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 11))";

/** The extension's own Python environment, filled from the wheel that it carries. */
export class Environment {
  private readonly folder: string;
  /** Written last, so a broken-off install, or one from an older extension, does not count. */
  private readonly receipt: string;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.folder = path.join(context.globalStorageUri.fsPath, "environment");
    this.receipt = path.join(this.folder, `installed-${context.extension.packageJSON.version}`);
  }

  get program(): string | undefined {
    const program = this.script("lexsub");
    const isWhole = [this.receipt, program, this.script("python")].every(existsSync);
    return isWhole ? program : undefined;
  }

  /** Rejects with a sentence for the user. */
  async install(report: (step: string) => void, signal: AbortSignal): Promise<void> {
    const python = await findPython();
    const step = async (failure: string, program: string, args: string[]) => {
      const onLine = (line: string) => {
        this.log.info(line);
        const progress = /^(Collecting [\w.-]+|Installing collected packages)/.exec(line);
        if (progress) report(progress[0]);
      };
      await run(program, args, { onLine, signal }).catch((error: unknown) => {
        throw new Error(`${failure}: ${reasonOf(error)}`);
      });
    };

    await mkdir(this.folder, { recursive: true });
    try {
      await step(
        `${python} could not make an environment (on Debian and Ubuntu, install python3-venv)`,
        python,
        ["-I", "-m", "venv", "--clear", this.folder],
      );
      const pipInstall = ["-I", "-m", "pip", "install", "--no-input", await this.wheel()];
      await step("pip failed", this.script("python"), pipInstall);
      await writeFile(this.receipt, "");
    } catch (error) {
      await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
      throw error;
    }
  }

  private async wheel(): Promise<string> {
    const dist = this.context.asAbsolutePath("dist");
    const name = (await readdir(dist)).find((file) => file.endsWith(".whl"));
    if (!name) throw new Error("this copy of the extension was packed without the server's wheel");
    return path.join(dist, name);
  }

  private script(name: string): string {
    return process.platform === "win32"
      ? path.join(this.folder, "Scripts", `${name}.exe`)
      : path.join(this.folder, "bin", name);
  }
}

async function findPython(): Promise<string> {
  for (const name of PYTHONS) {
    for (const python of (await which(name, { all: true, nothrow: true })) ?? []) {
      try {
        await run(python, ["-I", "-c", VERSION_CHECK]);
        return python;
      } catch {
        // Too old, or a stub that only advertises Python.
      }
    }
  }
  throw new Error("it needs Python 3.11 or newer, and there is none on PATH");
}
