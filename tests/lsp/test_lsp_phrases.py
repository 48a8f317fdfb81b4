"""A word grows to the phrase around it, and a preposition may change with it."""
# ruff: noqa: E501 (one case a line)

import pytest
from simulated_editor import SYNONYM
from test_lsp_completions import completed


@pytest.mark.parametrize(
    ("language_id", "marked", "wanted"),
    [
        ("plaintext", "We will ‸carry out the tests.", "We will perform the tests."),
        ("plaintext", "We will carry o‸ut the tests.", "We will perform the tests."),
        ("plaintext", "We will ⟦carry⟧ out the tests.", "We will perform the tests."),
        ("plaintext", "We will ⟦carry out⟧ the tests.", "We will perform the tests."),
        ("plaintext", "We left in ‸order to catch the bus.", "We left to catch the bus."),
        ("plaintext", "They will ‸discuss the plan.", "They will talk about the plan."),
        ("markdown", "> We will ‸carry\r\n> out the tests.", "> We will perform\r\n> the tests."),
        ("markdown", "We will [‸carry out](u) the tests.", "We will [perform](u) the tests."),
        ("markdown", "The panel **‸consists** of six judges.", "The panel **comprises** six judges."),
        ("markdown", "- The panel ‸consists\n  of six judges.", "- The panel comprises\n  six judges."),
        ("markdown", "We will ‸carry [out the tests](u).", "We will perform [the tests](u)."),
        ("latex", "We will ‸carry % why\nout the tests.", "We will perform % why\nthe tests."),
        ("latex", "We will ‸carry\\footnote{Soon.} out the tests.", "We will perform\\footnote{Soon.} the tests."),
        ("latex", "We will \\emph{‸carry~out} the tests.", "We will \\emph{perform} the tests."),
        ("rst", "- We left in ‸order\n  to catch the bus.", "- We left to\n  catch the bus."),
        ("gitcommit", "Test\n\nWe will carry\n‸out the tests.", "Test\n\nWe will perform\nthe tests."),
        ("python", "x = 1  # We will ‸carry\n       # out the tests.", "x = 1  # We will perform\n       # the tests."),
        ("c", "/* The panel ‸consists of\n * six judges. */", "/* The panel comprises\n * six judges. */"),
    ],
)  # fmt: skip
def test_an_action_replaces_the_phrase_and_keeps_what_is_around_it(
    editor, language_id, marked, wanted
):
    editor.configure(max_suggestions=10)
    assert wanted in editor.open(marked, language_id).rewrites()


@pytest.mark.parametrize(
    ("language_id", "marked"),
    [
        ("markdown", "We will ‸carry [out](u) the tests."),
        ("markdown", "We will ⟦**carry** out⟧ the tests."),
        ("markdown", "We left in **‸order** to catch the bus."),
        ("latex", "We will ‸carry \\emph{out} the tests."),
        ("rst", "We will carry *‸out* the tests."),
    ],
)
def test_a_phrase_that_would_take_markup_along_is_left_alone(editor, language_id, marked):
    assert editor.open(marked, language_id).rewrites() == []


def test_a_selection_of_several_words_is_the_target(editor):
    assert editor.open("We will ⟦carry out the⟧ tests.").rewrites() == []


def test_the_title_and_the_hover_show_the_whole_phrase(editor):
    buffer = editor.open("We will ‸carry\nout the tests.")
    titles = [action["title"] for action in buffer.actions(SYNONYM)]
    assert "Synonym: perform, for “carry out”" in titles
    hover = buffer.at_cursor("hover")
    assert buffer.words([hover]) == ["carry\nout"]
    assert hover["contents"]["value"].startswith("**carry out** (verb)")
    linking = editor.open("We left in ‸order to catch the bus.")
    assert linking.words([linking.at_cursor("hover")]) == ["in order to"]


def test_a_substitute_is_named_with_the_words_of_the_phrase_that_it_keeps(editor):
    buffer = editor.open("How long it takes ‸depends on the number of records.")
    assert "How long it takes hinges on the number of records." in buffer.rewrites()
    titles = [action["title"] for action in buffer.actions(SYNONYM)]
    assert "Synonym: hinges on, for “depends on”" in titles
    assert "hinges on" in buffer.at_cursor("hover")["contents"]["value"]


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("We will carry out;;‸ the tests.", "We will perform the tests."),
        ("We left in order to;;‸ catch the bus.", "We left to catch the bus."),
        ("The panel consists of;;‸ six judges.", "The panel comprises six judges."),
        ("The panel consists;;‸\nof six judges.", None),
        ("We will carry;;‸ out the tests.", None),
        ("We will carry\nout;;‸ the tests.", None),
    ],
)
def test_a_completion_replaces_the_whole_phrase_or_is_withheld(editor, marked, wanted):
    results = completed(editor.open(marked))
    assert wanted in results if wanted else results == []
