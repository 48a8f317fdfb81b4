"""Completions: the substitutes of a word that is followed by the marker, as in `happy;;`."""

from contextlib import suppress
from dataclasses import replace

from lsprotocol import types

from lexsub_engine.errors import LexsubError
from lexsub_server.lsp.configuration import Scope
from lexsub_server.lsp.documents import Document
from lexsub_server.lsp.markup import labelled_lines
from lexsub_server.lsp.session import Session
from lexsub_server.lsp.substitutes import (
    MODES,
    Target,
    find_substitutes,
    find_target,
    marked,
    stand_in_lines,
)
from lexsub_server.prose import Prose
from lexsub_server.prose.offers import Offer, shifted
from lexsub_server.settings import Settings

Span = tuple[int, int]


class Completions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._triggers: list[str] = []
        options = types.CompletionOptions(self._triggers, resolve_provider=True)
        session.connection.handle(types.TEXT_DOCUMENT_COMPLETION, self._answer, options)
        session.connection.handle(types.COMPLETION_ITEM_RESOLVE, self._resolve)
        session.configuration.on_change.append(self._follow_marker)

    def initialize(self) -> None:
        self._triggers.append(self._trigger())

    def _trigger(self) -> str:
        return self._session.configuration.scope().settings.completion_marker[-1]

    def _follow_marker(self) -> None:
        connection, trigger = self._session.connection, self._trigger()
        can_register = connection.supports("text_document.completion.dynamic_registration")
        if can_register and trigger not in self._triggers:
            self._triggers.append(trigger)
            options = {"documentSelector": None, "triggerCharacters": [trigger]}
            connection.register(types.TEXT_DOCUMENT_COMPLETION, options | {"resolveProvider": True})

    async def _answer(self, params: types.CompletionParams) -> types.CompletionList | None:
        return await self._session.answer(params.text_document, params.position, self._complete)

    async def _complete(
        self, document: Document, cursor: int, scope: Scope
    ) -> types.CompletionList | None:
        settings = scope.settings
        asked = document.text.endswith(settings.completion_marker, 0, cursor)
        if not (asked or settings.always_complete):
            return None
        marker = (cursor - len(settings.completion_marker) if asked else cursor, cursor)
        await document.scan(cursor)
        target = _target_before(document.prose, marker, settings)
        if target is None or (word := target.source_span) is None or word[1] != marker[0]:
            return None
        found = await find_substitutes(self._session, target, MODES, settings, asked=asked)
        if asked and found.obstacle:
            self._session.connection.tell(found.obstacle)
        items: dict[str, types.CompletionItem] = {}
        for mode, offers in found.offers.items():
            for offer in offers:
                if item := completion_item(document, word[0], marker, offer):
                    item.detail = marked(mode, offer)
                    item.sort_text = f"{len(items):03}"
                    item.documentation = self._documentation(stand_in_lines(found.stand_ins))
                    if sense := found.word:
                        lemma = offer.suggestion.lemma
                        item.data = [lemma, sense.pos, sense.lang, sense.lemma, *found.stand_ins]
                    items.setdefault(item.label, item)
        # Without a marker the word may still grow, and then needs another answer.
        return types.CompletionList(is_incomplete=not asked, items=[*items.values()])

    async def _resolve(self, item: types.CompletionItem) -> types.CompletionItem:
        match item.data:
            case [str(lemma), pos, str(lang), str(target), *stand_ins]:
                with suppress(LexsubError):
                    engine = self._session.models.engine
                    if gloss := await engine.adefine(lemma, pos, lang, [target]):
                        notice = stand_in_lines([*map(str, stand_ins)])
                        item.documentation = self._documentation([("", gloss), *notice])
        return item

    def _documentation(self, lines: list[tuple[str, str]]) -> types.MarkupContent | None:
        path = "text_document.completion.completion_item.documentation_format"
        return labelled_lines(lines, self._session.connection.capability(path)) if lines else None


def _target_before(prose: Prose, marker: Span, settings: Settings) -> Target | None:
    """Read with the marker taken out, since it is no part of the sentence and may be markup."""
    start, end = marker
    typed = prose.source[start:end]
    prose.edit(start, end, "")
    try:
        return find_target(prose, start, start, settings)
    finally:
        prose.edit(start, start, typed)


def completion_item(
    document: Document, start: int, marker: Span, offer: Offer
) -> types.CompletionItem | None:
    """The main edit runs from the word's start to the cursor. The offer's edits know no marker."""
    word_end, cursor = marker
    start = min([start, *(edit.start for edit in offer.edits if edit.end > start)])
    main = [edit for edit in offer.edits if start <= edit.start and edit.end <= word_end]
    before = [edit for edit in offer.edits if edit.end <= start]
    after = shifted((edit for edit in offer.edits if edit.end > word_end), cursor - word_end)
    range_ = document.lines.range(start, cursor)
    # Neovim applies the other edits after the main one, and does not move them along the line.
    lines = [document.lines.position(edit.start).line for edit in after]
    if range_.start.line != range_.end.line or range_.end.line in lines:
        return None
    in_word = replace(offer.suggestion, edits=shifted(main, -start))
    return types.CompletionItem(
        label=offer.word,
        kind=types.CompletionItemKind.Text,
        filter_text=document.text[start:cursor],
        text_edit=types.TextEdit(range_, in_word.apply(document.text[start:word_end])),
        additional_text_edits=document.text_edits([*before, *after]) or None,
    )
