import os
import re
from pathlib import Path

import pytest
from neovim_driver import PLUGIN, Neovim

from lexsub_engine.models.store import prepare

GAIN = "It was an |enormous gain."
HINTED = "The bridge was |perilous at night."
HINTS = "vim.diagnostic.get(0)"


@pytest.fixture(scope="module")
def start_neovim(require, editor_env, tmp_path_factory):
    program = require("nvim", "LEXSUB_TEST_NVIM")
    started = []

    def start(path):
        workspace = tmp_path_factory.mktemp("workspace")
        (workspace / "lexsub.toml").touch()
        started.append(Neovim(program, editor_env | {"PATH": path}, workspace))
        return started[-1]

    yield start
    for nvim in started:
        nvim.quit()


@pytest.fixture(scope="module")
def nvim(start_neovim, lexsub_program):
    return start_neovim(f"{Path(lexsub_program).parent}{os.pathsep}{os.defpath}")


def previews(nvim):
    return dict(re.split(r"\s{2,}", line, maxsplit=1) for line in nvim.picker())


def test_first_code_action_gives_a_huge_gain_and_one_undo_restores(nvim):
    nvim.open(GAIN)
    nvim.keys("gra")
    nvim.choose()
    assert nvim.text == "It was a huge gain."
    nvim.keys("u")
    assert nvim.text == "It was an enormous gain."


def test_a_lone_substitute_gets_a_menu_too(nvim):
    nvim.open("We left in order to|")
    nvim.keys("A;;")
    assert nvim.menu()[0] == "to"
    nvim.keys("<C-e><Esc>")
    nvim.wait_for("vim.bo.completeopt == ''")
    assert nvim.text == "We left in order to;;"


def test_the_picker_names_the_phrase_around_the_cursor(nvim):
    nvim.open("We will carry |out the tests.")
    nvim.keys(":Lexsub<CR>")
    assert nvim.wait_for("picker and picker.prompt") == "Synonyms for “carry out”"


def test_the_picker_names_a_papers_stand_ins(nvim):
    pytest.importorskip("sentence_transformers", reason="needs the papers extra")
    settings = nvim.workspace / "lexsub.toml"
    settings.write_text('method = "presiuniv"\nstand_ins = true\n')
    try:
        nvim.open(GAIN)
        nvim.keys(":Lexsub<CR>")
        assert "(stand-ins: lexsub's word vectors for " in nvim.wait_for("picker and picker.prompt")
    finally:
        settings.write_text("")


@pytest.mark.parametrize(
    ("lang", "sentence", "wanted"),
    [
        ("es", "Los niños |{} un mapa para llegar al río.", ["utilizaron", "usaron", "emplearon"]),
        (
            "pt",
            "As crianças |{} um mapa para chegar ao rio.",
            ["utilizaram", "usaram", "empregaram"],
        ),
    ],
)
def test_first_code_action_in_other_languages(nvim, lang, sentence, wanted):
    prepare(lang)
    target, *substitutes = wanted
    nvim.open(sentence.format(target))
    nvim.keys("gra")
    nvim.choose()
    assert nvim.text in [sentence.format(word).replace("|", "") for word in substitutes]


@pytest.mark.parametrize(
    ("text", "suffix", "keys", "word", "result"),
    [
        (GAIN, ".txt", ":Lexsub<CR>", "huge", "It was a huge gain."),
        (HINTED, ".txt", ":Lexsub simpler<CR>", "dangerous", "The bridge was dangerous at night."),
        (GAIN, ".txt", "ve:Lexsub synonyms<CR>$", "huge", "It was a huge gain."),
        (GAIN, ".txt", "evb<Cmd>Lexsub synonyms<CR>", "huge", "It was a huge gain."),
        (
            "🎉 It was an\n**|enormous** gain.",
            ".md",
            "viw:Lexsub synonyms<CR>",
            "huge",
            "🎉 It was a\n**huge** gain.",
        ),
        (f"x = 1  # {GAIN}", ".py", ":Lexsub<CR>", "huge", "x = 1  # It was a huge gain."),
    ],
)
def test_command_replaces_the_word_or_selection(nvim, text, suffix, keys, word, result):
    nvim.open(text, suffix)
    nvim.keys(keys)
    nvim.choose(f"{word}  ")
    assert nvim.text == result
    assert nvim.api.funcs.mode() == "n"


