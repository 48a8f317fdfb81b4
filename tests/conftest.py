import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.setdefault("LEXSUB_DEVICE", "cpu")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests neither read nor fill the cache of whoever runs them."""
    os.environ["LEXSUB_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


def path_from(variable):
    if variable not in os.environ:
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def bench_data():
    """The folder of benchmark data sets."""
    return path_from("LEXSUB_TEST_DATA")


@pytest.fixture(scope="session")
def cases_file():
    """A JSON Lines file of texts with wanted and forbidden suggestions."""
    return path_from("LEXSUB_TEST_CASES")


@pytest.fixture(scope="session")
def engine():
    from lexsub_engine import Engine

    with Engine() as engine:
        yield engine
