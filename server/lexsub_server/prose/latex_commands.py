"""What LaTeX's common commands, environments and language packages mean for prose."""

import re


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


STYLES = {
    **dict.fromkeys(
        _names(
            "emph textbf textit textsl textsc textsf textrm textup textmd textnormal text "
            "underline uline mbox fbox enquote textquote hl alert hyperref centerline"
        ),
        0,
    ),
    **dict.fromkeys(_names("href hyperlink textcolor colorbox foreignlanguage parbox"), 1),
    **dict.fromkeys(_names("multicolumn multirow"), 2),
}
"""Commands whose text goes on with the sentence, and how many arguments come before that text."""

HEADINGS = _names(
    "part chapter section subsection subsubsection paragraph subparagraph title subtitle "
    "caption subcaption frametitle framesubtitle abstract"
)
NOTES = _names("footnote footnotetext endnote marginpar thanks todo")
SILENT = _names(
    "label index nocite vspace hspace color selectlanguage includegraphics footnotemark "
    "setlength setcounter newcommand renewcommand bibliography bibliographystyle cline cmidrule"
)
SWITCHES = _names(
    "bf it em sl sc rm sf bfseries itshape slshape scshape rmfamily sffamily normalfont "
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge "
    "centering raggedright raggedleft noindent indent protect relax xspace hfill vfill quad qquad "
    "smallskip medskip bigskip newline linebreak newpage clearpage maketitle tableofcontents "
    "appendix hline toprule midrule bottomrule pause"
)

NOT_PROSE_ENVIRONMENT = (
    r"(?:equation|subequations|(?:fl|x)?align(?:at|ed)?|gather|multline|(?:IEEE)?eqnarray"
    r"|(?:display|d)?math|alltt|comment|minted|filecontents|thebibliography|tikzcd|forest|CCSXML"
    r"|algorithmic|\w{0,20}(?:[vV]erbatim|listing|code|picture))\*?"
)

# Babel's and polyglossia's names. One that is missing here leaves the choice to detection.
_LANGUAGES = {
    name: code
    for code, names in {
        "en": "english american usenglish british ukenglish canadian australian newzealand",
        "es": "spanish mexican",
        "pt": "portuguese portuges brazil brazilian",
        "ca": "catalan",
        "de": "german ngerman austrian naustrian",
        "fr": "french francais frenchb",
        "gl": "galician",
        "it": "italian",
        "nl": "dutch",
        "pl": "polish",
        "ru": "russian",
        "sv": "swedish",
    }.items()
    for name in names.split()
}
_COMMENT = re.compile(r"(?<!\\)%.*")
_MAIN = re.compile(
    r"\\(?:set(?:main|default)language(?:\[[^\]]*\])?\{"
    r"|usepackage\[[^\]]{0,200}\bmain\s*=\s*)([a-zA-Z]+)"
)
_BABEL = re.compile(r"\\usepackage\s*(?:\[([^\]]{0,200})\])?\s*\{babel\}")
_CLASS = re.compile(r"\\documentclass\s*\[([^\]]*)\]")


def declared_language(head: str) -> str | None:
    """Babel's main language is the last of its options, or else of the class's."""
    head = _COMMENT.sub("", head)
    if main := _MAIN.search(head):
        return _LANGUAGES.get(main[1].lower())
    if not (babel := _BABEL.search(head)):
        return None
    document_class = _CLASS.search(head)
    options = f"{document_class[1] if document_class else ''},{babel[1] or ''}".lower().split(",")
    codes = [_LANGUAGES[name] for name in map(str.strip, options) if name in _LANGUAGES]
    return codes[-1] if codes else None
