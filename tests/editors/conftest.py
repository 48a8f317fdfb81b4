import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from lexsub_engine.models.store import models_folder


@pytest.fixture(scope="session")
def require():
    """Finds a program. Without it a test is skipped, but in CI that would hide a broken set-up."""

    def find(name, variable):
        path = os.environ.get(variable) or shutil.which(name)
        if not (path and Path(path).exists()):
            give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            give_up(f"{name} was not found: set {variable}, or run `source .ci/editors`")
        return path

    return find


@pytest.fixture(scope="session")
def lexsub_program():
    """Tried once here, so that a broken engine does not cost every test its time-out."""
    program = shutil.which("lexsub", path=sysconfig.get_path("scripts"))
    subprocess.run([program, "suggest", "--lang", "en", "A [big] dog."], check=True)
    return program


@pytest.fixture(scope="module")
def editor_env(tmp_path_factory):
    """Shares the models with the user, and nothing else."""
    home = tmp_path_factory.mktemp("home")
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith("VSCODE_")},
        **{f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "STATE")},
        "LEXSUB_CONFIG_DIR": str(home / "lexsub"),
        "LEXSUB_CACHE_DIR": str(home / "results"),
        "LEXSUB_MODELS_DIR": str(models_folder()),
    }