@pytest.mark.parametrize("word", ["café", "cafe\u0301"])
def test_selection_keeps_the_accent_on_its_last_letter(nvim, word):
    nvim.open(f"We had lunch in a small |{word} near the station.")
    nvim.keys("viw:Lexsub synonyms<CR>")
    substitute = next(iter(previews(nvim)))
    nvim.choose()
    assert nvim.text == f"We had lunch in a small {substitute} near the station."


def test_picker_previews_the_sentence(nvim):
    nvim.open(GAIN)
    nvim.keys(":Lexsub synonyms<CR>")
    assert previews(nvim)["huge"] == "It was a huge gain."


def test_choice_made_after_the_text_changed_is_not_applied(nvim):
    nvim.open(GAIN)
    nvim.keys(":Lexsub synonyms<CR>")
    nvim.picker()
    nvim.keys("ISo. <Esc>")
    nvim.choose()
    assert nvim.text == "So. It was an enormous gain."
    assert "text changed" in nvim.message()


@pytest.mark.parametrize(
    ("text", "suffix", "command", "reason"),
    [
        ("Der |Hund läuft jeden Morgen schnell durch den Park.", ".txt", "synonyms", "German"),
        (GAIN, ".txt", "antonyms", "use :Lexsub synonyms or"),
        (GAIN, ".csv", "synonyms", "not attached"),
    ],
)
def test_command_says_why_it_has_nothing(nvim, text, suffix, command, reason):
    nvim.open(text, suffix, attached=suffix != ".csv")
    nvim.keys(f":Lexsub {command}<CR>")
    assert reason in nvim.message()


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("<C-y>", "It was a huge"),
        ("<Esc>", "It was a huge"),
        ("<C-c>", "It was a huge"),
        (" win", "It was a huge win"),
        ("<C-e>", "It was an enormous;;"),
    ],
)
def test_marker_opens_a_menu_and_any_way_out_leaves_the_article_right(nvim, keys, result):
    nvim.open("It was an| gain.")
    nvim.keys("i enormous;;")
    nvim.keys("<C-n>" * nvim.menu().index("huge") + keys)
    assert nvim.text == f"{result} gain."
    nvim.keys("<Esc>i<Esc>")
    assert nvim.text == f"{result} gain."


def test_hint_has_a_quick_fix(nvim):
    nvim.open(HINTED)
    [hint] = nvim.wait_for(HINTS)
    assert (hint["col"], hint["end_col"], hint["source"]) == (15, 23, "lexsub")
    nvim.keys("gra")
    nvim.choose("Replace with")
    assert nvim.text == "The bridge was dangerous at night."


@pytest.mark.parametrize(
    ("word", "text", "scope"),
    [
        ("elucidate", "It is hard to |elucidate the rules.", "in this workspace"),
        ("ameliorate", "The new rules should |ameliorate the problem.", "everywhere"),
    ],
)
def test_ignoring_a_word_clears_its_hint(nvim, editor_env, word, text, scope):
    word_lists = {
        "in this workspace": nvim.workspace / ".lexsub-words.txt",
        "everywhere": Path(editor_env["LEXSUB_CONFIG_DIR"], "words.txt"),
    }
    nvim.open(text)
    nvim.wait_for(HINTS)
    nvim.keys("gra")
    nvim.choose(scope)
    nvim.wait_for(f"#{HINTS} == 0")
    assert word in word_lists[scope].read_text(encoding="utf-8").split()


def test_health_shows_the_program_and_the_running_server(nvim, lexsub_program):
    nvim.open(GAIN)
    nvim.keys(":Lexsub<CR>")
    nvim.picker()
    report = nvim.health()
    assert lexsub_program in report
    assert f"Running for {nvim.workspace}" in report
    assert not re.search("ERROR|WARNING", report)


def test_health_says_that_the_program_is_missing(start_neovim, tmp_path):
    assert "`lexsub` was not found" in start_neovim(str(tmp_path)).health()


def test_every_link_in_the_help_page_leads_somewhere(nvim, tmp_path):
    page = (PLUGIN / "doc" / "lexsub.txt").read_text(encoding="utf-8")
    (tmp_path / "doc").mkdir()
    (tmp_path / "doc" / "lexsub.txt").write_text(page, encoding="utf-8")
    nvim.api.command(f"helptags {tmp_path / 'doc'} | set runtimepath+={tmp_path}")
    for tag in ["lexsub", ":Lexsub", "lexsub-config", *re.findall(r"\|(\S+)\|", page)]:
        assert tag in nvim.api.funcs.getcompletion(tag, "help")
