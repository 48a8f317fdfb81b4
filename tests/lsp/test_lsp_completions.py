import pytest
from lsprotocol import types
from simulated_editor import MODERN

from lexsub_engine.types import Edit, Suggestion
from lexsub_server.lsp.completions import completion_item
from lexsub_server.lsp.documents import Document
from lexsub_server.prose.offers import Offer


def completed(buffer):
    """The text after accepting each item, in the order of the menu."""
    items = (buffer.at_cursor("completion") or {"items": []})["items"]
    assert [item["sortText"] for item in items] == sorted({item["sortText"] for item in items})
    assert len({item["label"] for item in items}) == len(items)
    for item in items:
        start, end = buffer.span(item["textEdit"]["range"])
        assert (item["filterText"], end) == (buffer.text[start:end], buffer.selection[1])
    edits = ([item["textEdit"], *item.get("additionalTextEdits", ())] for item in items)
    return [buffer.with_edits(each) for each in edits]


@pytest.mark.parametrize(
    ("marked", "language_id", "marker", "wanted"),
    [
        ("It was an enormous;;‸ gain.", "plaintext", ";;", "It was a huge gain."),
        ("🙂 The gain was enormous;;‸", "plaintext", ";;", "🙂 The gain was huge"),
        ("It was an\n**enormous;;‸** gain.", "markdown", ";;", "It was a\n**huge** gain."),
        ("The author’s;;‸ view is new.", "plaintext", ";;", "The writer’s view is new."),
        ("It was an enormous%%‸ gain.", "latex", "%%", "It was a huge gain."),
        ("// It was an enormous@‸ gain.", "c", "@", "// It was a huge gain."),
    ],
)
def test_an_item_replaces_the_word_and_the_marker(editor, marked, language_id, marker, wanted):
    editor.configure(completion_marker=marker)
    buffer = editor.open(marked, language_id)
    assert wanted in completed(buffer)
    assert wanted in completed(buffer), "the server's copy has changed"


@pytest.mark.parametrize(
    ("marked", "language_id"),
    [
        ("I am so happy‸", "plaintext"),
        ("I am so happy;‸", "plaintext"),
        ("I am so happy ;;‸", "plaintext"),
        ("I am so hap;;‸py", "plaintext"),
        (";;‸happy days", "plaintext"),
        ("Type `happy;;‸` here.", "markdown"),
        ("for (large;;‸) {}", "c"),
    ],
)
def test_ordinary_typing_gets_no_completions(editor, marked, language_id):
    assert editor.open(marked, language_id).at_cursor("completion") is None


@pytest.mark.parametrize(
    ("gap", "others"), [("\n", [("0:0-0:2", "el"), ("1:0-1:6", "blanco")]), (" ", None)]
)
def test_a_later_agreement_fix_is_offered_only_on_another_line(gap, others):
    text = types.TextDocumentItem("untitled:1", "plaintext", 0, f"la casa;;{gap}blanca")
    edits = (Edit(0, 2, "el"), Edit(3, 7, "hogar"), Edit(8, 14, "blanco"))
    offer = Offer(Suggestion("hogar", "hogar", 1, 0, edits), edits, "el hogar blanco")
    item = completion_item(Document(text, "utf-16"), 3, (7, 9), offer)
    found = item and [(repr(edit.range), edit.new_text) for edit in item.additional_text_edits]
    assert found == others


def test_the_marker_can_be_made_needless(editor):
    editor.configure(always_complete=True)
    assert "It was a huge gain." in completed(editor.open("It was an enormous‸ gain."))
    assert completed(editor.open("It was an enor‸mous gain.")) == []


def test_resolving_adds_the_definition_and_changes_nothing_else(editor, engine):
    items = editor.open("It was an enormous;;‸ gain.").at_cursor("completion")["items"]
    item = next(item for item in items if item["label"] == "huge")
    resolved = editor.request("completionItem/resolve", item)
    gloss = engine.define("huge", "ADJ", "en", ["enormous"])  # None without WordNet.
    assert resolved.pop("documentation", {}).get("value") == gloss
    assert resolved == item


@pytest.mark.parametrize("data", [None, 3, ["huge"], ["huge", "NOPE", "xx", "big"]])
def test_an_item_that_is_not_ours_resolves_to_itself(editor, data):
    assert "documentation" not in editor.request(
        "completionItem/resolve", {"label": "huge", "data": data}
    )


def test_the_markers_last_character_is_the_trigger(new_editor):
    dynamic = {"textDocument": {"completion": {"dynamicRegistration": True}}}
    editor = new_editor().initialize(MODERN | dynamic, {"completionMarker": "?!"})
    assert editor.capabilities["completionProvider"]["triggerCharacters"] == ["!"]
    editor.messages()
    editor.configure(completion_marker="@@")
    (request,) = editor.wait_for(lambda: editor.received["client/registerCapability"])
    assert request["registrations"][0]["registerOptions"]["triggerCharacters"] == ["@"]
