"""What the clients declare, against the server's own definitions."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from pydantic.alias_generators import to_camel

from lexsub_engine.languages import LANGUAGE_CODES
from lexsub_engine.parameters import PARAMETERS
from lexsub_server.prose.formats import format_for
from lexsub_server.settings import Settings

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "clients" / "vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
DECLARED = MANIFEST["contributes"]["configuration"]["properties"]
SCHEMAS = {
    f"lexsub.{table}{to_camel(name)}": schema
    for table, kind in {"": Settings, **{f"{m}.": kind for m, kind in PARAMETERS.items()}}.items()
    for name, schema in kind.model_json_schema()["properties"].items()
    if name not in PARAMETERS
}


def test_extension_declares_the_servers_settings_and_its_own():
    assert set(DECLARED) == {*SCHEMAS, "lexsub.path", "lexsub.fileTypes"}


@pytest.mark.parametrize("name", SCHEMAS)
def test_setting_has_the_servers_type_default_and_bounds(name):
    declared, schema = DECLARED[name], dict(SCHEMAS[name])
    if "anyOf" in schema:
        schema |= schema["anyOf"][0] | {"type": [option["type"] for option in schema["anyOf"]]}
    if name == "lexsub.language":
        schema["enum"] = ["auto", *LANGUAGE_CODES]
    for key in ("type", "default", "enum", "minimum", "maximum"):
        assert declared.get(key) == schema.get(key), key
    assert declared["description"]
    assert declared["description"] == schema.get("description", declared["description"])
    if "enumDescriptions" in declared:
        assert len(declared["enumDescriptions"]) == len(declared["enum"])


def test_the_server_reads_every_file_type_that_a_client_starts_for():
    config = (ROOT / "clients" / "nvim" / "lsp" / "lexsub.lua").read_text(encoding="utf-8")
    neovim = re.findall(r'"(\w+)"', re.search(r"filetypes = {(.*?)}", config, re.DOTALL)[1])
    unknown = format_for("no-such-language")
    for language_id in [*neovim, *DECLARED["lexsub.fileTypes"]["default"]]:
        assert format_for(language_id) != unknown, language_id


def test_a_workspace_cannot_choose_the_program_a_model_or_a_file():
    sources = [f"{m}.{to_camel(name)}" for m, kind in PARAMETERS.items() for name in kind.sources()]
    assert "presiuniv.vectors" in sources
    assert {DECLARED[f"lexsub.{name}"]["scope"] for name in ["path", *sources]} == {"machine"}


def test_extension_has_the_version_of_the_wheel_it_carries():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert MANIFEST["version"] == project["version"]


def test_lock_file_names_no_registry():
    lock = json.loads((EXTENSION / "package-lock.json").read_text(encoding="utf-8"))
    assert not [name for name, package in lock["packages"].items() if "resolved" in package]
