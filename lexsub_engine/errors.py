"""Errors whose message is one line that a user can act on."""


class LexsubError(Exception):
    """The base of every error that lexsub raises on purpose."""


class RequestError(LexsubError, ValueError):
    """The request is malformed, or past a stated limit."""


class SetupError(LexsubError):
    """A model could not be fetched, prepared or loaded."""
