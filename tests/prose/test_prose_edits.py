"""From a place in the source to the clean text, and from a suggestion's edits back."""
# ruff: noqa: E501 (one case a line)

import re
from itertools import product

import pytest

from lexsub_engine.types import Edit
from lexsub_server.prose import Prose


def unmark(marked):
    return re.sub("[⟦⟧]", "", marked), marked.index("⟦"), marked.index("⟧") - 1


def accept(language_id, marked, substitute, article=None):
    source, start, end = unmark(marked)
    paragraph = Prose(source, language_id).paragraph_at(start)
    if not (span := paragraph and paragraph.from_source(start, end)):
        return None
    edits = [Edit(*span, substitute)]
    if article:
        before = re.search(r"\S+(?= $)", paragraph.text[: span[0]])
        edits.insert(0, Edit(*before.span(), article))
    if (mapped := paragraph.source_edits(edits)) is None:
        return None
    for edit in reversed(mapped):
        source = source[: edit.start] + edit.text + source[edit.end :]
    return source


@pytest.mark.parametrize(
    ("language_id", "marked", "expected"),
    [
        ("plaintext", "👩‍🔬 Cafe\u0301\u2028\f an\r\n⟦enormous⟧ x", "👩‍🔬 Cafe\u0301\u2028\f a\r\nhuge x"),
        ("markdown", "\ufeff> an\r> **⟦enormous⟧** gain", "\ufeff> a\r> **huge** gain"),
        ("markdown", "*an* ⟦**enormous**⟧ gain", "*a* **huge** gain"),
        ("markdown", "| an x | an [⟦enormous⟧](u) |\n|-|-|", "| an x | a [huge](u) |\n|-|-|"),
        ("markdown", "an `odd` ⟦enormous⟧ gain", None),
        ("latex", "\\item an % c\n  \\emph{⟦enormous⟧}~\\cite{x}", "\\item a % c\n  \\emph{huge}~\\cite{x}"),
        ("rst", "- an\n  *⟦enormous⟧* gain", "- a\n  *huge* gain"),
        ("python", "s = '👩'  # an\n         # ⟦enormous⟧\n", "s = '👩'  # a\n         # huge\n"),
        ("c", "/* an\r\n * ⟦enormous⟧*/", "/* a\r\n * huge*/"),
    ],
)  # fmt: skip
def test_the_article_is_fixed_across_wraps_and_markup(language_id, marked, expected):
    assert accept(language_id, marked, "huge", "a") == expected


@pytest.mark.parametrize(
    ("language_id", "marked", "substitute", "expected"),
    [
        ("markdown", "> we ⟦carry\r\n> out⟧ it", "take on", "> we take\r\n> on it"),
        ("python", "# we ⟦carry\n# out⟧ it", "do", "# we do\n# it"),
        ("python", "# we ⟦carry\n# out⟧.", "do", "# we do."),
        ("markdown", "we ⟦carry\nout⟧ 1. That", "do", "we do 1. That"),
        ("markdown", "we ⟦carry  \nout⟧ it", "do", "we do  \nit"),
        ("c", "/* ⟦In order\r\n * to⟧ win */", "To", "/* To\r\n * win */"),
        ("markdown", "we ⟦carry **out⟧ it**", "do", "we do **it**"),
        ("markdown", "we ⟦carry **out**⟧ it", "do", None),
        ("markdown", "we ⟦carry <i></i> out⟧ it", "do", "we do <i></i> it"),
        ("markdown", "we ⟦carry<br>out⟧ it", "do", "we do<br>it"),
        ("markdown", "⟦un**usual⟧**", "odd", None),
        ("markdown", "⟦one\n\ntwo⟧", "odd", None),
        ("markdown", "a ⟦caf&eacute;⟧.", "bar", "a bar."),
        ("markdown", "a ⟦big⟧ one", "*large", None),
        ("latex", "we ⟦carry % why\nout⟧ it", "do", "we do % why\nit"),
        ("latex", "we ⟦carry \\\\ out⟧ it", "do", "we do \\\\ it"),
        ("latex", "una ⟦decisi\\'on⟧.", "elección", "una elecci\\'on."),
        ("latex", "A\\~no.\n\n⟦tarefa⟧", "ação", "A\\~no.\n\na\\c{c}\\~ao"),
        ("latex", "una ⟦decisión⟧ de G\\\"odel así", "elección", "una elección de G\\\"odel así"),
        ("latex", "\\textbf{⟦\\'Epoca⟧}", "Era", "\\textbf{Era}"),
        ("latex", "\\item⟦\\'Epoca⟧", "Era", None),
        ("latex", "One\\footnote{A ⟦big⟧ note.} two", "long", "One\\footnote{A long note.} two"),
        ("rst", "A ⟦large⟧ one\n===========", "big", "A big one\n==========="),
        ("rst", "A ⟦big⟧ one\n=========", "large", None),
        ("python", "'''The ⟦children's⟧'''", "kids'", None),
    ],
)  # fmt: skip
def test_an_edit_is_safe_or_withheld(language_id, marked, substitute, expected):
    assert accept(language_id, marked, substitute) == expected


