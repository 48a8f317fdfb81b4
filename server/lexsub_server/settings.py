"""Every setting, in one typed object, and the places it is read from."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic.alias_generators import to_snake

from lexsub_engine.errors import RequestError
from lexsub_engine.languages import LANGUAGE_CODES
from lexsub_engine.parameters import (
    PARAMETERS,
    LexSubDisParameters,
    PresiUnivParameters,
    checked,
)
from lexsub_engine.types import Method, ReadingLevel, check_choice

SECTION = "lexsub"
WORKSPACE_FILES = {"pyproject.toml": ("tool", SECTION), "lexsub.toml": ()}
"""Each file and the table in it that holds the settings. The later file wins."""

CLIENT_KEYS = ("path", "trace")
"""Keys of the editor's section that are meant for the client, such as where the program is."""


class Settings(BaseModel):
    """A cloned repository can set each of these, but for those that name a model or a file."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    language: str = "auto"
    method: Method = "best"
    max_suggestions: int = Field(default=5, ge=1, le=20)
    min_score: float | None = Field(default=None, ge=0, le=1)
    hints: bool = True
    reading_level: ReadingLevel = "standard"
    hover: bool = True
    completion_marker: str = ";;"
    always_complete: bool = False
    stand_ins: bool = False
    lexsubdis: LexSubDisParameters = LexSubDisParameters.model_validate({})
    presiuniv: PresiUnivParameters = PresiUnivParameters()

    @property
    def parameters(self) -> dict[str, Any] | None:
        """Those of the chosen method that differ from its paper's."""
        return self.model_dump(exclude_defaults=True).get(self.method)

    @field_validator("language")
    @classmethod
    def _check_language(cls, language: str) -> str:
        check_choice("it", language, ("auto", *LANGUAGE_CODES))
        return language

    @field_validator("completion_marker")
    @classmethod
    def _check_marker(cls, marker: str) -> str:
        if not 1 <= len(marker) <= 4 or any(c.isalnum() or c.isspace() for c in marker):
            raise ValueError("it must be 1 to 4 punctuation marks")
        return marker


DEFAULTS = Settings()


def apply_values(
    base: Settings, values: object, origin: str, *, trusted: bool = False
) -> tuple[Settings, list[str]]:
    """Lays the good values over `base`, and gives a message for each bad one."""
    if not isinstance(values, dict):
        return base, [f"The settings in {origin} are ignored: they must be names with values."]
    problems = []
    for key, value in values.items():
        name = to_snake(key)
        if name not in Settings.model_fields:
            similar = get_close_matches(name, Settings.model_fields, n=1)
            advice = f" Did you mean {similar[0]}?" if similar else ""
            problems.append(f"Unknown setting {key!r:.40} in {origin}.{advice}")
        elif name in PARAMETERS and value not in (None, []):
            base, faults = _apply_parameters(base, name, value, trusted)
            problems += [f"A setting in {origin} is ignored: {fault}" for fault in faults]
        elif name not in PARAMETERS and value is not None:
            try:
                base = Settings.model_validate(base.model_dump() | {name: value})
            except ValidationError as error:
                reason = error.errors()[0]["msg"].removeprefix("Value error, ")
                problems.append(
                    f"{key} = {value!r:.40} in {origin} is ignored: "
                    f"{reason.replace('Input', 'it', 1)}."
                )
    return base, problems


def _apply_parameters(
    base: Settings, method: str, values: object, trusted: bool
) -> tuple[Settings, list[str]]:
    if not isinstance(values, dict):
        return base, [f"{method} must be a table of that method's parameters."]
    parameters, faults = getattr(base, method), []
    for key, value in values.items():
        name = to_snake(key)
        if name in parameters.sources() and not trusted:
            faults.append(f"only the editor's settings may name {method}'s {name}.")
            continue
        try:
            parameters = parameters.model_copy(update=checked(method, {name: value}))
        except RequestError as error:
            faults.append(f"{error}.".replace("?.", "?"))
    return base.model_copy(update={method: parameters}), faults


def apply_editor_settings(
    base: Settings, values: object, origin: str
) -> tuple[Settings, list[str]]:
    """Takes what an editor sent, with or without the section's name around it."""
    if isinstance(values, dict):
        values = values.get(SECTION, values)
    if isinstance(values, dict):
        values = {key: value for key, value in values.items() if key not in CLIENT_KEYS}
    # Lua cannot tell an empty table from an empty list.
    return (base, []) if values in (None, []) else apply_values(base, values, origin, trusted=True)


def load_workspace_settings(
    folder: Path | None, base: Settings = DEFAULTS
) -> tuple[Settings, list[str]]:
    """The settings of a folder's files laid over `base`, and a message for each fault in them."""
    problems: list[str] = []
    for name, table in WORKSPACE_FILES.items():
        if folder is None or not (path := folder / name).is_file():
            continue
        try:
            values: Any = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError, RecursionError) as error:
            problems.append(f"The settings in {path} are ignored: {error}.")
            continue
        for key in table:
            values = values.get(key, {}) if isinstance(values, dict) else values
        base, faults = apply_values(base, values, str(path))
        problems += faults
    return base, problems
