"""Finds the prose in a document, and maps edits of it back to the source. Knows no LSP."""

from lexsub_server.prose.document import Prose
from lexsub_server.prose.formats import language_id_for
from lexsub_server.prose.language import LanguageChooser
from lexsub_server.prose.paragraph import Paragraph

__all__ = ["LanguageChooser", "Paragraph", "Prose", "language_id_for"]
