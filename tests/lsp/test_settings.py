import json
import re
from pathlib import Path

import pytest

from lexsub_engine.parameters import PARAMETERS
from lexsub_server.settings import (
    DEFAULTS,
    Settings,
    apply_editor_settings,
    load_workspace_settings,
)

PAGE = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")


def test_the_example_in_the_docs(tmp_path):
    (tmp_path / "lexsub.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    settings, problems = load_workspace_settings(tmp_path)
    assert (settings.language, settings.presiuniv.threshold, problems) == ("es", 0.6, [])


def test_the_docs_list_every_setting_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \| (.+?) \|", PAGE, re.MULTILINE)
    defaults = DEFAULTS.model_dump() | {method: {} for method in PARAMETERS}
    assert {name: json.loads(default) for name, default, _ in rows} == defaults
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


@pytest.mark.parametrize(
    "values", [None, {}, [], {"lexsub": []}, {"lexsub": None}, {"presiuniv": []}]
)
def test_no_settings_are_no_fault(values):
    assert apply_editor_settings(DEFAULTS, values, "") == (DEFAULTS, [])


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"language": "fr"}, "one of auto, en"),
        ({"method": "someone/model"}, "'best', 'fast'"),
        ({"presiuniv": {"threshold": 2}}, "presiuniv's threshold should be less than or equal"),
        ({"lexsubdis": {"alfa": 0.5}}, "did you mean alpha?"),
        ({"lexsubdis": "mixup"}, "must be a table"),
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


def test_a_workspace_sets_parameters_but_only_the_editor_names_a_model(tmp_path):
    sent = {"method": "lexsubdis", "lexsubdis": {"sentenceModel": "mine", "generator": None}}
    editor, problems = apply_editor_settings(DEFAULTS, sent, "")
    assert (editor.parameters, problems) == ({"sentence_model": "mine"}, [])
    (tmp_path / "lexsub.toml").write_text(
        "[lexsubdis]\nalpha = 1\nsentence-model = 'a'\nGenerator = 'b'\ndiscriminator = 'c'\n"
        "[presiuniv]\nmodel = 'd'\nvectors = 'e'\n"
    )
    settings, problems = load_workspace_settings(tmp_path, editor)
    assert settings.parameters == {"sentence_model": "mine", "alpha": 1}
    assert settings.presiuniv == DEFAULTS.presiuniv
    assert ["only the editor's settings" in problem for problem in problems] == [True] * 5
