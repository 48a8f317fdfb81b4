"""Text augmentation: each line of standard input, and variants of it with one word replaced."""

import random
import re
import sys
from collections.abc import Iterator

from lexsub_engine import Engine, Request, RequestError


def variants(engine: Engine, text: str, count: int, rng: random.Random) -> Iterator[str]:
    words = list(re.finditer(r"\w{4,}", text))
    rng.shuffle(words)
    requests = (Request(text, *word.span(), limit=2) for word in words if len(word[0]) < 30)
    # Answers come lazily, so words past the last variant cost nothing.
    for suggestions in engine.suggest_many(requests):
        if suggestions and not isinstance(suggestions, RequestError):
            yield rng.choice(suggestions).apply(text)
            if (count := count - 1) == 0:
                return


if __name__ == "__main__":
    rng = random.Random(0)
    # A high threshold, as nobody reads these before a model trains on them.
    with Engine(method="fast", min_score=0.6) as engine:
        for line in sys.stdin:
            text = line.strip()
            print(text, *variants(engine, text, 2, rng), sep="\t")
