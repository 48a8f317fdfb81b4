"""Turns Penn Treebank tokens back into the text that a writer would have typed."""

import re
from collections.abc import Sequence

_SPELLINGS = {
    "-lrb-": "(",
    "-rrb-": ")",
    "-lsb-": "[",
    "-rsb-": "]",
    "-lcb-": "{",
    "-rcb-": "}",
    "``": '"',
    "''": '"',
    "`": "'",
}
_OPENERS = {"(", "[", "{", "$", "``", "`", "-lrb-", "-lsb-", "-lcb-"}
_SPEECH_VERBS = {"said", "says", "asked", "added", "adds", "replied"}
_CLOSER = re.compile(r"[.,;:!?%)\]}]+|''|-r[rsc]b-|n['’]t|['’](s|t|d|m|re|ve|ll)")


def detokenize(tokens: Sequence[str], target: int) -> tuple[str, int, int]:
    """The text, and the start and end in it of the token at index `target`."""
    openers = _opening_quotes(tokens)
    text = ""
    start = end = 0
    joins_next = True
    for index, token in enumerate(tokens):
        opens = token in _OPENERS or index in openers
        closes = not opens and (token in ('"', "'") or _CLOSER.fullmatch(token))
        if not joins_next and not closes:
            text += " "
        spelling = _SPELLINGS.get(token, token)
        if token == "n't" and text.endswith("n"):  # CoInCo has "didn n't".
            spelling = "'t"
        if index == target:
            start, end = len(text), len(text) + len(spelling)
        text += spelling
        joins_next = opens
    return text, start, end


def _opening_quotes(tokens: Sequence[str]) -> set[int]:
    """Straight quotes alternate. A sentence may start inside one, and ' may be a possessive."""
    openers = set()
    for mark, explicit_opener in (('"', "``"), ("'", "`")):
        inside = False
        for index, token in enumerate(tokens):
            if token == explicit_opener:
                inside = True
            elif token == mark:
                before = tokens[index - 1] if index else ""
                later = tokens[index + 1 :]
                ends_clause = not later or _CLOSER.fullmatch(later[0]) is not None
                unpaired = mark not in later
                possessive = mark == "'" and before.endswith("s")
                reported = before == "," and not _SPEECH_VERBS.isdisjoint(later[:4])
                trails = before in (".", "?", "!") or reported or possessive
                inside = not (inside or ends_clause or (unpaired and trails))
                if inside:
                    openers.add(index)
    return openers
