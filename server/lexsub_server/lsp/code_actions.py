"""Code actions: a hint's quick fixes, synonyms, simpler words, and ways to ignore the hint."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from lsprotocol import types

from lexsub_engine.types import Mode
from lexsub_server.lsp.configuration import Scope
from lexsub_server.lsp.documents import Document
from lexsub_server.lsp.hints import Hints, diagnostic
from lexsub_server.lsp.ignore import ignore_commands
from lexsub_server.lsp.session import Session
from lexsub_server.lsp.substitutes import MODES, find_substitutes, find_target, marked
from lexsub_server.prose.offers import Offer
from lexsub_server.settings import Settings

QUICK_FIX = types.CodeActionKind.QuickFix.value
KINDS = {mode: f"refactor.rewrite.{mode}" for mode in MODES}
_TITLES = {
    KINDS["synonym"]: "Synonym: {}",
    KINDS["simpler"]: "Simpler: {}",
    QUICK_FIX: "Replace with “{}”",
}
_NO_TARGET = "Put the cursor on a word of prose, or select a short phrase."

_OffersByKind = dict[str, Sequence[Offer]]


class CodeActions:
    def __init__(self, session: Session, hints: Hints) -> None:
        self._session = session
        self._hints = hints
        options = types.CodeActionOptions(code_action_kinds=[*_TITLES])
        session.connection.handle(types.TEXT_DOCUMENT_CODE_ACTION, self._answer, options)

    async def _answer(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        if not any(_is_wanted(kind, params.context) for kind in _TITLES):
            return []
        work = partial(self._actions, params)
        return await self._session.answer(params.text_document, params.range.start, work) or []

    async def _actions(
        self, params: types.CodeActionParams, document: Document, _: int, scope: Scope
    ) -> list[types.CodeAction]:
        context, span = params.context, document.lines.span(params.range)
        modes = [mode for mode in MODES if _is_wanted(KINDS[mode], context)]
        offers: _OffersByKind = {}
        excuse: list[types.CodeAction] = []
        if modes and context.trigger_kind != types.CodeActionTriggerKind.Automatic:
            offers, excuse = await self._rewrites(document, span, modes, context, scope.settings)
        hint = None
        if _is_wanted(QUICK_FIX, context) and (hint := await self._hints.at(document, *span)):
            offers = {QUICK_FIX: hint.offers, **offers}
        actions = [self._replacement(document, *each) for each in _without_repeats(offers)]
        if hint:
            actions[0].is_preferred = True
            commands = ignore_commands(hint.word, document.uri, in_workspace=bool(scope.folder))
            actions += [types.CodeAction(each.title, QUICK_FIX, command=each) for each in commands]
            for action in actions:
                if action.kind == QUICK_FIX:
                    action.diagnostics = [diagnostic(document, hint)]
        return actions + excuse

    async def _rewrites(
        self,
        document: Document,
        span: tuple[int, int],
        modes: list[Mode],
        context: types.CodeActionContext,
        settings: Settings,
    ) -> tuple[_OffersByKind, list[types.CodeAction]]:
        """The offers, or else an action that says why there are none."""
        await document.scan(span[0])
        if (target := find_target(document.prose, *span, settings)) is None:
            return {}, self._excuse(_NO_TARGET, context)
        found = await find_substitutes(self._session, target, modes, settings, asked=True)
        if any(found.offers.values()):
            return {KINDS[mode]: offers for mode, offers in found.offers.items()}, []
        unsafe = f"“{found.target.text}” cannot be replaced here without breaking the markup."
        excuse = self._excuse(found.obstacle or found.note or unsafe, context)
        if found.obstacle and not excuse:
            self._session.connection.tell(found.obstacle)
        return {}, excuse

    def _excuse(self, reason: str, context: types.CodeActionContext) -> list[types.CodeAction]:
        """For a client that asked for our kinds by name, and can show why there are none."""
        named = [kind for kind in KINDS.values() if kind in (context.only or ())]
        can_show = self._session.connection.supports("text_document.code_action.disabled_support")
        if named and can_show:
            disabled = types.CodeActionDisabled(reason)
            return [types.CodeAction("No suggestions", named[0], disabled=disabled)]
        return []

    def _replacement(self, document: Document, kind: str, offer: Offer) -> types.CodeAction:
        edits = document.text_edits(offer.edits)
        if self._session.connection.supports("workspace.workspace_edit.document_changes"):
            version = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
            edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(version, edits)])
        else:
            edit = types.WorkspaceEdit(changes={document.uri: edits})
        data = {"word": offer.word, "score": offer.suggestion.score, "preview": offer.preview}
        if offer.phrase:
            data["phrase"] = offer.phrase
        if offer.suggestion.stand_ins:
            data["standIns"] = offer.suggestion.stand_ins
        title = _TITLES[kind].format(offer.word)
        if offer.phrase and kind != QUICK_FIX:  # Nothing else shows that more than a word will go.
            title += f", for “{offer.phrase}”"
        return types.CodeAction(marked(title, offer), kind, edit=edit, data=data)


def _is_wanted(kind: str, context: types.CodeActionContext) -> bool:
    return any(not root or f"{kind}.".startswith(root + ".") for root in context.only or [""])


def _without_repeats(offers: Mapping[str, Sequence[Offer]]) -> Iterator[tuple[str, Offer]]:
    """Each kind in turn takes its best free word. Any other goes to the first kind that has it."""
    owners: dict[str, str] = {}
    for kind, listed in offers.items():
        if best := next((offer.word for offer in listed if offer.word not in owners), None):
            owners[best] = kind
    for kind, listed in offers.items():
        yield from ((kind, each) for each in listed if owners.setdefault(each.word, kind) == kind)
