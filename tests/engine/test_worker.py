import asyncio
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from lexsub_engine import Engine, Request, SetupError
from lexsub_engine.languages import LANGUAGES
from lexsub_engine.models import store
from lexsub_engine.worker.protocol import WorkerError
from lexsub_engine.worker.supervisor import MAX_DEATHS, MAX_WAITING

GAIN = ("It was an enormous gain.", 10, 18)
HARD = "They will endeavour to ameliorate the deleterious effects and scrutinize the plan. "


def workers(parent=None):
    found = []
    for child in psutil.Process(parent).children():
        with suppress(psutil.NoSuchProcess):
            if "lexsub_engine.worker" in child.cmdline():
                found.append(child)
    return found


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def distinct_requests(engine, count):
    texts = (f"{GAIN[0][:-1]} of {n} points." for n in range(count))
    return [asyncio.create_task(engine.asuggest(text, *GAIN[1:])) for text in texts]


@pytest.fixture(scope="module", autouse=True)
def prepared(engine):
    engine.setup("en")


@pytest.fixture
async def remote():
    """An engine that lists its worker's deaths."""
    deaths = []
    async with Engine(lang="en", on_worker_death=deaths.append, cache=False) as engine:
        engine.deaths = deaths
        yield engine
    assert workers() == []


async def test_async_calls_give_what_sync_calls_give(remote, engine):
    assert await remote.aload("en") == engine.load("en")
    assert await remote.aanswer(Request(*GAIN)) == engine.answer(Request(*GAIN))
    assert await remote.ahard_words(HARD, ignore=["plan"]) == engine.hard_words(HARD, "en") != []
    assert await remote.adefine("gain", "NOUN", "en") == engine.define("gain", "NOUN", "en")


def test_one_engine_serves_one_event_loop_after_another():
    with Engine(method="fast") as engine:
        assert asyncio.run(engine.asuggest(*GAIN)) == asyncio.run(engine.asuggest(*GAIN)) != []


async def test_a_user_request_interrupts_a_paragraph_which_then_resumes(remote, engine):
    await remote.aload("en")
    [worker] = workers()
    idle = worker.cpu_times().user
    hints = asyncio.create_task(remote.ahard_words(HARD * 8))
    await until(lambda: worker.cpu_times().user > idle + 0.05)
    assert await remote.asuggest(*GAIN)
    assert not hints.done()
    assert await hints == engine.hard_words(HARD * 8, "en")


async def test_cancelled_work_never_runs_and_the_queue_is_bounded(remote):
    await remote.aload("en")
    [worker] = workers()
    worker.suspend()
    *tasks, one_too_many = distinct_requests(remote, MAX_WAITING + 1)
    tasks.append(asyncio.create_task(remote.ahard_words(HARD * 1000)))
    with pytest.raises(WorkerError, match="waiting"):
        await one_too_many
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    worker.resume()
    async with asyncio.timeout(30):  # The cancelled work would take minutes.
        assert await remote.asuggest(*GAIN)
        assert await remote.ahard_words(HARD)


async def test_a_killed_worker_is_reported_once_and_replaced(remote):
    expected = await remote.asuggest(*GAIN)
    workers()[0].kill()
    await until(lambda: remote.deaths)
    await remote.aload("en")
    [worker] = workers()
    worker.suspend()
    in_flight = asyncio.create_task(remote.asuggest(*GAIN))
    await asyncio.sleep(0.2)
    worker.kill()
    assert await in_flight == expected
    assert len(remote.deaths) == 2


async def test_idle_models_are_unloaded_and_come_back(remote, monkeypatch):
    monkeypatch.setenv("LEXSUB_IDLE_SECONDS", "1")
    expected = await remote.asuggest(*GAIN)
    [worker] = workers()
    loaded = worker.memory_info().rss
    hints = asyncio.create_task(remote.ahard_words(HARD * 1000))
    await asyncio.sleep(0.6)
    hints.cancel()
    await until(lambda: worker.memory_info().rss < loaded / 2)
    await asyncio.sleep(0.3)
    spent = sum(worker.cpu_times()[:2])
    await asyncio.sleep(1)
    assert sum(worker.cpu_times()[:2]) - spent < 0.05
    assert await remote.asuggest(*GAIN) == expected


