"""Download and prepare models now. Otherwise each language does it on first use."""

import argparse

from lexsub_engine import Engine
from lexsub_engine.languages import LANGUAGE_CODES, language_name
from lexsub_engine.types import check_choice
from lexsub_server.terminal import SetupProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "languages",
        nargs="*",
        default=["en"],
        metavar="LANG",
        help=f"{', '.join(LANGUAGE_CODES)} or all; default: en",
    )


def run(args: argparse.Namespace) -> int:
    for lang in args.languages:
        check_choice("LANG", lang, (*LANGUAGE_CODES, "all"))
    for lang in LANGUAGE_CODES if "all" in args.languages else args.languages:
        with SetupProgress() as progress, Engine(progress=progress) as engine:
            engine.setup(lang)
        print(f"{language_name(lang)} is ready.", flush=True)
    return 0
