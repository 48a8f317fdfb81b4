"""Builds a language's lexicon pack from the folder that tools/fetch_sources.sh fills."""

import argparse
import importlib
from pathlib import Path

import numpy as np

from lexsub_engine.languages import LANGUAGES
from tools.packs.compile import compile_pack
from tools.packs.listed import add_lists


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lang", choices=LANGUAGES)
    parser.add_argument("--sources", type=Path, required=True)
    args = parser.parse_args()
    language = LANGUAGES[args.lang]
    # A language's reader has the name of its morphology module.
    reader = language.morphology.__module__.rpartition(".")[2]
    sources = importlib.import_module(f"tools.packs.{reader}").read(args.sources)
    add_lists(sources, args.lang)
    cache = args.sources / "cache"
    cache.mkdir(exist_ok=True)
    pack = compile_pack(sources, language, cache)
    language.pack.parent.mkdir(exist_ok=True)
    np.savez_compressed(language.pack, allow_pickle=False, **pack)
    print(
        f"{len(pack['lemmas']):,} entries, {len(pack['forms']):,} forms, "
        f"{len(pack['pieces']):,} pieces, {language.pack.stat().st_size / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    main()
