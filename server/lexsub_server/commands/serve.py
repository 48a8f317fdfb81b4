"""Runs the language server on standard input and output, for an editor to start."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport; has no effect")


def run(args: argparse.Namespace) -> int:
    import asyncio

    from lexsub_server.lsp.lifecycle import claim_stdio

    pipes = claim_stdio()  # Before the other imports, any of which might print.
    from lexsub_server.lsp.server import serve

    return asyncio.run(serve(*pipes))
