"""The two kinds of value that everything else is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """A frozen value that is stored or read from a file. A misspelt key is a fault."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, checked like any other."""
        return type(self)(**{**self.__dict__, **changes})


@dataclass(frozen=True)
class Note:
    """Something to tell the table: a stable code and its facts. `ui.text` finds the words."""

    code: str
    facts: Mapping[str, Any] = field(default_factory=dict)


def note(code: str, /, **facts: Any) -> Note:
    return Note(code, facts)
