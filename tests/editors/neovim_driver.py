"""A real headless Neovim with the plugin, driven by its keys."""

import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pynvim
import pytest

PLUGIN = Path(__file__).parents[2] / "clients" / "nvim"
PATIENCE = 60

# The built-in picker and messages would wait for a key, and block the connection meanwhile.
INIT = """
vim.opt.runtimepath:append(...)
vim.cmd.runtime("plugin/lexsub.lua")
vim.lsp.enable("lexsub")
vim.notify = function(message) table.insert(_G.messages, message) end
vim.ui.select = function(items, options, on_choice)
  _G.picker = {
    prompt = options.prompt,
    lines = vim.tbl_map(options.format_item, items),
    choose = function(index) on_choice(items[index], index) end,
  }
end
"""


class Neovim:
    def __init__(self, program, env, workspace):
        self.workspace = workspace
        self.numbers = count()
        command = [program, "--clean", "--headless", "--embed", "-n"]
        with pytest.MonkeyPatch.context() as patch:  # pynvim takes no environment.
            for name, value in env.items():
                patch.setenv(name, value)
            self.api = pynvim.attach("child", argv=command)
        self.lua = self.api.exec_lua
        self.lua(INIT, str(PLUGIN))

    def quit(self):
        self.keys("<Esc>")
        with suppress(EOFError):
            self.api.quit("qa!")
        self.api.close()

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.lua(f"return {expression}")):
            assert time.monotonic() < deadline, (expression, self.text, self.lua("return messages"))
            time.sleep(0.02)
        return value

    def open(self, marked_text, suffix=".txt", attached=True):
        """Edits a new file, with the cursor where the text has a `|`."""
        before, _, after = marked_text.partition("|")
        path = self.workspace / f"{next(self.numbers)}{suffix}"
        path.write_text(f"{before}{after}\n", encoding="utf-8")
        self.keys("<Esc>")
        self.lua("picker, messages = nil, {}")
        self.api.command(f"silent edit! {self.api.funcs.fnameescape(str(path))}")
        lines = before.split("\n")
        self.api.current.window.cursor = (len(lines), len(lines[-1].encode()))
        if attached:
            self.wait_for("#vim.lsp.get_clients({ bufnr = 0 }) > 0")

    def keys(self, keys):
        self.api.input(keys)

    @property
    def text(self):
        return "\n".join(self.api.current.buffer)

    def picker(self):
        return self.wait_for("picker and picker.lines")

    def choose(self, label=""):
        """Accepts the picker's first line that holds the label."""
        index = next(i for i, line in enumerate(self.picker()) if label in line)
        self.lua("local open = picker; picker = nil; open.choose(...)", index + 1)

    def message(self):
        return self.wait_for("messages[1]")

    def menu(self):
        self.wait_for("vim.fn.pumvisible() == 1")
        return [item["word"] for item in self.api.funcs.complete_info()["items"]]

    def health(self):
        self.api.command("silent checkhealth lexsub")
        report = self.text
        self.api.command("bwipeout!")
        return report
