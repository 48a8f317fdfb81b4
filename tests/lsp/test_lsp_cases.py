"""Every line of the cases file, through the real server by code actions."""

import json
import os
import re
from collections import defaultdict
from pathlib import Path

import pytest
from simulated_editor import SIMPLER, SYNONYM

from lexsub_engine import Engine
from lexsub_engine.languages import LANGUAGE_CODES


def read_groups(path):
    groups = defaultdict(list)
    # Not splitlines: a case may hold U+2028.
    for line in filter(None, Path(path).read_text(encoding="utf-8").split("\n")):
        case = json.loads(line)
        groups[f"{case['kind']}-{case.get('lang', 'auto')}"].append(case)
    return groups


def pytest_generate_tests(metafunc):
    path = os.environ.get("LEXSUB_TEST_CASES")
    metafunc.parametrize("group", [*read_groups(path)] if path else ["none"])


@pytest.fixture(scope="module")
def groups(cases_file):
    with Engine() as engine:
        for lang in LANGUAGE_CODES:
            engine.setup(lang)
    return read_groups(cases_file)


def broken_rules(case, results):
    def matches(rule, among):
        return [bool(re.search(case[rule], result)) for result in among]

    checks = {
        "any": lambda: any(matches("any", results[:5])),
        "all": lambda: all(matches("all", results)),
        "never": lambda: not any(matches("never", results)),
        "nothing": lambda: not results,
    }
    return [rule for rule, holds in checks.items() if rule in case and not holds()]


def test_cases(groups, editor, group):
    failures = []
    for case in groups[group]:
        editor.configure(language=case.get("lang", "auto"), hints=False, max_suggestions=10)
        buffer = editor.open(case["text"], case.get("format", "plaintext"))
        results = buffer.rewrites(SIMPLER if case.get("mode") == "simpler" else SYNONYM)
        if rules := broken_rules(case, results):
            failures.append(f"{case['text']!r} breaks {rules}: {results}")
    # A language that fails to load offers nothing, which some rules would let pass.
    failures += [message for message in editor.messages() if "This text is in" not in message]
    assert not failures, "\n".join(failures)
