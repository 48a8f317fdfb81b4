"""Learns the difficulty score from CompLex's training split."""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy.optimize import nnls

from lexsub_engine.languages import LANGUAGES
from lexsub_engine.lexicon import Lexicon
from lexsub_engine.stages.difficulty import WEIGHTS, Difficulty, word_features
from lexsub_engine.stages.features import as_matrix
from lexsub_engine.words import normalise
from lexsub_server.bench.datasets import read_complexity


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    lexicon = Lexicon(LANGUAGES["en"].pack)
    rated = read_complexity("complex", data, "train")
    features = [word_features(lexicon, normalise(word.word)) for word in rated]
    inputs = np.concatenate([as_matrix(own, 1) for own in features])
    weights, _ = nnls(inputs, [word.complexity for word in rated])
    named = dict(zip(features[0], weights.round(6).tolist(), strict=True))
    WEIGHTS.write_text(json.dumps(named, indent=2) + "\n", "utf-8")
    checks = [("complex", "en")] + [(f"mlsp-{lang}", lang) for lang in LANGUAGES]
    for name, lang in checks:
        difficulty = Difficulty(Lexicon(LANGUAGES[lang].pack))
        trial = read_complexity(name, data, "trial")
        scores = [difficulty.of_word(normalise(word.word)) for word in trial]
        pearson = np.corrcoef(scores, [word.complexity for word in trial])[0, 1]
        print(f"{name} trial: Pearson {pearson:.3f}")


if __name__ == "__main__":
    main()
