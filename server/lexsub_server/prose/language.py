"""Chooses the language of a paragraph, for the server and `lexsub check` alike."""

from collections import Counter
from itertools import chain, islice

from lexsub_engine.languages import detect_language
from lexsub_server.prose.document import Prose
from lexsub_server.prose.paragraph import Paragraph

_FALLBACK = "en"
_SAMPLE_BLOCKS = 60
_SAMPLE_LENGTH = 3000


class LanguageChooser:
    """Cheap to make. It remembers what it learns of the document: make another after an edit."""

    def __init__(self, prose: Prose, setting: str = "auto") -> None:
        self._prose = prose
        self._fixed = prose.declared_language if setting == "auto" else setting
        self._main: str | None = None

    def language_of(self, paragraph: Paragraph) -> str:
        """An ISO code, perhaps of a language that we lack: see `explain_unsupported`."""
        return self._fixed or detect_language(paragraph.text) or self.document_language()

    def document_language(self) -> str:
        self._main = self._main or self._fixed or _main_language(self._prose)
        return self._main


def _main_language(prose: Prose) -> str:
    """The opening paragraphs vote by length. If each is too short to tell, they are read as one."""
    votes: Counter[str] = Counter()
    sample = ""
    for paragraph in chain.from_iterable(islice(prose.paragraphs_by_block(), _SAMPLE_BLOCKS)):
        if code := detect_language(paragraph.text):
            votes[code] += len(paragraph.text)
        sample += paragraph.text + " "
        if len(sample) > _SAMPLE_LENGTH:
            break
    return votes.most_common(1)[0][0] if votes else detect_language(sample) or _FALLBACK
