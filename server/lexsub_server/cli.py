"""The `lexsub` command: parses, starts the chosen command, and turns errors into one line."""

import io
import os
import sys
from collections.abc import Sequence

from lexsub_engine.errors import LexsubError
from lexsub_server.arguments import Parser, ShowVersion, Subcommand, add_subcommands
from lexsub_server.terminal import warn

COMMANDS = {
    name: Subcommand(f"lexsub_server.commands.{name}", summary)
    for name, summary in {
        "suggest": "synonyms or simpler words for the [word] in a sentence",
        "batch": "answer requests in JSON Lines",
        "check": "list the hard words in files, with simpler ones",
        "serve": "run the language server on stdio",
        "bench": "measure quality or speed",
        "setup": "download and prepare models ahead of time",
        "cache": "clear the stored answers",
        "doctor": "show the device, the models and the settings in force",
    }.items()
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = Parser(
        prog="lexsub", description="Synonyms and simpler words that fit the sentence, offline."
    )
    parser.add_argument("--version", action=ShowVersion, nargs=0, help="show the version")
    add_subcommands(parser, "command", COMMANDS)
    try:
        args = parser.parse_args(argv)
        status = COMMANDS[args.command].run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _discard_unwritable_output()
        return 141
    except LexsubError as error:
        warn(str(error))
        return 2
    except OSError as error:
        _discard_unwritable_output()
        warn(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2
    return status


def _discard_unwritable_output() -> None:
    """Or Python would try to flush it again at exit, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
