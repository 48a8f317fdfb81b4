"""Writes hovers and documentation in Markdown or plain text, whichever the editor prefers."""

import re
from collections.abc import Iterable, Sequence

from lsprotocol import types

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$@]|(?<=:)/|(?<=www)\.|^[-+=]|(?<=\d)[.)]")


def labelled_lines(
    lines: Iterable[tuple[str, str]], formats: Sequence[str] | None
) -> types.MarkupContent:
    """Each line is a label in bold, which may be empty, and its text. Both stay literal."""
    if formats and formats[0] == types.MarkupKind.Markdown:
        kind = types.MarkupKind.Markdown
        lines = [(label and f"**{_escape(label)}**", _escape(text)) for label, text in lines]
    else:
        kind = types.MarkupKind.PlainText
    return types.MarkupContent(kind, "\n\n".join(" ".join(line).strip() for line in lines))


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
