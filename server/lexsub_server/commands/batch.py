"""Answer requests in JSON Lines, one line out for each line in.

A request is {"text", "start", "end"}, with optional id, lang, mode, limit and pos.
The exit status is 1 if any line got an error.
"""

import argparse
import json
import sys
from dataclasses import asdict
from typing import Any

from lexsub_engine import Answer, Engine, LexsubError, RequestError
from lexsub_server.arguments import add_engine_options, engine_from
from lexsub_server.terminal import SetupProgress, warn, with_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    add_engine_options(parser)


def run(args: argparse.Namespace) -> int:
    from_stdin = args.file == "-"
    errors = 0
    with (
        SetupProgress() as progress,
        engine_from(args, progress) as engine,
        # Bytes that are not UTF-8 are kept, so that they fail their own line and no other.
        open(
            0 if from_stdin else args.file,
            encoding="utf-8-sig",
            errors="surrogateescape",
            closefd=not from_stdin,
        ) as lines,
    ):
        # Answers on a terminal are progress enough, and a program that feeds us needs none.
        quiet = sys.stdout.isatty() or (from_stdin and not sys.stderr.isatty())
        for number, line in enumerate(lines if quiet else with_progress(lines, "lines"), 1):
            if line.strip():
                reply = _reply(engine, line, number)
                errors += "error" in reply
                print(json.dumps(reply), flush=True)
    if errors:
        warn(f"{errors} {'line' if errors == 1 else 'lines'} got an error")
    return 1 if errors else 0


def answer_as_json(answer: Answer) -> dict[str, Any]:
    reply: dict[str, Any] = {"suggestions": [asdict(s) for s in answer.suggestions]}
    for suggestion in reply["suggestions"]:
        del suggestion["stand_ins"]
    if answer.stand_ins:
        reply["stand_ins"] = answer.stand_ins
    if answer.note and not answer.suggestions:
        reply["note"] = answer.note
    return reply


def _reply(engine: Engine, line: str, number: int) -> dict[str, Any]:
    id_ = None
    try:
        request = _parse(line)
        id_ = request.get("id") if isinstance(request, dict) else None
        return {"id": id_, **answer_as_json(engine.answer(request))}
    except RequestError as error:
        return {"id": id_, "error": f"line {number}: {error}"}
    except LexsubError:
        raise  # Set-up failed, and would fail again for each line.
    except Exception as error:  # A fault that one line meets must not cost a corpus its run.
        return {"id": id_, "error": f"line {number}: internal error: {error!r:.200}"}


def _parse(line: str) -> Any:
    if "\0" in line or line.encode(errors="ignore").decode() != line:
        raise RequestError("not UTF-8 text; save the file as UTF-8")
    try:
        request = json.loads(line)
        json.dumps(request, allow_nan=False)  # Python reads NaN, but it must not be echoed.
    except json.JSONDecodeError as error:
        raise RequestError(f"not JSON: {error.msg} at column {error.pos + 1}") from error
    except (ValueError, RecursionError) as error:
        raise RequestError(f"not JSON that can be read: {error}") from error
    return request
