"""Answer requests in JSON Lines, one line out for each line in.

A request is {"text", "start", "end"}, with optional id, lang, mode, limit, pos, method, min_score
and widen. The exit status is 1 if any line got an error.
"""

import argparse
import codecs
import io
import json
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from lexsub_engine import Engine, RequestError
from lexsub_server.arguments import add_engine_options, engine_from
from lexsub_server.terminal import SetupProgress, warn, with_progress

_READ_BYTES = 1 << 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    add_engine_options(parser)


def run(args: argparse.Namespace) -> int:
    from_stdin = args.file == "-"
    errors = 0
    with (
        SetupProgress() as progress,
        engine_from(args, progress) as engine,
        open(0 if from_stdin else args.file, "rb", closefd=not from_stdin) as file,
    ):
        replies = (reply for lines in _arrivals(file) for reply in _replies(engine, lines))
        # Answers on a terminal are progress enough, and a program that feeds us needs none.
        quiet = sys.stdout.isatty() or (from_stdin and not sys.stderr.isatty())
        for reply in replies if quiet else with_progress(replies, "lines"):
            errors += "error" in reply
            print(json.dumps(reply), flush=True)
    if errors:
        warn(f"{errors} {'line' if errors == 1 else 'lines'} got an error")
    return 1 if errors else 0


def _arrivals(file: io.BufferedReader) -> Iterator[dict[int, str]]:
    """The whole lines that each read brings, by number: many from a file, one as it is typed."""
    # Bytes that are not UTF-8 are kept, so that they fail their own line and no other.
    utf8 = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
    decoder = io.IncrementalNewlineDecoder(utf8, translate=True)
    number = 1
    unfinished: list[str] = []
    while chunk := file.read1(_READ_BYTES):
        *lines, rest = decoder.decode(chunk).split("\n")
        if lines:
            lines[0], unfinished = "".join([*unfinished, lines[0]]), []
            yield dict(enumerate(lines, number))
            number += len(lines)
        unfinished.append(rest)
    yield {number: "".join([*unfinished, decoder.decode(b"", final=True)])}


def _replies(engine: Engine, lines: Mapping[int, str]) -> Iterator[dict[str, Any]]:
    parsed = {number: _parse(line) for number, line in lines.items() if line.strip()}
    answers = engine.answer_many(r for r in parsed.values() if not isinstance(r, RequestError))
    for number, request in parsed.items():
        answer = request if isinstance(request, RequestError) else next(answers)
        id_ = request.get("id") if isinstance(request, dict) else None
        if isinstance(answer, RequestError):
            yield {"id": id_, "error": f"line {number}: {answer}"}
        else:
            yield {"id": id_, **answer.as_json()}


def _parse(line: str) -> Any:
    """A line's value, or else its error."""
    if "\0" in line or line.encode(errors="ignore").decode() != line:
        return RequestError("not UTF-8 text; save the file as UTF-8")
    try:
        request = json.loads(line.removeprefix("\ufeff"))  # Files joined by `cat` keep their BOMs.
        json.dumps(request, allow_nan=False)  # Python reads NaN, but it must not be echoed.
    except json.JSONDecodeError as error:
        return RequestError(f"not JSON: {error.msg} at column {error.pos + 1}")
    except (ValueError, RecursionError) as error:
        return RequestError(f"not JSON that can be read: {error}")
    return request
