"""From a place in the source to the clean text, and from a suggestion's edits back."""
# ruff: noqa: E501 (one case a line)

import re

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
        ("python", "# we ⟦carry\n# out⟧ it", "do", "# we do it"),
        ("markdown", "we ⟦carry **out⟧ it**", "do", None),
        ("markdown", "we ⟦carry <i></i> out⟧ it", "do", None),
        ("markdown", "we ⟦carry<br>out⟧ it", "do", None),
        ("markdown", "⟦un**usual⟧**", "odd", None),
        ("markdown", "⟦one\n\ntwo⟧", "odd", None),
        ("markdown", "a ⟦caf&eacute;⟧.", "bar", "a bar."),
        ("markdown", "a ⟦big⟧ one", "*large", None),
        ("latex", "we ⟦carry % why\nout⟧ it", "do", None),
        ("latex", "we ⟦carry \\\\ out⟧ it", "do", None),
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
