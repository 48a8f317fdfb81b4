import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "lsp"))

from watched_editor import watched


@pytest.fixture(scope="session")
def english(engine):
    engine.setup("en")


@pytest.fixture(scope="module")
def lasting_editor(tmp_path_factory, english):
    with watched(tmp_path_factory.mktemp("editor")) as editor:
        yield editor.initialize()


@pytest.fixture
def editor(lasting_editor):
    """One server meets a module's faults in turn, and must be well after each."""
    lasting_editor.reset()
    yield lasting_editor
    lasting_editor.assert_well()


@pytest.fixture
def own_editor(tmp_path, english):
    with watched(tmp_path) as editor:
        yield editor.initialize(options={"hints": False})
