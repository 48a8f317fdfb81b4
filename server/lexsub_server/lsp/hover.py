"""Hover: how hard a word is, what it means here, and what could take its place."""

from contextlib import suppress

from lsprotocol import types

from lexsub_engine.errors import LexsubError
from lexsub_server.lsp.configuration import Scope
from lexsub_server.lsp.documents import Document
from lexsub_server.lsp.hints import Hints
from lexsub_server.lsp.markup import labelled_lines
from lexsub_server.lsp.session import Session
from lexsub_server.lsp.substitutes import MODES, find_substitutes, find_target, stand_in_lines

_POS_NAMES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


class Hover:
    def __init__(self, session: Session, hints: Hints) -> None:
        self._session = session
        self._hints = hints
        session.connection.handle(types.TEXT_DOCUMENT_HOVER, self._answer)

    async def _answer(self, params: types.HoverParams) -> types.Hover | None:
        return await self._session.answer(params.text_document, params.position, self._hover)

    async def _hover(self, document: Document, offset: int, scope: Scope) -> types.Hover | None:
        session, settings = self._session, scope.settings
        if not settings.hover:
            return None
        # Source files have servers of their own, with more to say.
        if document.prose.is_source_code and not await self._hints.at(document, offset, offset):
            return None
        await document.scan(offset)
        if (target := find_target(document.prose, offset, offset, settings)) is None:
            return None
        found = await find_substitutes(session, target, MODES, settings, asked=False)
        if (word := found.word) is None:
            return None
        kind = _POS_NAMES.get(word.pos, "linking words")
        lines = [(found.target.text, f"({kind}), difficulty {word.difficulty:.0%}")]
        related = [offer.suggestion.lemma for offer in found.offers["synonym"]]
        with suppress(LexsubError):
            engine = session.models.engine
            if gloss := await engine.adefine(word.lemma, word.pos, word.lang, related):
                lines.append(("", gloss))
        synonyms, simpler = ([offer.word for offer in found.offers.get(m, ())] for m in MODES)
        if synonyms and set(synonyms) == set(simpler):
            lines.append(("Synonyms, all simpler:", ", ".join(synonyms)))
        else:
            lists = (("Synonyms:", synonyms), ("Simpler:", simpler))
            lines += [(label, ", ".join(words)) for label, words in lists if words]
        lines += stand_in_lines(found.stand_ins)
        formats = session.connection.capability("text_document.hover.content_format")
        span = found.target.source_span or target.source_span  # Markup may break a phrase.
        return types.Hover(labelled_lines(lines, formats), span and document.lines.range(*span))
