"""Code actions: synonyms, then simpler words, then the quick fixes of a hint."""

from collections.abc import Sequence

from lsprotocol import types

from lexsub_engine.types import Mode
from lexsub_server.lsp.configuration import Configuration
from lexsub_server.lsp.connection import Connection
from lexsub_server.lsp.documents import Document, Documents
from lexsub_server.lsp.hints import Hints, diagnostic
from lexsub_server.lsp.ignore import ignore_commands
from lexsub_server.lsp.models import Models
from lexsub_server.lsp.substitutes import MODES, Offer, find_substitutes, find_target

QUICK_FIX = types.CodeActionKind.QuickFix.value
KINDS = {mode: f"refactor.rewrite.{mode}" for mode in MODES}
_TITLES = {
    KINDS["synonym"]: "Synonym: {}",
    KINDS["simpler"]: "Simpler: {}",
    QUICK_FIX: "Replace with “{}”",
}
_NO_TARGET = "Put the cursor on a word of prose, or select a short phrase."


class CodeActions:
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
        options = types.CodeActionOptions(code_action_kinds=[*_TITLES])
        connection.handle(types.TEXT_DOCUMENT_CODE_ACTION, self._answer, options)

    async def _answer(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        document = self._documents.visit(params.text_document.uri, params.range.start)
        if document is None:
            return []
        return await document.unless_changed(self._actions(document, params))

    async def _actions(
        self, document: Document, params: types.CodeActionParams
    ) -> list[types.CodeAction]:
        only = params.context.only or []
        span = document.lines.span(params.range)
        modes = [mode for mode in MODES if _is_wanted(KINDS[mode], only)]
        actions: list[types.CodeAction] = []
        if modes and params.context.trigger_kind != types.CodeActionTriggerKind.Automatic:
            await document.scan(span[0])
            actions += await self._rewrites(document, span, modes, only)
        if _is_wanted(QUICK_FIX, only):
            actions += await self._quick_fixes(document, span)
        return _without_repeats(actions)

    async def _rewrites(
        self, document: Document, span: tuple[int, int], modes: list[Mode], only: Sequence[str]
    ) -> list[types.CodeAction]:
        await self._configuration.settled()
        settings = self._configuration.scope(document.uri).settings
        target = find_target(document.prose, *span, settings)
        if target is None:
            return self._explain(_NO_TARGET, only)
        found = await find_substitutes(self._models, target, modes, settings, asked=True)
        actions = [
            self._replacement(document, KINDS[mode], offer)
            for mode, offers in found.offers.items()
            for offer in offers
        ]
        wanted = "synonym" if "synonym" in modes else "simpler word"
        reason = found.obstacle or found.note or f"No {wanted} fits “{target.text}” here."
        actions = actions or self._explain(reason, only)
        if found.obstacle and not actions:
            self._connection.tell(found.obstacle)
        return actions

    def _explain(self, reason: str, only: Sequence[str]) -> list[types.CodeAction]:
        """For a client that asked for our kinds by name, and can show why there are none."""
        named = [kind for kind in KINDS.values() if kind in only]
        if named and self._connection.supports("text_document.code_action.disabled_support"):
            disabled = types.CodeActionDisabled(reason)
            return [types.CodeAction("No suggestions", named[0], disabled=disabled)]
        return []

    async def _quick_fixes(
        self, document: Document, span: tuple[int, int]
    ) -> list[types.CodeAction]:
        hint = await self._hints.at(document, *span)
        if hint is None:
            return []
        actions = [self._replacement(document, QUICK_FIX, offer) for offer in hint.offers]
        actions[0].is_preferred = True
        in_workspace = self._configuration.scope(document.uri).folder is not None
        for command in ignore_commands(hint.word, document.uri, in_workspace=in_workspace):
            actions.append(types.CodeAction(command.title, QUICK_FIX, command=command))
        for action in actions:
            action.diagnostics = [diagnostic(document, hint)]
        return actions

    def _replacement(self, document: Document, kind: str, offer: Offer) -> types.CodeAction:
        edits = document.text_edits(offer.edits)
        if self._connection.supports("workspace.workspace_edit.document_changes"):
            version = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
            edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(version, edits)])
        else:
            edit = types.WorkspaceEdit(changes={document.uri: edits})
        word = offer.suggestion.word
        data = {"word": word, "score": offer.suggestion.score, "preview": offer.preview}
        return types.CodeAction(_TITLES[kind].format(word), kind, edit=edit, data=data)


def _is_wanted(kind: str, only: Sequence[str]) -> bool:
    return not only or any(not root or f"{kind}.".startswith(root + ".") for root in only)


def _without_repeats(actions: list[types.CodeAction]) -> list[types.CodeAction]:
    """Each kind keeps its best word, and after that only words that are not listed yet."""
    kept: list[types.CodeAction] = []
    listed = set()
    for action in actions:
        word = action.data["word"] if action.data else action.title
        if word not in listed or action.kind != kept[-1].kind:
            kept.append(action)
        listed.add(word)
    return kept
