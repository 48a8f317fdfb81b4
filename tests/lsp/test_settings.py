import json
import re
from pathlib import Path

import pytest

from lexsub_server.settings import (
    DEFAULTS,
    Settings,
    apply_editor_settings,
    load_workspace_settings,
)


def test_the_docs_list_every_setting_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \| (.+?) \|", page, re.MULTILINE)
    assert {name: json.loads(default) for name, default, _ in rows} == DEFAULTS.model_dump()
    for name, _, values in rows:
        for value in re.findall(r"`(\w+)`", values):
            Settings(**{name: {"true": True, "false": False}.get(value, value)})


@pytest.mark.parametrize(
    "values",
    [
        {"reading_level": "basic"},
        {"readingLevel": "basic", "minScore": None},
        {"lexsub": {"reading-level": "basic", "path": "/bin/lexsub"}},
    ],
)
def test_an_editors_spellings_are_understood(values):
    assert apply_editor_settings(DEFAULTS, values, "") == (Settings(reading_level="basic"), [])


@pytest.mark.parametrize("values", [None, {}, [], {"lexsub": []}, {"lexsub": None}])
def test_no_settings_are_no_fault(values):
    assert apply_editor_settings(DEFAULTS, values, "") == (DEFAULTS, [])


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"language": "fr"}, "one of auto, en"),
        ({"method": "someone/model"}, "'best' or 'fast'"),
        ({"hints": "no"}, "boolean"),
        ({"max_suggestions": 0}, "greater than or equal to 1"),
        ({"max_suggestions": True}, "integer"),
        ({"min_score": float("nan")}, "min_score = nan"),
        ({"completion_marker": ""}, "punctuation"),
        ({"completion_marker": "x"}, "punctuation"),
        ({"langauge": "es"}, "Did you mean language?"),
        ("es", "names with values"),
    ],
)
def test_a_wrong_setting_gives_a_message_and_the_default(values, said):
    settings, (problem,) = apply_editor_settings(DEFAULTS, values, "the test")
    assert settings == DEFAULTS
    assert said in problem
    assert "in the test" in problem


@pytest.mark.parametrize(
    ("name", "content", "level", "said"),
    [
        ("lexsub.toml", b'reading_level = "basic"', "basic", None),
        ("lexsub.toml", b'\xef\xbb\xbf\r\nreading_level = "basic"\r\n', "basic", None),
        ("pyproject.toml", b'[tool.lexsub]\nreading_level = "basic"', "basic", None),
        ("pyproject.toml", b'[project]\nname = "a"', "standard", None),
        ("lexsub.toml", b'model = "a/b"\nreading_level = "basic"', "basic", "Unknown setting"),
        ("lexsub.toml", b"reading_level = basic", "standard", "line 1"),
        ("lexsub.toml", 'reading_level = "basic"'.encode("utf-16"), "standard", "utf-8"),
        ("pyproject.toml", b"tool.lexsub = 1", "standard", "names with values"),
    ],
)
def test_workspace_files(tmp_path, name, content, level, said):
    (tmp_path / name).write_bytes(content)
    settings, problems = load_workspace_settings(tmp_path)
    assert settings == Settings(reading_level=level)
    assert [said in problem and name in problem for problem in problems] == [True] * bool(said)
