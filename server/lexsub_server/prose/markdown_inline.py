"""Takes inline Markdown out of a paragraph.

markdown-it keeps no offsets for inline tokens, so each rule is wrapped to note what it consumed.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lexsub_server.prose.mapped import OPAQUE, Change, Mapped

_Rule = Callable[[StateInline, bool], bool]

_MAY_HOLD_MARKUP = re.compile(r"[\\`*_~\[<&${]")
_EXTENSIONS = re.compile(
    r"""\$\$.*?(?:\$\$|\Z)
    # Pandoc's rule: no space inside either dollar and no digit after the last, so "$5 or $9" stays.
    | \$(?!\s)(?:[^$\\]|\\.)++(?<!\s)\$(?!\d)
    | \\\(.*?\\\) | \\[a-zA-Z]+(?:\{[^{}]*\})*
    | \{\{.*?\}\} | \{%.*?%\} | \{[\#.:][^{}]*\} | \{[\w:-]+\}`[^`]*` | \[\[[^\[\]]*\]\]
    | <(code|kbd|samp|tt|var)\b[^<>]*>.*?(?:</\1>|\Z)
    """,
    re.VERBOSE | re.DOTALL,
)
_NOTE_OR_CHECKBOX = re.compile(r"\[(?:[\^!].*|[xX ])\]")


class _EveryLabel(dict[str, Any]):
    """A link's definition may be in any block, so every label is taken to have one."""

    def get(self, key: str, default: Any = None) -> Any:
        return {"href": "", "title": ""}


def without_markup(paragraph: Mapped) -> Mapped:
    if not _MAY_HOLD_MARKUP.search(paragraph.text):
        return paragraph
    changes: list[Change] = []
    delimiters: list[tuple[int, int, Token]] = []
    env = {"references": _EveryLabel(), "changes": changes, "delimiters": delimiters}
    _PARSER.inline.parse(paragraph.text, _PARSER, env, [])
    # Only at the end does the parser know which asterisks and tildes found a partner.
    changes += ((start, end, "") for start, end, token in delimiters if not token.content)
    return paragraph.rewrite(sorted(changes))


def _extension(state: StateInline, silent: bool) -> bool:
    """Maths, template tags, wiki links and the HTML elements that hold code."""
    if found := _EXTENSIONS.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
    return found is not None


def _noting(name: str, rule: _Rule) -> _Rule:
    def noting_rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if silent:
            return rule(state, silent)
        # An image's description is parsed as a string of its own: only pass over it.
        if not rule(state, name == "image"):
            return False
        if name in ("emphasis", "strikethrough"):
            width = 1 if name == "emphasis" else 2
            ends = range(state.pos, start + width - 1, -width)
            for end, token in zip(ends, reversed(state.tokens), strict=False):
                state.env["delimiters"].append((end - width, end, token))
        else:
            state.env["changes"] += _changes(name, state, start)
        return True

    return noting_rule


def _changes(rule: str, state: StateInline, start: int) -> Iterator[Change]:
    end = state.pos
    written = state.src[start:end]
    if rule == "link":
        yield from _link_changes(state, start)
    elif rule == "escape":
        yield start, start + 1, ""
    elif rule == "entity":
        decoded = state.tokens[-1].content
        yield start, end, decoded if len(decoded) == 1 else OPAQUE
    elif rule == "html_inline" and written.startswith("<br"):
        yield from ((start, end - 1, ""), (end - 1, end, " "))
    elif rule == "html_inline":
        yield start, end, ""
    elif rule == "backticks" and not written.strip("`"):
        yield start, state.posMax, OPAQUE  # Code that is still being typed.
    else:
        yield start, end, OPAQUE


def _link_changes(state: StateInline, start: int) -> Iterator[Change]:
    end = state.pos
    label_end = state.md.helpers.parseLinkLabel(state, start, True)
    if _NOTE_OR_CHECKBOX.fullmatch(state.src, start, end):
        yield start, end, ""
    elif state.src[label_end + 1 : end] in ("", "[]"):
        yield start, end, OPAQUE  # The text is the label: another word would break the link.
    else:
        yield from ((start, start + 1, ""), (label_end, end, ""))


def _make_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough").disable("newline")
    # Without this rule the delimiters' tokens stay apart, and empty where they were paired.
    parser.inline.ruler2.disable("fragments_join")
    ruler = parser.inline.ruler
    ruler.after("text", "extension", _extension)
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(), strict=True):
        if name != "text":
            ruler.at(name, _noting(name, rule))
    return parser


_PARSER = _make_parser()
