import pytest
from simulated_editor import SIMPLER, SYNONYM

FRENCH = "Le gouvernement a pris une ⟦décision⟧ très difficile hier soir, après une longue réunion."


@pytest.mark.parametrize(
    ("marked", "language_id", "wanted"),
    [
        ("It was an ‸enormous gain.", "plaintext", "It was a huge gain."),
        ("It was an enor‸mous gain.", "plaintext", "It was a huge gain."),
        ("It was an enormous‸ gain.", "plaintext", "It was a huge gain."),
        ("It was an⟦ enormous ⟧gain.", "plaintext", "It was a huge gain."),
        ("It was an en⟦orm⟧ous gain.", "plaintext", "It was a huge gain."),
        ("The gain was ⟦enormous.\n⟧", "plaintext", "The gain was huge.\n"),
        ("\ufeffIt was an\r\n‸enormous gain.", "plaintext", "\ufeffIt was a\r\nhuge gain."),
        ("> It was an\n> *‸enormous* gain.", "markdown", "> It was a\n> *huge* gain."),
        ("It was an ⟦**enormous**⟧ gain.", "markdown", "It was a **huge** gain."),
        ("It was an \\emph{‸enormous} gain.", "latex", "It was a \\emph{huge} gain."),
        ("> It was a more\n> ‸difficult task.", "markdown", "> It was a\n> harder task."),
        ("x = 1  # It was an ‸enormous gain.", "python", "x = 1  # It was a huge gain."),
    ],
)
def test_an_action_changes_the_word_and_its_article_alone(editor, marked, language_id, wanted):
    assert wanted in editor.open(marked, language_id).rewrites()


@pytest.mark.parametrize(
    ("marked", "language_id"),
    [
        ("‸", "plaintext"),
        ("A big gain. ‸ Another one.", "plaintext"),
        ("A big gain⟦. ⟧", "plaintext"),
        ("⟦" + "A big gain. " * 200 + "⟧", "plaintext"),
        ("A ⟦big\n\nlarge⟧ gain.", "plaintext"),
        ("Call `la‸rge()` now.", "markdown"),
        ("la‸rge = 1  # a large buffer", "python"),
        ("It was a ‸big gain.", "no-such-language"),
    ],
    ids=lambda value: value[:30],
)
def test_nothing_is_offered_off_a_word_of_prose(editor, marked, language_id):
    assert editor.open(marked, language_id).actions() == []
    assert editor.messages() == []


def test_synonyms_come_before_simpler_words_and_no_word_repeats(editor):
    editor.configure(hints=False)
    buffer = editor.open("It was an ‸enormous gain.")
    actions = buffer.actions()
    kinds = [action["kind"] for action in actions]
    assert kinds == [SYNONYM] * kinds.count(SYNONYM) + [SIMPLER] * kinds.count(SIMPLER)
    assert 1 <= kinds.count(SYNONYM) <= 5
    words = [action["data"]["word"] for action in actions]
    assert len(set(words)) == len(words)
    assert actions[0] == buffer.actions(SYNONYM)[0]
    simpler = [action for action in buffer.actions(SIMPLER) if action["data"]["word"] != words[0]]
    assert actions[kinds.index(SIMPLER)] == simpler[0]
    huge = next(action for action in actions if action["title"] == "Synonym: huge")
    assert huge["data"]["preview"] == "It was a huge gain."


def test_the_preview_of_a_long_paragraph_is_whole_words_on_one_line(editor):
    padding = "We counted all the money that came in.\n" * 4
    actions = editor.open(f"{padding}It was an ‸enormous gain. {padding}").actions(SYNONYM)
    preview = next(action["data"]["preview"] for action in actions if "huge" in action["title"])
    assert preview[0] == preview[-1] == "…"
    assert " It was a huge gain. " in preview
    assert set(preview.strip("…").split()) <= {*padding.split(), "It", "was", "a", "huge", "gain."}


@pytest.mark.parametrize(
    ("only", "kinds"),
    [
        (["refactor"], {SYNONYM, SIMPLER}),
        (["refactor.rewrite"], {SYNONYM, SIMPLER}),
        ([SIMPLER], {SIMPLER}),
        (["refactor.rewrite.syn"], set()),
        (["source.organizeImports", "source.fixAll"], set()),
    ],
)
def test_only_the_kinds_asked_for_are_offered(editor, only, kinds):
    actions = editor.open("We ‸utilize three methods.").actions(*only)
    assert {action["kind"] for action in actions} == kinds


def test_an_automatic_request_lights_no_bulb_on_an_ordinary_word(editor):
    buffer = editor.open("We saw a ‸big dog.")
    assert buffer.actions()
    assert buffer.actions(automatic=True) == []


def test_a_cancelled_or_outdated_request_gets_no_edit(new_editor):
    editor = new_editor().initialize()  # Its requests wait, since it has yet to load the models.
    buffer = editor.open("It was an ‸enormous gain.")
    cancelled, outdated = buffer.start_actions(), buffer.start_actions()
    editor.notify("$/cancelRequest", {"id": cancelled})
    assert editor.response(cancelled)["error"]["code"] == -32800
    buffer.edit(0, 0, "Well. ")
    assert editor.response(outdated)["error"]["code"] == -32801
    assert "Well. It was a huge gain." in buffer.select("enormous").rewrites()


def test_a_client_with_no_capabilities_gets_plain_edits_and_no_custom_messages(new_editor):
    editor = new_editor().initialize(capabilities={})
    buffer = editor.open("It was an ‸enormous gain.")
    assert all([*action["edit"]] == ["changes"] for action in buffer.actions(SYNONYM))
    assert "It was a huge gain." in buffer.rewrites()
    assert "**" not in buffer.at_cursor("hover")["contents"]["value"]
    assert set(editor.received) <= {"textDocument/publishDiagnostics"}


def test_a_picker_is_told_why_there_is_nothing(new_editor):
    editor = new_editor().initialize({"textDocument": {"codeAction": {"disabledSupport": True}}})
    for marked, reason in [("A gain. ‸", "cursor on a word"), (FRENCH, "French")]:
        (action,) = editor.open(marked).actions(SYNONYM)
        assert reason in action["disabled"]["reason"]
        assert "edit" not in action
    assert editor.open("A gain. ‸").actions() == []
    assert editor.messages() == []
