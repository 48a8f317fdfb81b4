import psutil
import pytest

from lexsub_server.lsp.hints import MAX_LENGTH

AMELIORATE = "They will ameliorate the situation."
HUMONGOUS = "It was a humongous gain."


def test_a_hard_word_gets_a_hint_with_quick_fixes(editor):
    buffer = editor.open(f"# Notes 🙂\n\n`ameliorate` 🙂 is code. {AMELIORATE}\n", "markdown")
    (hint,) = buffer.wait_for_hints(["ameliorate"])
    assert (hint["severity"], hint["source"], hint["code"]) == (4, "lexsub", "hard-word")
    assert "improve" in hint["message"]
    buffer.selection = buffer.span(hint["range"])
    fixes = buffer.actions(automatic=True)
    assert fixes == buffer.actions("quickfix")
    assert all(fix["kind"] == "quickfix" and fix["diagnostics"] == [hint] for fix in fixes)
    assert (fixes[0]["title"], fixes[0]["isPreferred"]) == ("Replace with “improve”", True)
    assert buffer.with_action(fixes[0]) == buffer.text.replace("will ameliorate", "will improve")


def test_on_a_hint_its_fix_leads_the_whole_list_and_is_not_repeated(editor):
    buffer = editor.open(AMELIORATE).select("ameliorate")
    buffer.wait_for_hints(["ameliorate"])
    titles = [action["title"] for action in buffer.actions()]
    assert [title for title in titles if "improve" in title] == titles[:1]
    assert titles[0] == "Replace with “improve”"
    assert titles[-1] == "Ignore “ameliorate” everywhere"


def test_hints_follow_edits_and_none_is_ever_stale(editor):
    buffer = editor.open(f"{AMELIORATE}\n\nThe sun is hot.\n")
    buffer.wait_for_hints(["ameliorate"])
    buffer.edit(0, 0, f"{HUMONGOUS}\r\n\r\n")
    fix = buffer.select("ameliorate").actions("quickfix")[0]  # Before any new analysis.
    assert buffer.with_action(fix) == buffer.text.replace("ameliorate", "improve")
    assert buffer.words(buffer.wait_for_hints(["humongous", "ameliorate"])) == [
        "humongous",
        "ameliorate",
    ]
    buffer.edit(*buffer.selection, "improve")
    assert buffer.actions("quickfix") == []
    assert buffer.words(buffer.wait_for_hints(absent=["improve"])) == ["humongous"]


def test_paragraphs_that_have_not_changed_need_no_worker(new_editor):
    editor = new_editor().initialize()
    buffer = editor.open(f"- {AMELIORATE}\n- {HUMONGOUS}\n", "markdown")
    buffer.wait_for_hints(["ameliorate", "humongous"])
    (worker,) = psutil.Process(editor.process.pid).children()
    worker.suspend()
    try:
        buffer.edit(0, 0, f"```\nnew code\n```\n\n- {HUMONGOUS}\n")
        assert len(buffer.wait_for_hints(["ameliorate"])) == 3
    finally:
        worker.resume()


def test_hints_near_the_user_come_first_and_in_batches(editor):
    paragraphs = [
        f"They will ameliorate the situation in {number} days." for number in range(2, 3000)
    ]
    buffer = editor.open("\n\n".join([*paragraphs[:2000], HUMONGOUS, *paragraphs[2000:]]))
    assert buffer.select("humongous").actions(automatic=True) == []
    lines = [hint["range"]["start"]["line"] for hint in buffer.wait_for_hints(["humongous"])]
    assert 0 < min(lines) <= 4000 <= max(lines) < 2 * len(paragraphs)


def test_hints_go_with_their_setting_and_their_document(editor):
    buffer = editor.open(AMELIORATE)
    buffer.wait_for_hints(["ameliorate"])
    editor.configure(hints=False)
    buffer.wait_for_hints(absent=["ameliorate"])
    assert buffer.select("ameliorate").actions("quickfix") == []
    editor.configure()
    buffer.wait_for_hints(["ameliorate"])
    buffer.close()
    buffer.wait_for_hints(absent=["ameliorate"])


def test_the_reading_level_sets_how_many_hints_there_are(editor):
    editor.configure(reading_level="basic")
    buffer = editor.open(f"{AMELIORATE} We utilize three methods.")
    buffer.wait_for_hints(["ameliorate", "utilize"])
    editor.configure(reading_level="advanced")
    assert buffer.words(buffer.wait_for_hints(absent=["utilize"])) == ["ameliorate"]


def test_past_the_size_limit_hints_stop_with_one_message_and_actions_go_on(editor):
    filler = "-" * 999 + "\n"
    buffer = editor.open(
        f"They will ‸ameliorate the situation.\n\n{filler * (MAX_LENGTH // 1000 + 1)}"
    )
    editor.wait_for_message("Hints are off")
    buffer.edit(100, 100, "-")
    editor.open(AMELIORATE).wait_for_hints(["ameliorate"])
    assert buffer.actions("refactor")
    assert buffer.publications() == []
    assert len(editor.messages()) == 1


@pytest.mark.parametrize("place", ["in this workspace", "everywhere"])
def test_ignoring_a_word_lists_it_and_removes_its_hints(editor, place):
    first, second = (
        editor.open(f"{AMELIORATE} {HUMONGOUS}"),
        editor.open("Ameliorate the situation."),
    )
    first.wait_for_hints(["ameliorate", "humongous"])
    actions = {action["title"]: action for action in first.select("ameliorate").actions("quickfix")}
    editor.request("workspace/executeCommand", actions[f"Ignore “ameliorate” {place}"]["command"])
    path = editor.user_list if place == "everywhere" else editor.folder / ".lexsub-words.txt"
    assert path.read_text() == "ameliorate\n"
    first.wait_for_hints(["humongous"], absent=["ameliorate"])
    second.wait_for_hints(absent=["Ameliorate"])
    assert first.actions("quickfix") == []
    path.write_text("Humongous\n")  # By hand, with no word to the server.
    first.wait_for_hints(["ameliorate"], absent=["humongous"])


@pytest.mark.parametrize("arguments", [None, ["a"], [1, "user", ""], ["a", "/etc", ""]])
def test_a_malformed_ignore_command_is_refused(editor, arguments):
    params = {"command": "lexsub.ignoreWord", "arguments": arguments}
    response = editor.response(editor.start("workspace/executeCommand", params))
    assert response["error"]["code"] == -32602
    assert not editor.user_list.exists()
