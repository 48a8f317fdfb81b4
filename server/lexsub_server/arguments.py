"""The argument parser, and the options that several commands share."""

import argparse
from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple, NoReturn, get_args

from lexsub_engine import Engine
from lexsub_engine.types import Device, Method, Progress
from lexsub_server.terminal import printable


class Subcommand(NamedTuple):
    module: str
    summary: str

    def run(self, args: argparse.Namespace) -> int:
        return int(import_module(self.module).run(args))


class Parser(argparse.ArgumentParser):
    """Imports a subcommand's module only once it is chosen, so that none slows the others."""

    def __init__(self, module: str | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._module = module

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self._module:
            module, self._module = import_module(self._module), None
            self.description = module.__doc__
            module.add_arguments(self)
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


class ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"lexsub {version('lexsub')}")
        parser.exit()


def add_subcommands(
    parser: argparse.ArgumentParser, dest: str, subcommands: Mapping[str, Subcommand]
) -> None:
    group = parser.add_subparsers(
        dest=dest, metavar=dest.upper(), required=True, parser_class=Parser
    )
    for name, subcommand in subcommands.items():
        group.add_parser(name, module=subcommand.module, help=subcommand.summary)


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name.strip().replace("-", "_"), value.strip()


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method", choices=get_args(Method), default="best", help="default: %(default)s"
    )
    add_paper_options(parser)


def add_paper_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device", choices=get_args(Device), default="auto", help="default: %(default)s"
    )
    parser.add_argument(
        "--set",
        action="append",
        type=_assignment,
        default=[],
        dest="parameters",
        metavar="NAME=VALUE",
        help="a parameter of a paper's method; default: the paper's value",
    )
    parser.add_argument(
        "--stand-ins",
        action="store_true",
        help="run a paper's method on the nearest resources that need no further set-up",
    )


def add_engine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", default="auto", help="a language code; default: detect it")
    parser.add_argument(
        "--min-score",
        type=float,
        metavar="X",
        help="leave out suggestions that score below X; 0 keeps weak and harder ones",
    )
    parser.add_argument(
        "--no-cache", action="store_false", dest="cache", help="neither read nor store answers"
    )
    add_model_options(parser)


def parameters_from(args: argparse.Namespace) -> dict[str, Any] | None:
    if not args.parameters:
        return None
    from lexsub_engine.parameters import checked

    return checked(args.method, dict(args.parameters), typed=False)


def engine_from(args: argparse.Namespace, progress: Progress) -> Engine:
    return Engine(
        args.method,
        args.lang,
        args.min_score,
        args.device,
        progress,
        parameters=parameters_from(args),
        stand_ins=args.stand_ins,
        cache=args.cache,
    )
