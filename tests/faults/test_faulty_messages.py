"""Whatever an editor sends, each request gets a response and the next one is served."""

import json
import random

import pytest
from watched_editor import PRIVATE, TEXT, WANTED

PARSE_ERROR, INVALID, NO_METHOD, BAD_PARAMS = -32700, -32600, -32601, -32602
CANCELLED, MODIFIED = -32800, -32801
PING = {"jsonrpc": "2.0", "id": "ping", "method": "completionItem/resolve", "params": {"label": ""}}


def encoded(message):
    return message if isinstance(message, bytes) else json.dumps(message).encode()


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/codeAction", None, BAD_PARAMS),
        ("textDocument/codeAction", {"textDocument": {"uri": PRIVATE}}, BAD_PARAMS),
        ("textDocument/hover", {"textDocument": {}, "position": {"line": -1}}, BAD_PARAMS),
        ("textDocument/completion", [1], BAD_PARAMS),
        ("completionItem/resolve", PRIVATE, BAD_PARAMS),
        ("workspace/executeCommand", {"command": "other", "arguments": [PRIVATE]}, BAD_PARAMS),
        ("textDocument/rename", {}, BAD_PARAMS),
        ("textDocument/didSave", {"textDocument": {"uri": "untitled:1"}}, INVALID),
        ("no/suchMethod", {"text": PRIVATE}, NO_METHOD),
    ],
)
def test_malformed_parameters_get_an_error(editor, method, params, code):
    assert editor.response(editor.start(method, params))["error"]["code"] == code


@pytest.mark.parametrize(
    ("message", "id_", "code"),
    [
        (b"{" + PRIVATE.encode(), None, PARSE_ERROR),
        (b'"\xff"', None, PARSE_ERROR),
        (b"", None, PARSE_ERROR),
        (b"[" * 100_000, None, PARSE_ERROR),
        ([PING], None, INVALID),
        ({}, None, INVALID),
        (PING | {"id": [1]}, None, INVALID),
        (PING | {"id": None}, None, INVALID),
        (PING | {"method": 5}, "ping", INVALID),
        (PING | {"jsonrpc": "1.0"}, "ping", INVALID),
        ({"id": "ping", "method": "shutdown"}, "ping", INVALID),
        ({"jsonrpc": "2.0", "id": "ping"}, "ping", INVALID),
        ({"jsonrpc": "2.0", "id": "ping", "method": "no/params"}, "ping", NO_METHOD),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_message_gets_an_error(editor, message, id_, code):
    editor.write(encoded(message))
    assert editor.response(id_)["error"]["code"] == code


def test_malformed_notifications_and_stray_responses_change_nothing(editor):
    buffer = editor.open(TEXT)
    for method in ("textDocument/didOpen", "textDocument/didClose", "$/cancelRequest", "$/other"):
        for params in (None, PRIVATE, {"textDocument": 5}, {"id": {}}):
            editor.notify(method, params)
    for response in ({"id": "x", "result": PRIVATE}, {"id": [], "error": 1}, {"error": {}}):
        editor.write(encoded({"jsonrpc": "2.0", **response}))
    assert WANTED in buffer.rewrites()
    assert editor.messages() == []


@pytest.mark.parametrize(
    "header",
    [
        b"content-length:%d\r\n\r\n",
        b"Content-Length: %d\n\n",
        b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\nContent-Length: %d\r\n\r\n",
        b"Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf8\r\n\r\n",
        b"\r\n\xef\xbb\xbfContent-Length: %d\r\n\r\n",
        b"x" * 1_000_000 + b"Content-Length: %d\r\n\r\n",
        b"Content-Length: -1\r\n\r\n{}Content-Length: %d\r\n\r\n",
        b"Content-Length: 99999999999\r\n\r\n{}Content-Length: %d\r\n\r\n",
    ],
    ids=lambda header: repr(header[:40]),
)
def test_a_message_is_found_behind_an_odd_or_broken_header(editor, header):
    body = encoded(PING | {"params": {"label": "", "data": {"jsonrpc": "nested"}}})
    editor.write_raw(header % len(body) + body)
    assert editor.response("ping")["result"]["data"] == {"jsonrpc": "nested"}


@pytest.mark.parametrize("excess", [-9, 9])
def test_a_wrong_length_does_not_cost_all_later_messages(editor, excess):
    buffer, body = editor.open(TEXT), encoded(PING)
    editor.write_raw(b"Content-Length: %d\r\n\r\n%s" % (len(body) + excess, body))
    editor.notify("$/setTrace", {"value": "off"})  # Its header may be taken for the missing bytes.
    assert editor.response(None)["error"]["code"] == PARSE_ERROR
    assert WANTED in buffer.rewrites()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda body: body.replace(b'"So. "', b"null"),
        lambda body: body.replace(b'"line": 0', b'"line": -1'),
        lambda body: body.replace(b'"version": 2', b'"version": []'),
        lambda body: body.replace(b'"jsonrpc": "2.0", ', b""),
        lambda body: body.replace(b"So", b"\xff"),
        lambda body: body[:-5],
    ],
)
def test_no_edit_is_made_from_a_copy_that_has_missed_a_change(editor, spoil):
    buffer = editor.open(TEXT)
    params = {
        "textDocument": {"uri": buffer.uri, "version": 2},
        "contentChanges": [{"range": buffer.range(0, 0), "text": "So. "}],
    }
    change = {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": params}
    editor.write(spoil(encoded(change)))
    assert buffer.actions() == []
    (message,) = editor.messages()
    assert "Close and reopen" in message


@pytest.mark.parametrize("odd", ["\ud83d", "\0", "\x1b[2J", "\uffff"], ids=ascii)
def test_half_an_emoji_or_a_control_character_stops_nothing(editor, odd):
    text = f"They will ameliorate {odd} the situation in {PRIVATE}."
    editor.open_text("odd", text)
    assert "improve" in [
        each.get("data", {}).get("word") for each in editor.code_actions("odd", 0, 12)
    ]
    published = editor.received["textDocument/publishDiagnostics"]
    assert editor.wait_for(lambda: [each for each in published if each["diagnostics"]])
    editor.close_text("odd")


def test_a_storm_of_edits_and_cancellations(editor):
    rng = random.Random(0)
    buffer = editor.open(f"{TEXT}\n\n")
    head, requests = len(buffer.text), []
    for _ in range(1000):
        start = rng.randint(head, len(buffer.text))
        end = min(start + rng.choice([0, 0, 5]), len(buffer.text))
        buffer.edit(start, end, rng.choice(["ameliorate ", "\n", "🙂", f"{PRIVATE} ", ""]))
        requests.append(buffer.start_actions())
        editor.notify("$/cancelRequest", {"id": rng.choice(requests[-3:])})
    responses = [editor.response(request) for request in requests]
    assert {each["error"]["code"] for each in responses if "error" in each} <= {CANCELLED, MODIFIED}
    buffer.edit(len(buffer.text), len(buffer.text), "\n\n🙂 It was a humongous gain.")
    assert buffer.text.replace("humongous", "huge") in buffer.select("humongous").rewrites()
    assert "humongous" in buffer.words(buffer.wait_for_hints(["humongous"]))
    assert editor.messages() == []