GAPS = {
    "markdown": [" ", "\n", "  \n", "\\\n", "<br>", "<br>\n", " <br> ", " <b>", "</b> ", " <!-- x --> ", "[^1] "],
    "latex": [" ", "\n", "~", " % x\n", "\\\\", " \\\\\n", "} ", " \\emph{", "\\label{x} ", " \\bf "],
    "rst": [" ", "\n", " [1]_ ", "\\  "],
}  # fmt: skip


@pytest.mark.parametrize("language_id", GAPS)
def test_whatever_stands_around_a_phrases_words_stays(language_id):
    def markup(text):
        return re.sub(r"carry|out|perform|[\s~]", "", text)

    accepted = 0
    for first, second in product(GAPS[language_id], repeat=2):
        marked = f"We ⟦carry{first}out⟧{second}tests."
        if result := accept(language_id, marked, "perform"):
            accepted += 1
            assert markup(result) == markup(unmark(marked)[0])
            (paragraph,) = Prose(result, language_id).paragraphs()
            assert paragraph.text == "We perform tests."
    assert accepted > len(GAPS[language_id])


@pytest.mark.parametrize("space_after", [False, True])
@pytest.mark.parametrize(
    ("language_id", "source", "expected"),
    [
        ("plaintext", "It consists of six.", "It consists six."),
        ("markdown", "> It consists\n> of six.", "> It consists\n> six."),
        ("markdown", "> It consists of\n> six.", "> It consists\n> six."),
        ("markdown", "It consists\nof - say - six.", "It consists - say - six."),
        ("markdown", "It **consists** of *six*.", "It **consists** *six*."),
        ("markdown", "It **consists of** six.", "It **consists** six."),
        ("markdown", "It consists [of six](u).", "It consists [six](u)."),
        ("markdown", "It consists of `six` now.", "It consists `six` now."),
        ("markdown", "It consists *of* six.", None),
        ("markdown", "It consists [of](u) six.", None),
        ("latex", "It consists of~six.", "It consists~six."),
        ("latex", "It consists % why\nof six.", "It consists % why\nsix."),
        ("latex", "It consists \\emph{of} six.", None),
        ("rst", "It consists ``x`` of six.", "It consists ``x`` six."),
        ("python", "x = 1  # It consists\r\n       # of six.", "x = 1  # It consists\r\n       # six."),
    ],
)  # fmt: skip
def test_a_dropped_word_takes_no_wrap_or_markup_along(language_id, source, expected, space_after):
    (paragraph,) = Prose(source, language_id).paragraphs()
    start = paragraph.text.index(" of ") + space_after
    edits = paragraph.source_edits([Edit(start, start + 3, "")])
    assert (edits and source[: edits[0].start] + source[edits[0].end :]) == expected


@pytest.mark.parametrize(
    ("language_id", "marked", "expected"),
    [
        ("markdown", "An **o‸dd** one", "An o‸dd one"),
        ("markdown", "An **odd‸** one", "An odd‸ one"),
        ("markdown", "An odd one‸", "An odd one‸"),
        ("latex", "An odd‸\\begin{math}x\\end{math}", "An odd‸"),
        ("markdown", "An `o‸dd` one", None),
        ("markdown", "An [odd](li‸nk) one", None),
        ("markdown", "One\n\n‸\n\nTwo", None),
        ("latex", "An \\em‸ph{odd} one", None),
        ("python", "lar‸ge = 1  # large", None),
        ("plaintext", "‸", None),
    ],
)
def test_cursor(language_id, marked, expected):
    offset = marked.index("‸")
    paragraph = Prose(marked.replace("‸", ""), language_id).paragraph_at(offset)
    span = paragraph and paragraph.from_source(offset, offset)
    assert (span and f"{paragraph.text[: span[0]]}‸{paragraph.text[span[1] :]}") == expected
