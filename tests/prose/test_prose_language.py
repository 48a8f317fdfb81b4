import pytest

from lexsub_server.prose import LanguageChooser, Prose

ENGLISH = "The government must begin the works this year, whatever they may cost in the end."
SPANISH = "El gobierno debe comenzar las obras este año, cuesten lo que cuesten al final."
FRENCH = "Le gouvernement a pris une décision très difficile hier soir, après une longue réunion."


@pytest.mark.parametrize(
    ("source", "setting", "expected"),
    [
        (f"{ENGLISH}\n\n{SPANISH}\n\n{FRENCH}", "auto", ["en", "es", "fr"]),
        (f"---\nlang: pt-BR\n---\n{ENGLISH}", "auto", ["pt"]),
        (f"---\nlang: pt\n---\n{SPANISH}", "en", ["en"]),
        (f"# Final\n\n{SPANISH}\n\n{SPANISH}\n\n{ENGLISH}", "auto", ["es", "es", "es", "en"]),
        ("# Final", "auto", ["en"]),
    ],
)
def test_setting_then_declaration_then_detection_then_main_language(source, setting, expected):
    prose = Prose(source, "markdown")
    chooser = LanguageChooser(prose, setting)
    assert [chooser.language_of(paragraph) for paragraph in prose.paragraphs()] == expected
