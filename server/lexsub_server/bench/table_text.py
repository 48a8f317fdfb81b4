"""A paper's rebuilt table as text, for a terminal or as Markdown."""

import textwrap
from collections.abc import Mapping
from typing import Any

from lexsub_server.bench.datasets import DATASETS
from lexsub_server.terminal import print_table, printable

_LEGEND = "Each cell: ours (95% bootstrap interval) / published."


def show(result: Mapping[str, Any], markdown: bool) -> None:
    print(f"**{result['title']}**" if markdown else result["title"])
    for part in result["parts"]:
        places = 3 if DATASETS[part["dataset"]].task == "tsar" else 1
        header = [part["dataset"], *part["rows"][0]["metrics"]]
        rows = [
            [row["label"], *(_cell(cell, places) for cell in row["metrics"].values())]
            for row in part["rows"]
        ]
        print()
        if markdown:
            for cells in (header, ["---"] * len(header), *rows):
                print(f"| {' | '.join(cells)} |")
        else:
            print_table([header, *rows])
        # Indented, it is a code block, in which a user's path stays text.
        facts = textwrap.fill(printable(_facts(part)), 96, break_on_hyphens=False)
        print(f"\n{textwrap.indent(facts, '    ' if markdown else '')}")
    print(f"\n{_LEGEND}")


def _cell(cell: Mapping[str, Any], places: int) -> str:
    def shown(number: float | None) -> str:
        return "-" if number is None else f"{number:z.{places}f}"

    interval = " ({} to {})".format(*map(shown, cell["interval"])) if cell["interval"] else ""
    return f"{shown(cell['ours'])}{interval} / {shown(cell['published'])}"


def _facts(part: Mapping[str, Any]) -> str:
    seed = f", seed {part['seed']}" if "seed" in part else ""
    changed = [f"{name}={value}" for name, value in part["parameters"].items()]
    lists = {"Models": part["models"], "Stand-ins": part["stand_ins"], "Set": changed}
    return " ".join(
        [
            f"Split: {part['split']}, {part['items']:,} of {part['of']:,} items{seed}.",
            *(f"{name}: {'; '.join(values)}." for name, values in lists.items() if values),
            f"Time: {part['model_seconds']:,.0f} s for {part['passes']:,} passes on the "
            f"{part['device']}; this run reused {part['passes_reused']:,} and took "
            f"{part['seconds']:,.0f} s.",
        ]
    )
