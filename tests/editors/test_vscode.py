"""One VS Code serves the whole module, since it takes long to start."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from vscode_driver import open_vscode, write_json

GAIN = "It was an enorm|ous gain."
HINTED = "The bridge was peril|ous at night."
SCREENSHOT_TEXT = """It was an enorm|ous gain for the firm.

The auditors will scrutinize the figures in June."""
SCREENSHOT_LAYOUT = {
    "editor.padding.top": 155,
    "editor.lightbulb.enabled": "off",
    "editor.scrollBeyondLastLine": False,
    "editor.stickyScroll.enabled": False,
    "workbench.activityBar.location": "hidden",
    "workbench.editor.showTabs": "none",
}


@pytest.fixture(scope="module")
def window(require, editor_env, tmp_path_factory):
    with open_vscode(
        require("code-server", "LEXSUB_TEST_CODE_SERVER"),
        require("chromium", "LEXSUB_TEST_CHROMIUM"),
        require("lexsub.vsix", "LEXSUB_TEST_VSIX"),
        editor_env | {"PIP_NO_INDEX": "1"},
        tmp_path_factory.mktemp("code"),
    ) as window:
        yield window


@pytest.fixture
def without_lexsub(window):
    (window.bin / "lexsub").unlink(missing_ok=True)
    expect(window.status).not_to_contain_text("starting")
    window.clear_notifications()
    window.command("Restart the Server")
    expect(window.notification("The lexsub program was not found")).to_be_visible()
    yield window
    (window.bin / "python3").unlink(missing_ok=True)
    window.configure()
    # A change of the path restarts the server, which must not happen in the next test.
    window.command("Restart the Server")
    expect(window.status).to_contain_text("not installed")


@pytest.fixture
def vscode(window, lexsub_program):
    if not (window.bin / "lexsub").exists():
        (window.bin / "lexsub").symlink_to(lexsub_program)
        window.command("Restart the Server")
        expect(window.status).to_contain_text("ready")
    window.clear_notifications()
    return window


def open_picker(vscode, key="y"):
    vscode.press("Control+K")
    vscode.press(key)


def accept_action(vscode, title):
    # VS Code asks by itself 250 ms after the cursor moves, and then drops a slow earlier request.
    vscode.page.wait_for_timeout(1000)
    vscode.press("Control+.")
    expect(vscode.actions.filter(has_text=title)).to_be_visible()
    titles = vscode.actions.all_inner_texts()
    for _ in range(next(i for i, text in enumerate(titles) if title in text)):
        vscode.press("ArrowDown")
    vscode.press("Enter")


@pytest.mark.parametrize(
    ("python", "message"),
    [(None, "Python 3.11 or newer"), (sys.executable, "pip failed: ERROR: Could not find")],
    ids=["no Python", "no package index"],
)
def test_missing_program_brings_an_offer_that_says_why_it_fails(without_lexsub, python, message):
    if python:
        (without_lexsub.bin / "python3").symlink_to(python)
    offer = without_lexsub.notification("The lexsub program was not found")
    offer.get_by_role("button", name="Install", exact=True).click()
    expect(without_lexsub.notification("was not installed")).to_contain_text(message)
    expect(without_lexsub.status).to_contain_text("error")


@pytest.mark.parametrize(
    ("script", "message"),
    [(None, "which is not a program"), ("echo No module named x >&2; exit 1", "No module named x")],
)
def test_wrong_path_setting_is_explained(without_lexsub, tmp_path, script, message):
    program = tmp_path / "lexsub"
    if script:
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
    without_lexsub.configure(path=str(program))
    expect(without_lexsub.notification(message)).to_be_visible()
    expect(without_lexsub.status).to_contain_text("error")


def test_code_action_gives_a_huge_gain_and_one_undo_restores(vscode):
    vscode.write(GAIN)
    accept_action(vscode, "Synonym: huge")
    vscode.expect_text("It was a huge gain.")
    vscode.press("Control+Z")
    vscode.expect_text("It was an enormous gain.")
    expect(vscode.status).to_contain_text("ready · en · cpu")


@pytest.mark.parametrize(
    ("key", "text", "result"),
    [
        ("y", GAIN, "It was a huge gain."),
        ("Shift+Y", HINTED, "The bridge was dangerous at night."),
    ],
)
def test_picker_previews_the_sentence_and_applies_it(vscode, key, text, result):
    vscode.write(text)
    open_picker(vscode, key)
    vscode.choices.filter(has_text=result).click()
    vscode.expect_text(result)


def test_picker_names_the_phrase_around_the_cursor(vscode):
    vscode.write("We will carry o|ut the tests.")
    open_picker(vscode)
    field = vscode.page.locator(".quick-input-box input")
    expect(field).to_have_attribute("placeholder", "Synonyms for “carry out”")
    vscode.press("Escape")


def test_choice_made_after_the_text_changed_is_not_applied(vscode):
    vscode.write(GAIN)
    vscode.press("Control+S")
    expect(vscode.page.locator(".tab.dirty")).to_have_count(0)
    open_picker(vscode)
    expect(vscode.choices.first).to_contain_text("gain")
    (vscode.workspace / "draft.txt").write_text("So. It was an enormous gain.")
    vscode.expect_text("So. It was an enormous gain.")
    vscode.press("Enter")
    expect(vscode.notification("The text changed")).to_be_visible()
    vscode.expect_text("So. It was an enormous gain.")


def test_picker_says_why_it_has_nothing(vscode):
    vscode.write("Der Hund läuft jeden Morgen schnell durch den Pa|rk.")
    open_picker(vscode)
    expect(vscode.notification("German")).to_be_visible()


def test_completion_after_the_marker(vscode):
    vscode.write("It was an| gain.")
    vscode.type(" enormous;;")
    vscode.completions.filter(has_text="huge").click()
    vscode.expect_text("It was a huge gain.")


def test_ordinary_typing_and_enter_are_unchanged(vscode):
    vscode.write("She is|")
    for text in (" so happy", "and so glad;"):
        vscode.type(text)
        # Nothing should happen, so there is nothing to wait for but time.
        vscode.page.wait_for_timeout(1500)
        vscode.press("Enter")
    vscode.expect_text("She is so happy\nand so glad;\n")


def test_ignoring_a_word_clears_its_hint(vscode):
    vscode.write("It is hard to eluc|idate the rules.")
    expect(vscode.hints).to_have_count(1)
    accept_action(vscode, "in this workspace")
    expect(vscode.hints).to_have_count(0)
    assert "elucidate" in (vscode.workspace / ".lexsub-words.txt").read_text().split()


def test_settings_apply_while_running_and_defaults_do_not_hide_the_workspace_file(vscode):
    vscode.write(HINTED)
    expect(vscode.hints).to_have_count(1)
    (vscode.workspace / "lexsub.toml").write_text("max_suggestions = 2\n")
    vscode.configure(hints=False)
    expect(vscode.hints).to_have_count(0)
    vscode.write(GAIN)
    open_picker(vscode)
    expect(vscode.choices).to_have_count(2)
    expect(vscode.notification("setting")).to_have_count(0)
    vscode.press("Escape")
    (vscode.workspace / "lexsub.toml").unlink()
    vscode.configure()
    vscode.write(HINTED)
    expect(vscode.hints).to_have_count(1)


def test_the_picker_names_the_stand_ins_of_a_paper_with_its_parameters(vscode):
    pytest.importorskip("sentence_transformers", reason="needs the papers extra")
    vscode.write(HINTED)
    expect(vscode.hints).to_have_count(1)
    vscode.configure(hints=False, method="presiuniv", standIns=True, **{"presiuniv.prune": False})
    expect(vscode.hints).to_have_count(0)
    vscode.write(GAIN)
    open_picker(vscode)
    title = vscode.page.locator(".quick-input-title")
    expect(title).to_have_text("Stand-ins: lexsub's word vectors for fastText's cc.en.300")
    expect(vscode.notification("setting")).to_have_count(0)
    vscode.press("Escape")
    vscode.configure()
    vscode.write(HINTED)
    expect(vscode.hints).to_have_count(1)


@pytest.mark.skipif("LEXSUB_SCREENSHOT" not in os.environ, reason="LEXSUB_SCREENSHOT is not set")
def test_screenshot(vscode):
    """LEXSUB_SCREENSHOT=docs/images/vscode.png pytest tests/editors -k screenshot"""
    vscode.open("report.md")
    write_json(vscode.machine_settings, SCREENSHOT_LAYOUT)
    expect(vscode.page.locator(".tab")).to_have_count(0)
    vscode.command("Toggle Primary Side Bar Visibility")
    vscode.page.set_viewport_size({"width": 760, "height": 330})
    vscode.write(SCREENSHOT_TEXT)
    expect(vscode.hints.first).to_be_visible()
    open_picker(vscode)
    expect(vscode.choices.first).to_be_visible()
    path = Path(os.environ["LEXSUB_SCREENSHOT"])
    vscode.page.screenshot(path=path)
    assert path.stat().st_size < 200_000
