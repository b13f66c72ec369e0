"""Refusals. The core raises them, with the options spelled as keywords."""


class Error(ValueError):
    """A refusal. The message says what is wrong, where, and what to do."""


class InputError(Error):
    """The grid, or the problem that it poses, is at fault."""


class UsageError(Error):
    """An option is malformed, or contradicts another."""


class LimitError(Error):
    """The job is past a limit of size, memory or time."""
