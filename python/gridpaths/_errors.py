"""Refusals, with the options spelled as keywords."""

import re

from . import _core


class Error(ValueError):
    """A refusal. The message says what is wrong, where, and what to do."""


class InputError(Error):
    """The grid, or the problem that it poses, is at fault."""


class UsageError(Error):
    """An option is malformed, or contradicts another."""


class LimitError(Error):
    """The job is past a limit of size, memory or time."""


_FLAGS = {name for name, takes, *_ in _core.options() if takes == 0}
_WORD_VALUES = "|".join(word for *_, choices in _core.options() for word in choices)


def _keyword(match: re.Match[str]) -> str:
    name, value = match.groups()
    if name is None:
        return match[0]
    if name.startswith("no-"):
        return f"{name[3:].replace('-', '_')}=False"
    keyword = name.replace("-", "_")
    if name in _FLAGS:
        return f"{keyword}=True{value or ''}"
    return f'{keyword}="{value[1:]}"' if value else f"{keyword}="


def refusal(kind: int, message: bytes) -> Error:
    """The exception for one of the library's refusals. The user's own text, in quotes, stays as it is."""
    text = re.sub(
        rf"(?<!\w)'[^']*'|--([a-z][a-z0-9-]*)( (?:{_WORD_VALUES})\b)?", _keyword, message.decode(errors="replace")
    )
    return (InputError, UsageError, LimitError)[kind](text.replace("=: ", ": "))
