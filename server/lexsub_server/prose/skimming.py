"""Finds where a block of ordinary code ends, at a small part of a lexer's cost.

A pattern knows a language's plain strings and comments, and fails on all else that could run over
a line's end: a raw string, a template, a nested comment. That block is then left to the lexer.
"""

import re

_LINES = 40


def _skimmer(code: str, prose: str) -> re.Pattern[str]:
    """Up to a blank line or, in a long run without one, up to a line that has no comment."""
    line = rf"(?:{code}|{prose})*+\n"
    return re.compile(
        rf"{line}(?:(?![ \t]*+\n){line}){{0,{_LINES}}}+(?:{line})*?(?:{code})*+\n"
        # What stands on either side of a string tells whether it is a docstring.
        r"(?<![(\[\\]\n)(?<![(\[\\] \n)(?!\s{0,200}[,)\]}.%+])"
    )


PYTHON = _skimmer(
    code=r"""[^"'#\n]++|"(?!"")(?:[^"\\\n]++|\\.)*+"|'(?!'')(?:[^'\\\n]++|\\.)*+'""",
    prose=r"#.*+|"
    + "|".join(rf"{q * 3}(?:[^{q}\\]++|\\(?s:.)|{q}(?!{q * 2}))*+{q * 3}" for q in "\"'"),
)
# Neither quote may hide what could open something longer: 'a is a lifetime in Rust, not a string.
C_FAMILY = _skimmer(
    code=r"""[^"'`/\\\n]++|/(?![/*])|(?<![\w#@$])"(?:[^"`\\\n]++|\\[^(\n])*+"(?!")"""
    r"""|'(?:["/]|(?:[^"'`/\\\n]++|\\.)*+)'(?!')""",
    prose=r"//.*+|/\*(?:[^*/]++|/(?!\*)|\*(?!/))*+\*/",
)
_C_LIKE = "c cpp csharp dart go java javascript kotlin objective-c rust scala swift typescript zig"
SKIMMERS = {"python": PYTHON, **dict.fromkeys(_C_LIKE.split(), C_FAMILY)}
