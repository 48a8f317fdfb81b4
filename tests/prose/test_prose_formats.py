"""What the model sees of each format: a source, and its paragraphs."""
# ruff: noqa: E501 (one case a line)

import pytest

from lexsub_server.prose import Prose, language_id_for

PLAIN = [
    ("One line\nand  its wrap.\n\nNext.", ["One line and its wrap.", "Next."]),
    ("Title\n=====\n- one\n  more\n2. two\n", ["Title", "one more", "two"]),
    ("> quoted\n> reply", ["quoted reply"]),
    ("See https://a.org/large?q=1, or www.b.org.", ["See X, or X."]),
    ("Ask large@example.org about ~/large/x.txt or C:\\large.", ["Ask X about X or X."]),
    ("Set large_size, isLarge, os.large, large() or --large.", ["Set X, X, X, X or X."]),
    ("Call `the large one` or fit(large, 2).", ["Call X or X."]),
    ("It's well-known, e.g. 3.5% at 10:30, the file(s).",) * 2,
    ("One\u2028two\fthree\u00a0hy\u00adphen", ["One two three hyphen"]),
    ("word " * 50 + "end.\nNext line.", ["word " * 50 + "end.", "Next line."]),
    ("We under-\nstand it.", ["We X it."]),
    ("", []),
]
MARKDOWN = [
    ("# Costs #\nWe saw an\nenormous rise.\n\nTwo\n---\n", ["Costs", "We saw an enormous rise.", "Two"]),
    ("An **odd** _little_ ***old*** ~~gone~~ thing, 2 * 3.", ["An odd little old gone thing, 2 * 3."]),
    ("Call `large()` or ``a ` b`` now.", ["Call X or X now."]),
    ("\f\nOne\n\f\ntwo", ["One", "two"]),
    ("Call `large and", ["Call X"]),
    ('See [the *guide*](a/large "A title") and [this][large].', ["See the guide and this."]),
    ("See [large], [large][], [[large]], [@large] and <https://large.org>.", ["See X, X, X, X and X."]),
    ("[![large *logo*](a.png)](b) Hello.", ["X Hello."]),
    ('[large]: https://a.org "A large title"\n', []),
    ("A claim[^large].\n\n[^large]: The long note.", ["A claim.", "The long note."]),
    ("> [!NOTE]\n> one\n> two\n\n- [x] done\n  now\n  1. inner", ["one two", "done now", "inner"]),
    ("It costs $5, a big saving on the $9 plan.",) * 2,
    ("Both $a + large$ and $$large b$$ and \\(large\\) hold.", ["Both X and X and X hold."]),
    ("Thus\n$$\nlarge\n+ small one\n$$\nholds.", ["Thus", "holds."]),
    ("---\ntitle: A large one\n\nlang: en\n---\nBody.", ["Body."]),
    ('+++\ntitle = "A large one"\n+++\nBody.', ["Body."]),
    ("---\nNever closed.\n\nBody.", ["Never closed.", "Body."]),
    ("---\n\nBetween rules.\n\n---\n", ["Between rules."]),
    ("One\n```py\nlarge\n\nlarge\n~~~\n```\nTwo", ["One", "Two"]),
    ("````\n```\nlarge\n```\n\nlarge\n````\nTwo", ["Two"]),
    ("One\n\n```\nlarge\n\nlarge", ["One"]),
    ("- ```\n  large\n\n  large\n  ```\n- Two", ["Two"]),
    ("1.  One\n\n    ```\n    large\n    ```\n\n    Two", ["One", "Two"]),
    ("> ```\n> large\n> ```\n\nOne\n\n    large\n\n\tlarge", ["One"]),
    ("| One | One |\n|---|---|\n| a \\| b | `x` two |", ["One", "One", "a | b", "X two"]),
    ('An <b class="large">odd</b><br>key <kbd>large</kbd><!-- large -->.', ["An odd key X."]),
    ('<div class="large">\nlarge\n</div>\n\n<!--\n\nlarge\n\n-->\nOne', ["One"]),
    ("<script>\n\nlarge\n\n</script>\n\nOne", ["One"]),
    ("Caf&eacute; &amp; bar \\*star\\*  \nnext\\\nlast", ["Café & bar *star* next last"]),
    ("import large from 'x'\n\n:::large\nUse {{ large }} here.\n:::", ["Use X here."]),
]  # fmt: skip
LATEX = [
    ("\\item \\emph{Large} gains were seen~\\cite[p.~3]{large}.", ["Large gains were seen X."]),
    ("\\begin{itemize}[large]\n\\item[large] One \\item Two\n\\end{itemize}", ["One", "Two"]),
    ("\\section*[large]{The end}\\label{large}\nBody text.", ["The end", "Body text."]),
    ("An\\footnote{A \\emph{small} note.} odd one.", ["An odd one.", "A small note."]),
    ("If $large$, $$large$$, \\(large\\) or \\[large\\], pay \\$5.", ["If X, X, X or X, pay $5."]),
    ("One\n\\begin{align*}\nlarge\n\nlarge\n\\end{align*}\ntwo", ["One", "two"]),
    ("\\begin{verbatim}\n% $\n\nlarge\n\\end{verbatim} Use \\verb|large %| here.", ["Use X here."]),
    ("One % large \\begin{verbatim}\n% large\ntwo 5\\% up", ["One two 5% up"]),
    ("\\documentclass{a}\n% \\begin{document}\nlarge\n\n\\begin{document}\nOne\n\\end{document}\nlarge", ["One"]),
    ("Decisi\\'on, {\\'e}l, a\\~{n}o, d\\'\\i a, a\\c c\\~ao, \\emph{\\'e}", ["Decisión, él, año, día, ação, é"]),
    ("``Well''---so\\ldots{} Gau\\ss{} and \\LaTeX\\ too", ["“Well”—so… Gauß and X too"]),
    ("See \\href{http://a/large}{the guide}, \\textcolor{large}{red} {\\bf bold}.", ["See the guide, red bold."]),
    ("Use \\texttt{large}, \\mine [large] {large}{a{large}} or \\url{a%large} now.", ["Use X, X or X now."]),
    ("\\begin{tabular}{ll}\nOne & Two \\\\ \\hline\nThree & 4\n\\end{tabular}", ["One", "Two", "Three"]),
    ("Big gains\\citep{large}, as \\textcite{large} says.", ["Big gains, as X says."]),
    ("\\iffalse\n\nlarge\n\n\\fi One \\cite{large", ["One X"]),
    ("\\def\\mine#1{large}\nOne $large", ["XX One X"]),
]  # fmt: skip
RST = [
    ("=====\nTitle\n=====\n\nOne\ntwo.\n\n- item\n  wraps\n", ["Title", "One two.", "item wraps"]),
    ("An *odd* **one**: ``large``, :ref:`large`, `large <u>`_, large_, |large| [1]_.", ["An odd one: X, X, X, X, X."]),
    ("Like so::\n\n    large\n\n    large\n\nAfter.", ["Like so:", "After."]),
    ("- Like so::\n\n      large\n\n  After.", ["Like so:", "After."]),
    (".. code-block:: python\n   :large:\n\n   large\n\n.. large comment\n   large\n\nOne", ["One"]),
    (".. note:: Take\n   care.\n\n   More.\n\n.. _large: http://a", ["Take care.", "More."]),
    (".. figure:: large.png\n   :alt: large\n\n   The caption.", ["The caption."]),
    (">>> large\nlarge\n\n+-------+\n| large |\n+-------+\n\n===== ==\nlarge  b\n===== ==", []),
    ("term\n    Its meaning.\n\n.. [1] A note.", ["term", "Its meaning.", "A note."]),
]  # fmt: skip
COMMIT = [
    ("Fix it\n\nIt was\nslow.\n\nSigned-off-by: A Large <a@b.c>\n# large", ["Fix it", "It was slow."]),
    ("feat(large): add it\n\n    large output\n", ["add it"]),
    ("One\n# ------------------------ >8 ------------------------\n\nlarge", ["One"]),
    ("One\n\ndiff --git a/x b/x\n\n+large one", ["One"]),
]  # fmt: skip
PYTHON = [
    ("large = 1  # we keep a large buffer\n", ["we keep a large buffer"]),
    ("#!/bin/large\n# -*- coding: large -*-\n# One\n# two.\n#\n# Three\nx = '# large'", ["One two.", "Three"]),
    ("x = 1  # one\ny = 2  # two\n# three", ["one", "two", "three"]),
    ("x = 1  # noqa: large\ny = 2  # type: large\nz = 3  # fine  # noqa", ["fine X"]),
    ("# large = compute(1)\n# import large\n# if large:\n# Pass 'large' here.", ["Pass X here."]),
    ('def f():\n    r"""One\n    two.\n\n    >>> large\n    large\n\n    Three.\n    """', ["One two.", "Three."]),
    ('"""> One\n> two.\n\nReturns\n-------\n"""', ["One two."]),
    ('x = """large"""\nf(\n    """large"""\n)\ny = {1:\n    """large""",\n}', []),
    ('"""Do.\n\nArgs:\n    large (int): The size\n        of it.\n    b: Other.\n"""', ["Do.", "The size of it.", "Other."]),
    ('"""Do.\n\n:param large: The size.\n:type large: large\n\nExample:\n    large one\n"""', ["Do.", "The size.", "Example:"]),
    ('"""Do.\n\nlarge : int\n    The size.\n"""', ["Do.", "The size."]),
]  # fmt: skip
OTHER_CODE = [
    ("c", '#include <large.h>\n/* One\n * two. */\nchar *s = "/* large */"; // Three', ["One two.", "Three"]),
    ("c", "/*\n    The first line of this is indented, and an\n  odd one follows (see the rest of the text);\n*/", ["The first line of this is indented, and an odd one follows (see the rest of the text);"]),
    ("cpp", "#if 0\nlarge one\n#endif\n/// \\brief One\n// large();", ["One"]),
    ("java", "/**\n * One {@link large}.\n * @param large the size\n * @author large\n */", ["One X.", "the size"]),
    ("typescript", "/** One.\n * @example\n * large one\n * @returns {large} Two */\n`// large`", ["One.", "Two"]),
    ("javascript", "// eslint-disable large\nlet r = /\\/* large/; // One", ["One"]),
    ("rust", "/// One [`large`].\n/// ```\n/// large one\n/// ```\n/// Two\n/* a /* b */ c */", ["One X.", "Two", "a /* b */ c"]),
    ("go", "//go:build large\n\n// One:\n//\n//\tlarge one\n//\n// Two", ["One:", "Two"]),
    ("cs", "/// <summary>\n/// One <c>large</c>.\n/// </summary>", ["One X."]),
    ("lua", "---@param large string\n\n-- One\n--[[ Two\nthree ]]", ["One", "Two three"]),
    ("sh", "echo $# '# large' # One\ncat <<EOF\n\n# large\nEOF\n", ["One"]),
    ("php", "<?php\n\n/** One */\n$a = '// large'; # Two", ["One", "Two"]),
    ("json", '{"a": "large one"}', []),
    *((name, "# One\n# two.\n", ["One two."]) for name in ("ruby", "r", "perl", "yaml", "toml", "julia", "elixir", "ps1")),
    *((name, "// One\n// two.\n", ["One two."]) for name in ("kotlin", "swift", "scala", "dart", "zig", "objc", "javascriptreact", "typescriptreact")),
    *((name, "-- One\n-- two.\n", ["One two."]) for name in ("sql", "haskell")),
    ("clojure", ";; One\n;; two.\n", ["One two."]),
    ("css", "/* One */ .large { /* Two */ }", ["One", "Two"]),
]  # fmt: skip
TABLES = {
    "plaintext": PLAIN,
    "markdown": MARKDOWN,
    "latex": LATEX,
    "rst": RST,
    "gitcommit": COMMIT,
    "python": PYTHON,
}
CASES = [(name, *case) for name, table in TABLES.items() for case in table] + OTHER_CODE
AS_SAVED = {
    "LF": lambda text: text,
    "CRLF and BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
}


