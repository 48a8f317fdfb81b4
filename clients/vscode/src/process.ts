import { spawn } from "node:child_process";
import * as path from "node:path";
import { createInterface } from "node:readline";

interface RunOptions {
  onLine?: (line: string) => void;
  signal?: AbortSignal;
}

/** Runs a program to its end. If it fails, the error holds the line that best says why. */
export function run(program: string, args: string[], options: RunOptions = {}): Promise<void> {
  return new Promise((resolve, reject) => {
    // Python imports from its working directory, so that is never the workspace.
    const child = spawn(program, args, {
      cwd: path.dirname(program),
      stdio: ["ignore", "pipe", "pipe"],
      signal: options.signal,
    });
    const lines: string[] = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        lines.push(line.trim());
        options.onLine?.(line);
      });
    }
    child.on("error", reject);
    child.on("close", (code, signal) => {
      if (code === 0) {
        resolve();
      } else {
        const cause = lines.find((line) => /^error:/i.test(line)) ?? lines.filter(Boolean).at(-1);
        reject(new Error(cause ?? `it ended with ${signal ?? `exit code ${code}`}`));
      }
    });
  });
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
