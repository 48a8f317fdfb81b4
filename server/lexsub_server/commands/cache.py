"""Empty the cache of answers. The models stay."""

import argparse

from lexsub_engine.cache.disk import Disk
from lexsub_server.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["clear"])


def run(args: argparse.Namespace) -> int:
    disk = Disk()
    disk.clear()
    print(f"The cache in {printable(str(disk.folder))} is empty.")
    return 0
