import * as vscode from "vscode";

/** The server's `lexsub/status`, and the states that only the client can know. */
export interface Status {
  state: "missing" | "installing" | "starting" | "downloading" | "loading" | "ready" | "error";
  message: string;
  language?: string | null;
  device?: string | null;
}

/** Shown while the active editor holds a document that lexsub reads. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "status",
    vscode.StatusBarAlignment.Right,
  );

  constructor() {
    this.item.name = "lexsub";
  }

  set visible(visible: boolean) {
    if (visible) this.item.show();
    else this.item.hide();
  }

  update({ state, message, language, device }: Status): void {
    const needsHelp = state === "missing" || state === "error";
    const icon = needsHelp ? "warning" : state === "ready" ? "book" : "loading~spin";
    const details = [state === "missing" ? "not installed" : state, language, device];
    this.item.text = `$(${icon}) lexsub: ${details.filter(Boolean).join(" · ")}`;
    this.item.tooltip = `${message}\nClick to ${needsHelp ? "try again" : "see the log"}.`;
    this.item.command = needsHelp ? "lexsub.restart" : "lexsub.showLog";
  }

  dispose(): void {
    this.item.dispose();
  }
}
