"""Which reader goes with which language id or file name. Parsers are imported on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import PurePath

from lexsub_server.prose import commit, plain, rst
from lexsub_server.prose.blocks import Block, Splitter
from lexsub_server.prose.paragraph import Speller

# VS Code's id: (other ids, Neovim's among them; file suffixes and whole names).
_DOCUMENTS = {
    "plaintext": ("text txt mail", ".txt .text README"),
    "markdown": ("pandoc mdx markdown.mdx quarto rmd", ".md .markdown .mdx .qmd .rmd"),
    "latex": ("tex plaintex", ".tex .ltx"),
    "restructuredtext": ("rst", ".rst .rest"),
    "git-commit": ("gitcommit scminput", "COMMIT_EDITMSG MERGE_MSG TAG_EDITMSG"),
}
_PROGRAMS = {
    "c": ("", ".c .h"),
    "clojure": ("", ".clj .cljs .cljc"),
    "cpp": ("cuda cuda-cpp", ".cpp .cc .cxx .hpp .hh .cu"),
    "csharp": ("cs", ".cs"),
    "css": ("", ".css"),
    "dart": ("", ".dart"),
    "elixir": ("", ".ex .exs"),
    "go": ("", ".go"),
    "haskell": ("", ".hs"),
    "java": ("", ".java"),
    "javascript": ("", ".js .mjs .cjs"),
    "javascriptreact": ("", ".jsx"),
    "julia": ("", ".jl"),
    "kotlin": ("", ".kt .kts"),
    "lua": ("", ".lua"),
    "objective-c": ("objc", ""),
    "perl": ("", ".pl .pm"),
    "php": ("", ".php"),
    "powershell": ("ps1", ".ps1"),
    "python": ("", ".py .pyi"),
    "r": ("", ".r"),
    "ruby": ("", ".rb"),
    "rust": ("", ".rs"),
    "scala": ("", ".scala"),
    "shellscript": ("sh bash zsh", ".sh .bash .zsh"),
    "sql": ("", ".sql"),
    "swift": ("", ".swift"),
    "toml": ("", ".toml"),
    "typescript": ("", ".ts .mts .cts"),
    "typescriptreact": ("", ".tsx"),
    "yaml": ("", ".yaml .yml"),
    "zig": ("", ".zig"),
}
_PYGMENTS_NAMES = {"javascriptreact": "jsx", "typescriptreact": "tsx", "shellscript": "bash"}
# Their suffix says prose, but a changed word in them breaks a build.
_NOT_PROSE_FILES = ("CMakeLists.txt", "requirements*.txt", "constraints*.txt", "robots.txt")

_ALL = _DOCUMENTS | _PROGRAMS
_BY_ALIAS = {alias: name for name, (ids, _) in _ALL.items() for alias in (name, *ids.split())}
_BY_FILE = {file: name for name, (_, files) in _ALL.items() for file in files.split()}


@dataclass(frozen=True)
class Format:
    split: Splitter
    declared_language: Callable[[str], str | None] | None = None
    spell: Speller | None = None
    is_source_code: bool = False


def language_id_for(path: str | PurePath) -> str | None:
    """None for a kind of file that has no prose that we can find."""
    path = PurePath(path)
    if any(map(path.match, _NOT_PROSE_FILES)):
        return None
    return _BY_FILE.get(path.name) or _BY_FILE.get(path.suffix.lower())


def format_for(language_id: str) -> Format:
    """A buffer without a type is plain text. One of an unknown type has no prose."""
    return _load(_BY_ALIAS.get(language_id.lower() or "plaintext"))


@cache
def _load(name: str | None) -> Format:
    match name:
        case None:
            return Format(lambda text, start: Block(len(text) - start, None), is_source_code=True)
        case "plaintext":
            return Format(plain.split)
        case "git-commit":
            return Format(commit.split)
        case "restructuredtext":
            return Format(rst.split)
        case "markdown":
            from lexsub_server.prose import markdown

            return Format(markdown.split, markdown.declared_language)
        case "latex":
            from lexsub_server.prose import latex, latex_commands, latex_letters

            return Format(latex.split, latex_commands.declared_language, latex_letters.spell)
        case _:
            from pygments.lexers import get_lexer_by_name

            from lexsub_server.prose import code, skimming

            # A block may start anywhere after PHP's opening tag.
            lexer = get_lexer_by_name(_PYGMENTS_NAMES.get(name, name), startinline=True)
            split = partial(code.split, lexer, skimming.SKIMMERS.get(name))
            return Format(split, spell=code.spell, is_source_code=True)
