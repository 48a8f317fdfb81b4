"""Print substitutes for the word or phrase in square brackets, best first."""

import argparse
import json
import os
import re

from lexsub_engine import Request, RequestError, Suggestion
from lexsub_engine.types import PAPER_METHODS, POS_TAGS, Mode
from lexsub_server.arguments import add_engine_options, engine_from, positive_integer
from lexsub_server.terminal import SetupProgress, print_table, printable, warn

_PREVIEW_MARGIN = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", help='such as "The board will [scrutinize] the plan."')
    parser.add_argument("--simpler", action="store_true", help="easier words, not any synonym")
    parser.add_argument(
        "--limit", type=positive_integer, default=10, metavar="N", help="default: %(default)s"
    )
    parser.add_argument(
        "--pos", choices=POS_TAGS, type=str.upper, help="the part of speech; default: work it out"
    )
    parser.add_argument("--json", action="store_true", help="print the answer as batch would")
    add_engine_options(parser)


def run(args: argparse.Namespace) -> int:
    text, start, end = _unmark(args.text)
    mode: Mode = "simpler" if args.simpler else "synonym"
    is_unchosen = args.device == "auto" and not os.environ.get("LEXSUB_DEVICE")
    if is_unchosen and args.method not in PAPER_METHODS:
        args.device = "cpu"  # It has answered before PyTorch would have started a GPU.
    with SetupProgress() as progress, engine_from(args, progress) as engine:
        request = Request(text, start, end, mode, limit=args.limit, pos=args.pos, widen=True)
        answer = engine.answer(request)
    if args.json:
        print(json.dumps(answer.as_json()))
        return 0
    if answer.suggestions:
        print_table([(s.word, f"{s.score:.2f}", _preview(text, s)) for s in answer.suggestions])
    else:
        warn(answer.note or "No suggestions.")
    if answer.stand_ins:  # With the rows, so that a saved result still says so.
        print(printable(f"Stand-ins: {'; '.join(answer.stand_ins)}."))
    return 0


def _unmark(marked: str) -> tuple[str, int, int]:
    """Brackets with no letter in them, such as [1], are part of the text."""
    marks = [m for m in re.finditer(r"\[([^][]+)\]", marked) if any(map(str.isalpha, m[1]))]
    if len(marks) != 1:
        raise RequestError('put one word or phrase in square brackets, as in "a [big] dog"')
    before, inside, after = marked[: marks[0].start()], marks[0][1], marked[marks[0].end() :]
    end = len(before) + len(inside.rstrip())
    return before + inside + after, end - len(inside.strip()), end


def _preview(text: str, suggestion: Suggestion) -> str:
    edited = suggestion.apply(text)
    start = max(suggestion.edits[0].start - _PREVIEW_MARGIN, 0)
    end = suggestion.edits[-1].end + len(edited) - len(text) + _PREVIEW_MARGIN
    words = " ".join(edited[start:end].split())
    return f"{'...' * (start > 0)}{words}{'...' * (end < len(edited))}"
