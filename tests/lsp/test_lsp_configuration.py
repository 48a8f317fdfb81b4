"""Settings in a running server."""

from simulated_editor import SYNONYM

TEXT = "We saw a ‸big dog."


def test_later_places_win_and_each_can_change_while_running(new_editor):
    editor = new_editor()
    editor.initialize(options={"max_suggestions": 1, "min_score": 0})
    buffer = editor.open(TEXT)
    assert len(buffer.actions(SYNONYM)) == 1

    editor.replies["workspace/configuration"] = [{"maxSuggestions": 2, "path": "/a", "trace": {}}]
    editor.notify("workspace/didChangeConfiguration", {"settings": None})
    assert len(buffer.actions(SYNONYM)) == 2

    (editor.folder / "pyproject.toml").write_text("[tool.lexsub]\nmax-suggestions = 3\n")
    assert len(buffer.actions(SYNONYM)) == 3

    (editor.folder / "lexsub.toml").write_text("max_suggestions = 4\n")
    assert len(buffer.actions(SYNONYM)) == 4

    folder = {"uri": editor.folder.as_uri(), "name": "workspace"}
    event = {"added": [], "removed": [folder]}
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
    assert len(buffer.actions(SYNONYM)) == 2
    assert editor.messages() == []


def test_a_wrong_setting_is_shown_once_and_the_others_hold(editor):
    for _ in range(2):
        editor.configure(language="klingon", max_suggestions=1)
    assert len(editor.open(TEXT).actions(SYNONYM)) == 1
    (message,) = editor.messages()
    assert "klingon" in message
    assert "auto, en" in message


def test_a_workspace_file_cannot_choose_a_program_or_show_a_link(editor):
    (editor.folder / "lexsub.toml").write_text('path = "./run"\n"[a](command:b)" = 1\n')
    assert editor.open(TEXT).actions(SYNONYM)
    (message,) = editor.messages()
    assert "Unknown setting 'path'" in message
    assert "](" not in message


def test_each_workspace_folder_has_its_own_settings(new_editor, tmp_path):
    editor = new_editor()
    (editor.folder / "lexsub.toml").write_text("max_suggestions = 1")
    (tmp_path / "lexsub.toml").write_text("max_suggestions = 2")
    folders = [{"uri": folder.as_uri(), "name": ""} for folder in (tmp_path, editor.folder)]
    editor.initialize(workspaceFolders=folders)
    assert len(editor.open(TEXT).actions(SYNONYM)) == 1
    editor.folder = tmp_path
    assert len(editor.open(TEXT).actions(SYNONYM)) == 2
