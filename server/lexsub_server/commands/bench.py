"""Measure quality on a public data set, or speed."""

import argparse

from lexsub_server.arguments import Subcommand, add_subcommands

_SUBSTITUTION = {
    "ls07": "SemEval-2007: best, oot, P@1, P@3, R@10, GAP",
    "coinco": "CoInCo: the same metrics",
    "swords": "SWORDS: F@10",
    "tsar-en": "TSAR-2022 simplification, English",
    "tsar-es": "TSAR-2022, Spanish",
    "tsar-pt": "TSAR-2022, Portuguese",
    "mlsp-en": "MLSP 2024 trial set, English, with TSAR's metrics",
    "mlsp-es": "MLSP 2024 trial set, Spanish",
    "mlsp-pt": "MLSP 2024 trial set, Portuguese",
    "easier": "EASIER (Spanish), with TSAR's metrics",
    "simplex-pb": "SIMPLEX-PB (Portuguese), with TSAR's metrics",
}
_TABLES = {
    "lexsubdis-1": "LexSubDis's table 1: against other methods",
    "lexsubdis-2": "its table 2: input strategies",
    "lexsubdis-3": "its table 3: output strategies",
    "lexsubdis-4": "its table 4: the scores, alone and summed",
    "presiuniv-2": "PresiUniv's table 2: TSAR-2022",
}
BENCHMARKS = {
    **{
        name: Subcommand("lexsub_server.bench.substitution", summary)
        for name, summary in _SUBSTITUTION.items()
    },
    **{
        name: Subcommand("lexsub_server.bench.paper_tables", summary)
        for name, summary in _TABLES.items()
    },
    "plot": Subcommand("lexsub_server.bench.plot", "quality against latency, for all four methods"),
    "trust": Subcommand(
        "lexsub_server.bench.trust", "how often the first suggestion is right, at each threshold"
    ),
    "complex": Subcommand("lexsub_server.bench.complexity", "word difficulty, against CompLex"),
    "speed": Subcommand("lexsub_server.bench.speed", "time and memory, beside their targets"),
    "editor": Subcommand("lexsub_server.bench.editor", "a code action, in small and large files"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_subcommands(parser, "name", BENCHMARKS)


def run(args: argparse.Namespace) -> int:
    return BENCHMARKS[args.name].run(args)
