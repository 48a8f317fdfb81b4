"""Completions: the substitutes of a word that is followed by the marker, as in `happy;;`."""

from dataclasses import replace

from lsprotocol import types

from lexsub_engine.errors import LexsubError
from lexsub_server.lsp.configuration import Configuration
from lexsub_server.lsp.connection import Connection
from lexsub_server.lsp.documents import Document, Documents
from lexsub_server.lsp.markup import labelled_lines
from lexsub_server.lsp.models import Models
from lexsub_server.lsp.substitutes import (
    MODES,
    Offer,
    Target,
    find_substitutes,
    find_target,
    shifted,
)
from lexsub_server.prose import Prose
from lexsub_server.settings import Settings

Span = tuple[int, int]


class Completions:
    def __init__(
        self,
        connection: Connection,
        documents: Documents,
        configuration: Configuration,
        models: Models,
    ) -> None:
        self._connection = connection
        self._documents = documents
        self._configuration = configuration
        self._models = models
        self._triggers: list[str] = []
        options = types.CompletionOptions(self._triggers, resolve_provider=True)
        connection.handle(types.TEXT_DOCUMENT_COMPLETION, self._answer, options)
        connection.handle(types.COMPLETION_ITEM_RESOLVE, self._resolve)
        configuration.on_change.append(self._follow_marker)

    def initialize(self) -> None:
        self._triggers.append(self._trigger())

    def _trigger(self) -> str:
        return self._configuration.scope().settings.completion_marker[-1]

    def _follow_marker(self) -> None:
        trigger = self._trigger()
        can_register = self._connection.supports("text_document.completion.dynamic_registration")
        if can_register and trigger not in self._triggers:
            self._triggers.append(trigger)
            options = {"documentSelector": None, "triggerCharacters": [trigger]}
            self._connection.register(
                types.TEXT_DOCUMENT_COMPLETION, options | {"resolveProvider": True}
            )

    async def _answer(self, params: types.CompletionParams) -> types.CompletionList | None:
        document = self._documents.visit(params.text_document.uri, params.position)
        if document is None:
            return None
        return await document.unless_changed(self._complete(document, document.focus))

    async def _complete(self, document: Document, cursor: int) -> types.CompletionList | None:
        await self._configuration.settled()
        settings = self._configuration.scope(document.uri).settings
        asked = document.text.endswith(settings.completion_marker, 0, cursor)
        if not (asked or settings.always_complete):
            return None
        marker = (cursor - len(settings.completion_marker) if asked else cursor, cursor)
        await document.scan(cursor)
        target = _target_before(document.prose, marker, settings)
        if target is None or (word := target.source_span) is None or word[1] != marker[0]:
            return None
        found = await find_substitutes(self._models, target, MODES, settings, asked=asked)
        if asked and found.obstacle:
            self._connection.tell(found.obstacle)
        items: dict[str, types.CompletionItem] = {}
        for mode, offers in found.offers.items():
            for offer in offers:
                if found.word and (item := completion_item(document, word[0], marker, offer)):
                    item.detail = mode
                    item.sort_text = f"{len(items):03}"
                    sense = found.word
                    item.data = [offer.suggestion.lemma, sense.pos, sense.lang, sense.lemma]
                    items.setdefault(item.label, item)
        # Without a marker the word may still grow, and then needs another answer.
        return types.CompletionList(is_incomplete=not asked, items=[*items.values()])

    async def _resolve(self, item: types.CompletionItem) -> types.CompletionItem:
        match item.data:
            case [str(lemma), pos, str(lang), str(target)]:
                try:
                    gloss = await self._models.engine.adefine(lemma, pos, lang, [target])
                except LexsubError:
                    return item
                formats = self._connection.capability(
                    "text_document.completion.completion_item.documentation_format"
                )
                item.documentation = labelled_lines([("", gloss)], formats) if gloss else None
        return item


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
        label=offer.suggestion.word,
        kind=types.CompletionItemKind.Text,
        filter_text=document.text[start:cursor],
        text_edit=types.TextEdit(range_, in_word.apply(document.text[start:word_end])),
        additional_text_edits=document.text_edits([*before, *after]) or None,
    )
