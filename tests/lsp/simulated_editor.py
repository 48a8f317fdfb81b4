"""An editor for the tests. It keeps its own text and positions, and shares no code for them."""

import os
import re
from itertools import count

from lexsub_server.bench.editor_client import Client

SYNONYM, SIMPLER = "refactor.rewrite.synonym", "refactor.rewrite.simpler"
MODERN = {
    "workspace": {"workspaceEdit": {"documentChanges": True}, "configuration": True},
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
    "window": {"workDoneProgress": True},
    "experimental": {"lexsubStatus": True},
}
_numbers = count()


def position(text, offset, encoding):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    codec, unit = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-be", 2), "utf-32": ("utf-32-be", 4)}[
        encoding
    ]
    return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // unit}


def cursor_places(text):
    """Every offset but those between a CR and its LF."""
    return [at for at in range(len(text) + 1) if not (at and text[at - 1 : at + 1] == "\r\n")]


class Editor(Client):
    def __init__(self, home, encoding="utf-16", env=None, log=None):
        self.folder = home / "workspace"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.user_list = home / "config" / "words.txt"
        self.encoding = encoding
        self.buffers = []
        env = {**os.environ, "LEXSUB_CONFIG_DIR": str(home / "config"), **(env or {})}
        super().__init__(env, log=log)

    def initialize(self, capabilities=MODERN, options=None, **params):
        params = {
            "processId": os.getpid(),
            "capabilities": capabilities | {"general": {"positionEncodings": [self.encoding]}},
            "initializationOptions": options,
            "workspaceFolders": [{"uri": self.folder.as_uri(), "name": "workspace"}],
        } | params
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})
        return self

    def configure(self, **settings):
        self.replies["workspace/configuration"] = [settings]
        self.notify("workspace/didChangeConfiguration", {"settings": {"lexsub": settings}})

    def open(self, marked, language_id="plaintext", uri=None):
        """⟦ ⟧ marks the selection, and ‸ the cursor."""
        self.buffers.append(Buffer(self, marked, language_id, uri))
        return self.buffers[-1]

    def reset(self):
        while self.buffers:
            self.buffers.pop().close()
        self.configure()
        for path in [self.user_list, *self.folder.iterdir()]:
            path.unlink(missing_ok=True)
        self.messages()
        self.received.clear()

    def messages(self):
        """All that has been shown by now: the round trip lets none be on its way."""
        self.request("completionItem/resolve", {"label": ""})
        return [message["message"] for message in self.received["window/showMessage"]]

    def wait_for_message(self, part):
        shown = self.received["window/showMessage"]
        return self.wait_for(lambda: [each for each in shown if part in each["message"]])[0]

    def wait_for_state(self, state):
        def latest():
            known = [status for status in self.received["lexsub/status"] if status["language"]]
            return known and known[-1]["state"] == state and known[-1]

        return self.wait_for(latest)


class Buffer:
    def __init__(self, editor, marked, language_id, uri):
        self.editor = editor
        self.uri = uri or (editor.folder / f"text {next(_numbers)}").as_uri()
        self.version = 1
        marked = marked.replace("‸", "⟦⟧")
        self.selection = (marked.find("⟦"), marked.find("⟧") - 1)
        self.text = marked.replace("⟦", "").replace("⟧", "")
        item = {"uri": self.uri, "languageId": language_id, "version": 1, "text": self.text}
        editor.notify("textDocument/didOpen", {"textDocument": item})

    def close(self):
        self.editor.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def range(self, start, end):
        ends = (position(self.text, offset, self.editor.encoding) for offset in (start, end))
        return dict(zip(("start", "end"), ends, strict=True))

    def span(self, range_):
        """Fails on a position that is inside a character or past a line's end."""
        starts = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", self.text))]
        offsets = []
        for wanted in (range_["start"], range_["end"]):
            rest = self.text[starts[wanted["line"]] :][: wanted["character"]]
            places = [position(rest, at, self.editor.encoding) for at in range(len(rest) + 1)]
            offsets.append(starts[wanted["line"]] + places.index(wanted | {"line": 0}))
        return tuple(offsets)

    def select(self, word):
        start = self.text.index(word)
        self.selection = (start, start + len(word))
        return self

    def edit(self, start, end, text):
        change = {"range": self.range(start, end), "text": text}
        self.text = self.text[:start] + text + self.text[end:]
        self.send_changes([change])

    def send_changes(self, changes):
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.editor.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": changes}
        )

    def with_edits(self, edits):
        text, limit = self.text, len(self.text)
        for (start, end), new in sorted(
            ((self.span(edit["range"]), edit["newText"]) for edit in edits), reverse=True
        ):
            assert end <= limit, "edits overlap"
            text, limit = text[:start] + new + text[end:], start
        return text

    def with_action(self, action):
        if "changes" in action["edit"]:
            return self.with_edits(action["edit"]["changes"][self.uri])
        (change,) = action["edit"]["documentChanges"]
        assert change["textDocument"] == {"uri": self.uri, "version": self.version}
        return self.with_edits(change["edits"])

    def start_actions(self, *only, automatic=False):
        context = {"diagnostics": [], "triggerKind": 2 if automatic else 1}
        params = {
            "textDocument": {"uri": self.uri},
            "range": self.range(*self.selection),
            "context": context | ({"only": only} if only else {}),
        }
        return self.editor.start("textDocument/codeAction", params)

    def actions(self, *only, automatic=False):
        return self.editor.response(self.start_actions(*only, automatic=automatic))["result"]

    def rewrites(self, kind=SYNONYM):
        return [self.with_action(action) for action in self.actions(kind)]

    def at_cursor(self, method):
        params = {"textDocument": {"uri": self.uri}, "position": self.range(*self.selection)["end"]}
        return self.editor.request(f"textDocument/{method}", params)

    def publications(self):
        published = self.editor.received["textDocument/publishDiagnostics"]
        return [each for each in published if each["uri"] == self.uri]

    def words(self, diagnostics):
        return [self.text[slice(*self.span(diagnostic["range"]))] for diagnostic in diagnostics]

    def wait_for_hints(self, present=(), absent=()):
        """The diagnostics of the current version, once they are on these words and not those."""

        def look():
            latest = self.publications()[-1:]
            if latest and latest[0]["version"] == self.version:
                words = set(self.words(latest[0]["diagnostics"]))
                return words >= set(present) and not words & set(absent) and latest[0]
            return None

        return self.editor.wait_for(look)["diagnostics"]
