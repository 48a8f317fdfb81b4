import * as vscode from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import { createClient } from "./client";
import type { Environment } from "./environment";
import { literal } from "./literal";
import { reasonOf } from "./process";
import { findProgram } from "./program";
import { PATH_SETTING } from "./settings";
import type { Status, StatusItem } from "./status";

/** Starts and stops the language server, and says what to do when it cannot start. */
export class Server {
  private client: LanguageClient | undefined;
  private wasStarted = false;
  /** Starts and installs run one after another. */
  private work: Promise<void> = Promise.resolve();

  constructor(
    private readonly environment: Environment,
    private readonly status: StatusItem,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The running client, after one more try at starting it if there is none. */
  async connected(): Promise<LanguageClient | undefined> {
    await this.work;
    if (!this.client?.isRunning()) await this.restart();
    return this.client?.isRunning() ? this.client : undefined;
  }

  startOnce(): void {
    if (!this.wasStarted) void this.restart();
  }

  restart(): Promise<void> {
    this.wasStarted = true;
    return this.enqueue(() => this.start());
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => this.log.warn(reasonOf(error)));
  }

  private enqueue(job: () => Promise<void>): Promise<void> {
    this.work = this.work.then(job).catch((error: unknown) => void this.showFailure(error));
    return this.work;
  }

  private async start(): Promise<void> {
    await this.stop();
    this.status.update({ state: "starting", message: "Starting the server." });
    const program = await findProgram(this.environment);
    if (!program) return void this.offerInstall();

    this.log.info(`Starting ${program}`);
    const client = createClient(program, this.log);
    this.client = client;
    client.onNotification("lexsub/status", (status: Status) => this.status.update(status));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        this.status.update({ state: "ready", message: "Models load on first use." });
      } else if (newState === State.Stopped && this.client === client) {
        this.status.update({ state: "error", message: "The server has stopped." });
      }
    });
    await client.start();
  }

  private async offerInstall(): Promise<void> {
    const message =
      "The lexsub program was not found. Install it in an environment of the extension's own? " +
      "This needs Python 3.11 or newer, and downloads its libraries from PyPI.";
    this.status.update({ state: "missing", message: "The lexsub program was not found." });
    const choice = await vscode.window.showWarningMessage(message, "Install", "Set Its Path");
    if (choice === "Set Its Path") await openPathSetting();
    if (choice !== "Install") return;
    await this.enqueue(async () => {
      // Another window may have done it while the offer was open.
      if (!this.environment.program) await this.install();
      await this.start();
    });
  }

  private async install(): Promise<void> {
    this.status.update({ state: "installing", message: "Installing the server." });
    await vscode.window.withProgress(
      {
        location: vscode.ProgressLocation.Notification,
        title: "Installing lexsub",
        cancellable: true,
      },
      async (progress, token) => {
        const abort = new AbortController();
        token.onCancellationRequested(() => abort.abort());
        try {
          await this.environment.install((message) => progress.report({ message }), abort.signal);
        } catch (error) {
          if (!token.isCancellationRequested) {
            throw new Error(`lexsub was not installed: ${reasonOf(error)}`);
          }
        }
      },
    );
  }

  private async showFailure(error: unknown): Promise<void> {
    const message = reasonOf(error);
    this.log.error(message);
    this.status.update({ state: "error", message });
    const choice = await vscode.window.showErrorMessage(
      literal(message),
      "Show the Log",
      "Set Its Path",
    );
    if (choice === "Show the Log") this.log.show();
    if (choice === "Set Its Path") await openPathSetting();
  }
}

function openPathSetting(): Thenable<unknown> {
  return vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
}
