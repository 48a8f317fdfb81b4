"""Real VS Code with the packed extension: code-server on loopback, in headless Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE = 60
USER_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "chat.disableAIFeatures": True,
    "editor.fontSize": 16,
    "editor.minimap.enabled": False,
    "editor.wordWrap": "on",
    "breadcrumbs.enabled": False,
    "files.autoSave": "off",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
SERVER_FLAGS = """--bind-addr 127.0.0.1:0 --auth none --disable-workspace-trust --disable-telemetry
--disable-update-check --disable-proxy"""
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")


class VSCode:
    """`bin` is its whole PATH, so a test decides whether it finds lexsub or Python."""

    def __init__(self, page, folder):
        self.page = page
        self.workspace = folder / "workspace"
        self.bin = folder / "bin"
        self.machine_settings = folder / "data" / "Machine" / "settings.json"
        self.status = page.locator(".statusbar-item", has_text="lexsub:")
        self.hints = page.locator(".squiggly-hint")
        self.choices = page.locator(".quick-input-widget .monaco-list-row:visible")
        self.actions = page.locator(".action-widget .monaco-list-row.action")
        self.completions = page.locator(".suggest-widget.visible .monaco-list-row")
        self.press = page.keyboard.press

    def configure(self, **settings):
        write_json(self.machine_settings, {f"lexsub.{k}": v for k, v in settings.items()})

    def command(self, title):
        self.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{title}")
        self.choices.filter(has_text=title).first.click()

    def open(self, name):
        self.page.locator(".explorer-item", has_text=name).dblclick()
        expect(self.page.locator(".tab.active")).to_contain_text(name)
        self.page.locator(".editor-instance .view-lines").click()

    def write(self, marked_text):
        """Replaces the document's text, and puts the cursor where it has a `|`."""
        before, _, after = marked_text.partition("|")
        self.press("Escape")
        self.page.locator(".editor-instance .view-lines").click()
        self.press("Control+A")
        self.page.keyboard.insert_text(before + after)
        for _ in after:
            self.press("ArrowLeft")
        self.press("Escape")

    def type(self, text):
        self.page.keyboard.type(text, delay=40)

    def expect_text(self, text):
        expect(self.page.locator(".editor-instance .view-line")).to_have_text(text.split("\n"))

    def clear_notifications(self):
        # VS Code hides a toast that comes within 800 ms of three others.
        self.page.wait_for_timeout(1500)
        self.command("Clear All Notifications")
        expect(self.page.locator(".notification-toast")).to_have_count(0)

    def notification(self, text):
        return self.page.locator(".notification-toast", has_text=text)


@contextmanager
def code_server(program, vsix, env, folder):
    """Gives the address of a code-server whose whole state is in `folder`."""
    # code-server needs the Node that was installed with it.
    search_path = f"{Path(program).parent}{os.pathsep}{env['PATH']}"
    (folder / "bin").mkdir()
    for tool in ("node", "dirname", "readlink", "uname"):
        (folder / "bin" / tool).symlink_to(shutil.which(tool, path=search_path))
    # VSCODE_CLI keeps it from taking a login shell's PATH.
    env = env | {"PATH": str(folder / "bin"), "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    write_json(folder / "data" / "User" / "settings.json", USER_SETTINGS)
    write_json(folder / "data" / "Machine" / "settings.json", {})

    command = [program, "--user-data-dir", folder / "data", "--extensions-dir", folder / "added"]
    subprocess.run([*command, "--install-extension", vsix], env=env, check=True, timeout=PATIENCE)
    log = folder / "code-server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, *SERVER_FLAGS.split()],
            env=env,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (address := re.search(r"http://127\.0\.0\.1:\d+", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield address[0]
    finally:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@contextmanager
def open_vscode(program, chromium, vsix, env, folder):
    (folder / "workspace").mkdir()
    (folder / "workspace" / "draft.txt").touch()
    (folder / "workspace" / "report.md").touch()
    expect.set_options(timeout=PATIENCE * 1000)
    with code_server(program, vsix, env, folder) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[LOOPBACK_ONLY])
        page = browser.new_page(viewport={"width": 1000, "height": 600})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}/?folder={folder / 'workspace'}")
        vscode = VSCode(page, folder)
        vscode.open("draft.txt")
        yield vscode
        browser.close()