@pytest.mark.parametrize("saved", AS_SAVED)
@pytest.mark.parametrize(("language_id", "source", "expected"), CASES)
def test_paragraphs(language_id, source, expected, saved):
    prose = Prose(AS_SAVED[saved](source), language_id)
    expected = [expected] if isinstance(expected, str) else expected
    assert [paragraph.text for paragraph in prose.paragraphs()] == expected


@pytest.mark.parametrize(
    ("language_id", "source", "expected"),
    [
        ("markdown", "---\nlang: es\n---\n", "es"),
        ("markdown", '\ufeff---\r\ntitle: a\r\nlanguage: "pt-BR"\r\n---\r\n', "pt"),
        ("markdown", "+++\nlang = 'fr'\n+++\n", "fr"),
        ("markdown", "---\nlanguage: python\n---\nlang: es\n", None),
        ("latex", "\\usepackage[english, spanish, es-tabla]{babel}", "es"),
        ("latex", "\\usepackage[main=brazil,english]{babel}", "pt"),
        ("tex", "\\documentclass[12pt,ngerman]{book}\n\\usepackage{babel}", "de"),
        ("latex", "\\setmainlanguage[variant=brazilian]{portuguese}", "pt"),
        ("latex", "% \\usepackage[spanish]{babel}", None),
        ("plaintext", "---\nlang: es\n---\n", None),
    ],
)
def test_declared_language(language_id, source, expected):
    assert Prose(source, language_id).declared_language == expected


@pytest.mark.parametrize(
    ("path", "language_id", "is_source_code"),
    [
        ("docs/README.MD", "markdown", False),
        ("README", "plaintext", False),
        ("thesis.tex", "latex", False),
        (".git/COMMIT_EDITMSG", "git-commit", False),
        ("app.tsx", "typescriptreact", True),
        ("logo.png", None, True),
        ("requirements-dev.txt", None, True),
    ],
)
def test_language_ids(path, language_id, is_source_code):
    assert language_id_for(path) == language_id
    assert Prose("", language_id or "unknown").is_source_code == is_source_code
