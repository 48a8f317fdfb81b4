"""Hover: how hard a word is, what it means here, and what could take its place."""

from contextlib import suppress

from lsprotocol import types

from lexsub_engine.errors import LexsubError
from lexsub_server.lsp.configuration import Configuration
from lexsub_server.lsp.connection import Connection
from lexsub_server.lsp.documents import Document, Documents
from lexsub_server.lsp.hints import Hints
from lexsub_server.lsp.markup import labelled_lines
from lexsub_server.lsp.models import Models
from lexsub_server.lsp.substitutes import MODES, find_substitutes, find_target

_POS_NAMES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


class Hover:
    def __init__(
        self,
        connection: Connection,
        documents: Documents,
        configuration: Configuration,
        models: Models,
        hints: Hints,
    ) -> None:
        self._connection = connection
        self._documents = documents
        self._configuration = configuration
        self._models = models
        self._hints = hints
        connection.handle(types.TEXT_DOCUMENT_HOVER, self._answer)

    async def _answer(self, params: types.HoverParams) -> types.Hover | None:
        document = self._documents.visit(params.text_document.uri, params.position)
        if document is None:
            return None
        return await document.unless_changed(self._hover(document, document.focus))

    async def _hover(self, document: Document, offset: int) -> types.Hover | None:
        await self._configuration.settled()
        settings = self._configuration.scope(document.uri).settings
        if not settings.hover:
            return None
        # Source files have servers of their own, with more to say.
        if document.prose.is_source_code and not await self._hints.at(document, offset, offset):
            return None
        await document.scan(offset)
        target = find_target(document.prose, offset, offset, settings)
        if target is None or (span := target.source_span) is None:
            return None
        found = await find_substitutes(self._models, target, MODES, settings, asked=False)
        if (word := found.word) is None:
            return None
        lines = [(target.text, f"({_POS_NAMES[word.pos]}), difficulty {word.difficulty:.0%}")]
        related = [offer.suggestion.lemma for offer in found.offers["synonym"]]
        with suppress(LexsubError):
            if gloss := await self._models.engine.adefine(word.lemma, word.pos, word.lang, related):
                lines.append(("", gloss))
        synonyms, simpler = ([offer.suggestion.word for offer in found.offers[m]] for m in MODES)
        if synonyms and set(synonyms) == set(simpler):
            lines.append(("Synonyms, all simpler:", ", ".join(synonyms)))
        else:
            lists = (("Synonyms:", synonyms), ("Simpler:", simpler))
            lines += [(label, ", ".join(words)) for label, words in lists if words]
        formats = self._connection.capability("text_document.hover.content_format")
        return types.Hover(labelled_lines(lines, formats), document.lines.range(*span))
