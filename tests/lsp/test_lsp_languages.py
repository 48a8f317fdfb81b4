"""Which language a request is answered in."""

from lexsub_engine import Engine

ENGLISH = "The people of the town said that it was an enormous gain for all of them."
FRENCH = "Le gouvernement a pris une décision très difficile hier soir, après une longue réunion."
SPANISH = "El gobierno debe comenzar las obras este año, porque los vecinos lo han pedido."


def test_a_language_that_we_lack_is_explained_when_asked_and_only_then(editor):
    buffer = editor.open(f"{ENGLISH}\n\n{FRENCH}\n").select("décision")
    assert buffer.at_cursor("hover") is None
    assert buffer.actions(automatic=True) == []
    assert editor.messages() == []
    assert buffer.actions() == []
    (message,) = editor.messages()
    assert "French" in message
    assert buffer.select("enormous").rewrites()


def test_the_setting_goes_before_the_document_and_that_before_detection(editor):
    buffer = editor.open(f"---\nlang: de\n---\n{ENGLISH}\n", "markdown").select("enormous")
    assert buffer.actions() == []
    editor.wait_for_message("German")
    editor.configure(language="en")
    assert buffer.rewrites()


def test_a_short_heading_goes_with_its_document(editor):
    assert editor.open(f"# ‸Important\n\n{FRENCH}\n", "markdown").actions() == []
    editor.wait_for_message("French")


def test_each_paragraph_is_answered_in_its_language(editor):
    with Engine() as engine:
        engine.setup("es")
    buffer = editor.open(f"{ENGLISH}\n\n{SPANISH}\n")
    assert buffer.text.replace("comenzar", "iniciar") in buffer.select("comenzar").rewrites()
    assert "es" in [status["language"] for status in editor.received["lexsub/status"]]
    assert buffer.text.replace("an enormous", "a huge") in buffer.select("enormous").rewrites()
