"""What the engine has to tell the user reaches the editor."""

import pytest
from simulated_editor import SYNONYM


def test_every_result_of_a_paper_names_its_stand_ins(new_editor):
    pytest.importorskip("transformers")
    editor = new_editor().initialize(options={"method": "presiuniv", "hints": False})
    buffer = editor.open("It was an ‸enormous gain.")
    assert buffer.actions() == []
    assert "stand" in editor.messages()[-1]
    editor.configure(method="presiuniv", stand_ins=True)
    actions = buffer.actions()
    assert {(each["kind"], each["title"][-11:]) for each in actions} == {(SYNONYM, "(stand-ins)")}
    notice = "Stand-ins: " + "; ".join(actions[0]["data"]["standIns"])
    assert "Stand-ins:" in buffer.at_cursor("hover")["contents"]["value"]
    item = editor.open("It was an enormous;;‸ gain.").at_cursor("completion")["items"][0]
    assert item["detail"] == "synonym (stand-ins)"
    assert notice in editor.request("completionItem/resolve", item)["documentation"]["value"]
    assert editor.messages().count(f"lexsub: {notice}") == 1


def test_a_warning_of_the_engine_is_shown_once(new_editor, tmp_path):
    """The worker's, such as that the GPU is out of memory, arrive in this way on another thread."""
    (tmp_path / "sitecustomize.py").write_text(
        "import logging, sys\n"
        "log = logging.getLogger('lexsub_engine')\n"
        "warn = lambda: [log.warning('Out of memory.') for _ in range(2)]\n"
        "sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and warn())\n"
    )
    editor = new_editor(env={"PYTHONPATH": str(tmp_path)}).initialize()
    assert editor.open("It was an ‸enormous gain.").actions()
    assert editor.messages() == ["lexsub: Out of memory."]