async def test_an_unexpected_error_does_not_quote_the_text(remote, tmp_path, monkeypatch, capfd):
    (tmp_path / "sitecustomize.py").write_text(
        "import unicodedata\n"
        "usual = unicodedata.normalize\n"
        "def normalize(form, text):\n"
        "    return {}[text] if 'merger' in text else usual(form, text)\n"
        "unicodedata.normalize = normalize\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(WorkerError, match=r"failed: KeyError$"):
        await remote.asuggest("It was an enormous merger with Acme.", 10, 18)
    log = capfd.readouterr().err
    assert "KeyError" in log
    assert "Acme" not in log
    assert await remote.asuggest(*GAIN)


async def test_a_worker_that_cannot_start_is_not_started_for_ever(remote, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(3)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    errors = await asyncio.gather(*distinct_requests(remote, 20), return_exceptions=True)
    assert all(isinstance(error, WorkerError) for error in errors)
    assert "exit code 3" in str(errors[0])
    assert len(remote.deaths) == MAX_DEATHS


async def test_a_request_that_cannot_be_sent_fails_alone(remote):
    with pytest.raises(WorkerError, match="could not be given"):
        await remote.adefine("gain", "NOUN", "xx", [lambda: None])
    assert await remote.adefine("gain", "NOUN", "xx") is None


async def test_closing_fails_what_waits_and_is_no_death(remote):
    tasks = distinct_requests(remote, 5)
    await until(workers)
    remote.close()
    for error in await asyncio.gather(*tasks, return_exceptions=True):
        assert "closed" in str(error)
    assert remote.deaths == []


async def test_a_forgotten_engine_takes_its_worker_with_it():
    await Engine().adefine("gain", "NOUN", "xx")
    await until(lambda: not workers())


@pytest.fixture
def stalled_hub(tmp_path, monkeypatch):
    """No models but those the test links in, and a hub on loopback that never answers."""
    with socket.create_server(("127.0.0.1", 0)) as hub:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("LEXSUB_MODELS_DIR", str(tmp_path / "models"))
        (tmp_path / "models").mkdir()
        yield


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")
async def test_a_download_reports_progress_and_holds_up_no_other_language(remote, request):
    folders = store.folders_of(LANGUAGES["en"])
    request.getfixturevalue("stalled_hub")
    for folder in folders:
        (store.models_folder() / folder.name).symlink_to(folder)
    steps = []
    download = asyncio.create_task(remote.asetup("es", lambda step, _: steps.append(step)))
    await until(lambda: steps or download.done())
    spanish = asyncio.create_task(remote.asuggest("Es una casa muy grande.", 16, 22, lang="auto"))
    assert await remote.asuggest(*GAIN)
    assert steps[0].startswith("Downloading")
    assert download.cancel()
    assert spanish.cancel()


async def test_a_failed_setup_is_one_line_and_leaves_no_process(remote, stalled_hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(SetupError, match="lexsub setup"):
        await remote.asuggest(*GAIN)
    await until(lambda: not workers())
    assert remote.deaths == []


def test_a_plain_script_keeps_its_stdout_and_its_worker_ends_with_it(tmp_path):
    for name in ("site", "script", "project"):
        (tmp_path / name).mkdir()
    (tmp_path / "project/numpy.py").write_text("raise SystemExit('imported from the project')")
    # Prints as native libraries do: while Python starts, and later, straight to the descriptor.
    (tmp_path / "site/sitecustomize.py").write_text(
        "import os, sys\n"
        "if 'lexsub_engine.worker' in sys.orig_argv:\n"
        "    sys.addaudithook(lambda event, _: event == 'import' and os.write(1, b'noise'))\n"
    )
    (tmp_path / "script/unguarded.py").write_text(
        "import asyncio, lexsub_engine\n"
        "engine = lexsub_engine.Engine(cache=False)\n"
        f"print(bool(asyncio.run(engine.asuggest{GAIN})), flush=True)\n"
        f"asyncio.run(engine.ahard_words({HARD!r} * 1000, 'en'))\n"
    )
    with subprocess.Popen(
        [sys.executable, tmp_path / "script/unguarded.py"],
        cwd=tmp_path / "project",
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as script:
        try:
            assert script.stdout.readline() == "True\n"
            [worker] = workers(script.pid)
            time.sleep(0.6)  # Into the paragraph.
        finally:
            script.kill()
        assert script.stdout.read() == ""
    asyncio.run(until(lambda: has_ended(worker)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
