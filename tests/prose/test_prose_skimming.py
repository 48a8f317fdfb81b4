"""Skimming code finds the prose that lexing all of it does, and never cuts inside a string."""

import argparse
from functools import partial
from pathlib import Path

import pytest
from pygments.lexers import get_lexer_by_name

from lexsub_server.prose import Prose, code
from lexsub_server.prose.blocks import BlockIndex
from lexsub_server.prose.skimming import SKIMMERS

INSIDE = "\n\n// Inside a string.\n# Inside a string.\n\n"


@pytest.mark.parametrize(
    ("language_id", "statement"),
    [
        ("python", f'x = """{INSIDE}"""'),
        ("python", f"x = '\"' + f'''it's{INSIDE}'''"),
        ("python", f'f(\n\n"""{INSIDE}"""\n\n)'),
        ("javascript", f"x = `{INSIDE}`;"),
        ("typescript", f"x = '\"' + `${{y}}{INSIDE}`;"),
        ("go", f"var x = `{INSIDE}`"),
        ("cpp", f'auto x = R"(a"{INSIDE})";'),
        ("csharp", f'var x = @"a""{INSIDE}";'),
        ("rust", f"const X: &'static str = \"it's{INSIDE}\";"),
        ("rust", f'let x = r#"a"{INSIDE}"#;'),
        ("kotlin", f'val x = """{INSIDE}"""'),
        ("dart", f"var x = '''{INSIDE}''';"),
    ],
)
def test_a_blank_line_in_a_string_ends_no_block(language_id, statement):
    leader = "#" if language_id == "python" else "//"
    source = f"{leader} It's first.\n\n{statement}\n\n{leader} It's last.\n\n"
    texts = [paragraph.text for paragraph in Prose(source, language_id).paragraphs()]
    assert texts == ["It's first.", "It's last."]


def test_a_real_program_is_nearly_all_skimmed_and_reads_the_same():
    source = Path(argparse.__file__).read_text("utf-8")
    skimmed, lexed = Prose(source, "python"), Prose(source, "python")
    lexed._index = BlockIndex(partial(code.split, get_lexer_by_name("python"), None))
    assert [*map(repr, skimmed.paragraphs())] == [*map(repr, lexed.paragraphs())]
    starts = {skimmed.block_at(offset)[0] for offset in range(0, len(source), 500)}
    assert sum(bool(SKIMMERS["python"].match(source, at)) for at in starts) > 0.9 * len(starts)
