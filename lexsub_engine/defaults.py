"""What an engine assumes where a request is silent."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lexsub_engine.errors import RequestError
from lexsub_engine.types import PAPER_METHODS, Method, Request, check_choice

AnyRequest = Request | Mapping[str, Any]
"""A mapping is in the format of `lexsub batch`."""

# Not `parameters`: a line of someone's corpus must not choose the files that are loaded.
_KEYS = ("text", "start", "end", "mode", "lang", "limit", "pos", "method", "min_score", "widen")


class Defaults:
    """Refuses a bad value at once, not at the first request."""

    def __init__(
        self,
        method: Method,
        lang: str,
        min_score: float | None,
        parameters: Mapping[str, Any] | None,
        stand_ins: bool,
    ) -> None:
        Request("word", 0, 4, method=method, min_score=min_score, stand_ins=stand_ins)
        self.method = method
        self._lang = lang if lang == "auto" else supported(lang)
        self._min_score = min_score
        self._parameters = _checked(method, parameters)
        self._stand_ins = stand_ins

    def complete(self, request: AnyRequest) -> Request:
        if not isinstance(request, Request):
            request = _from_mapping(request)
        method = request.method or self.method
        inherited = self._parameters if method == self.method else {}
        stand_ins = self._stand_ins if request.stand_ins is None else request.stand_ins
        return replace(
            request,
            lang=self.language(request.lang),
            method=method,
            min_score=self._min_score if request.min_score is None else request.min_score,
            parameters=inherited | _checked(method, request.parameters) or None,
            stand_ins=stand_ins if method in PAPER_METHODS else None,
        )

    def language(self, lang: str | None) -> str | None:
        """None where it is to be detected."""
        lang = self._lang if lang is None else lang
        return None if lang == "auto" else supported(lang)


def supported(lang: str) -> str:
    from lexsub_engine.languages import LANGUAGE_CODES

    check_choice("lang", lang, LANGUAGE_CODES)
    return lang


def _checked(method: Method, parameters: Mapping[str, Any] | None) -> dict[str, Any]:
    if parameters is None:
        return {}
    from lexsub_engine.parameters import checked

    return checked(method, parameters)


def _from_mapping(request: object) -> Request:
    """Other keys are the caller's own, and null means the default."""
    if not isinstance(request, Mapping):
        raise RequestError("a request must be an object with text, start and end")
    given = {name: request[name] for name in _KEYS if request.get(name) is not None}
    if missing := [name for name in ("text", "start", "end") if name not in given]:
        raise RequestError(f"the request lacks {' and '.join(missing)}")
    for name in ("start", "end", "limit"):  # Data frames write 10 as 10.0.
        if isinstance(given.get(name), float) and given[name].is_integer():
            given[name] = int(given[name])
    return Request(**given)
