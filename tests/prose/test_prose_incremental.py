"""After any edits the prose is that of a fresh parse, and no text hangs or crashes a reader."""
# ruff: noqa: E501 (one case a line)

import random
import re

import pytest

from lexsub_server.prose import Prose

COMMON = [
    "word ",
    "An odd one. ",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "  ",
    "\f",
    "\u2028",
    "👩‍🔬",
    "e\u0301",
]
COMMON += ["\ufeff", "many words in a row " * 30, "\n\nA paragraph.\n\n" * 30]
MARKUP = {
    "plaintext": ["- ", "> ", "`", "http://a.b/c", "a_b"],
    "markdown": ["\n```\n", "\n---\n", "a: b", "\n- ", "> ", "\n# ", "**", "~~~", "[", "](u)", "![", "`", "$", "\n$$", "\n<!--", "-->", "|", "\n|-|-|\n", "&amp;", "\\", "\t"],
    "latex": ["\\begin{equation}", "\\end{equation}", "\\emph{", "\\footnote{", "\\cite[", "}", "$", "%", "\\", "\\item ", "\\'e", "\\verb|", "\\iffalse ", "\\fi ", "&"],
    "rst": ["::", "\n.. note:: ", "\n.. x", "\n    ", "\n====\n", "``", "*", "\n- ", ">>> "],
    "gitcommit": ["\n# ", "\ndiff --git ", "\nAcked-by: "],
    "python": ['"""', '\n"""', "# ", "\n# ", "'", "\ndef f():\n    ", "(", ")", "\\"],
    "javascript": ["/* ", "*/", "// ", "\n * ", "`", '"', "@param ", ";", "```"],
}  # fmt: skip


def described(paragraph):
    return paragraph and (
        paragraph.start,
        paragraph.end,
        paragraph.text,
        [paragraph.to_source(*word.span()) for word in re.finditer(r"\w+", paragraph.text)],
    )


@pytest.mark.parametrize("language_id", MARKUP)
@pytest.mark.parametrize("seed", range(4))
def test_edits_give_the_same_prose_as_a_fresh_parse(language_id, seed):
    rng = random.Random(seed)

    def some_text(pieces):
        return "".join(rng.choices(COMMON + MARKUP[language_id], k=pieces))

    source = some_text(200)
    prose = Prose(source, language_id)
    for step in range(40):
        start = rng.choice([0, len(source), *(rng.randint(0, len(source)) for _ in range(8))])
        end = min(start + rng.choice([0, 0, 1, 3, 500]), len(source))
        text = some_text(rng.randint(0, 2))
        source = source[:start] + text + source[end:]
        prose.edit(start, end, text)
        fresh = Prose(source, language_id)
        offset = rng.choice([start, rng.randint(0, len(source))])
        assert prose.source == source
        assert described(prose.paragraph_at(offset)) == described(fresh.paragraph_at(offset))
        if step % 8 == 0:
            assert [*map(described, prose.paragraphs())] == [*map(described, fresh.paragraphs())]
    for paragraph in prose.paragraphs():
        for word in re.finditer(r"\b[a-z]+\b", paragraph.text):
            if span := paragraph.to_source(*word.span()):
                assert source[slice(*span)] == word[0]
                assert paragraph.from_source(*span) == word.span()


@pytest.mark.parametrize(
    ("language_id", "opener", "closer"),
    [("markdown", "---\na: b\n", "---\n"), ("javascript", "/* One\n", "*/")],
)
def test_a_closer_typed_far_below_changes_the_top(language_id, opener, closer):
    prose = Prose(opener + "\nsome words\n" * 500, language_id)
    before = described(prose.paragraph_at(len(opener) + 2))
    prose.edit(len(prose.source), len(prose.source), closer)
    after = described(prose.paragraph_at(len(opener) + 2))
    assert (
        before != after == described(Prose(prose.source, language_id).paragraph_at(len(opener) + 2))
    )


@pytest.mark.parametrize("language_id", MARKUP)
def test_a_huge_line_without_spaces_is_passed_over(language_id):
    leader = {"python": "# ", "javascript": "// "}.get(language_id, "")
    prose = Prose(f"{leader}{'ab' * 500_000}\n\n{leader}The end.", language_id)
    assert [paragraph.text for paragraph in prose.paragraphs()] == ["The end."]


@pytest.mark.parametrize(
    ("language_id", "opener"),
    [
        *(("markdown", opener) for opener in ("> ", "- ", "[", "![", "*a ", "<b ", "$a ", "{{")),
        *(("latex", opener) for opener in ("{", "\\emph{", "\\footnote{", "\\a[", "\\section{")),
        *(("rst", opener) for opener in ("- ", "*a ", "|a ", ":a")),
    ],
)
def test_deep_nesting_spoils_only_its_own_paragraph(language_id, opener):
    prose = Prose(opener * (5000 // len(opener)) + "x\n\nThe end.", language_id)
    assert [paragraph.text for paragraph in prose.paragraphs()][-1] == "The end."


def test_a_long_line_is_cut_between_sentences():
    sentence = "It was an enormous gain for all."
    texts = [p.text for p in Prose(f"{sentence} " * 1000, "markdown").paragraphs()]
    assert len(texts) > 1
    assert all(text.endswith(sentence) for text in texts)
    assert " ".join(texts) == " ".join([sentence] * 1000)
