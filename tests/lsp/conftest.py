from contextlib import ExitStack

import pytest
from simulated_editor import Editor

from lexsub_engine import Engine


@pytest.fixture(scope="session")
def english():
    """So that no request meets a download."""
    with Engine() as engine:
        engine.setup("en")


@pytest.fixture(scope="session")
def shared_editor(tmp_path_factory, english):
    with Editor(tmp_path_factory.mktemp("editor")) as editor:
        yield editor.initialize()


@pytest.fixture
def editor(shared_editor):
    """A server that many tests use, with no documents and the default settings."""
    shared_editor.reset()
    return shared_editor


@pytest.fixture
def new_editor(tmp_path, english):
    """Starts servers of the test's own, not yet initialized."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Editor(tmp_path, **options))
