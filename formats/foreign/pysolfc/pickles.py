"""Reads pickles as plain data. Nothing that a pickle names is imported, looked up or called.

`pickletools` cuts the bytes into instructions, and acts on none. Every class, and whatever would be
made by calling one, becomes a `StandIn`. No value is hashed, compared or walked here, so a value
that holds itself, or another many times over, costs no more than its bytes.
"""

from __future__ import annotations

import pickletools
import warnings
from io import BytesIO
from typing import Any

from ....engine.translation import _

_MOST_MARKS = 100  # a save nests under ten deep
_MOST_MEMOS = 500_000
_MOST_INSTRUCTIONS = 1_000_000  # a step of a history takes about twenty

_VALUES = frozenset(
    {
        "INT", "BININT", "BININT1", "BININT2", "LONG", "LONG1", "LONG4", "FLOAT", "BINFLOAT",
        "STRING", "BINSTRING", "SHORT_BINSTRING", "BINBYTES", "SHORT_BINBYTES", "BINBYTES8",
        "UNICODE", "SHORT_BINUNICODE", "BINUNICODE", "BINUNICODE8", "BYTEARRAY8", "NONE",
    }
)  # fmt: skip
_TUPLES = {"EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}
_CALLS = {"REDUCE": 1, "NEWOBJ": 1, "NEWOBJ_EX": 2}  # the values that follow the class


class PickleError(Exception):
    """Its text says what is wrong."""


class StandIn:
    """A class or an instance: the class's last name, and the instance's attributes."""

    __slots__ = ("fields", "name")

    def __init__(self, name: object) -> None:
        self.name: str = name.name if isinstance(name, StandIn) else ""
        if isinstance(name, str):
            self.name = name
        self.fields: dict[str, object] = {}


class Pickles:
    """Several in a row, which share one memo. Tuples and sets are read as lists."""

    def __init__(self, data: bytes) -> None:
        self._file = BytesIO(data)
        self._instructions = 0
        self._memo: dict[int, object] = {}
        self._stack: list[Any] = []
        self._marked: list[list[Any]] = []

    def next(self) -> object:
        self._stack, self._marked = [], []
        try:
            with warnings.catch_warnings(action="ignore"):  # of bad escapes in old strings
                for opcode, argument, _at in pickletools.genops(self._file):
                    self._instructions += 1
                    if self._instructions > _MOST_INSTRUCTIONS:
                        raise PickleError(_("it holds too many objects"))
                    self._obey(opcode.name, argument)
            return self._stack.pop()
        except (ValueError, LookupError, OverflowError):
            raise PickleError(_("it is cut short, or is not what PySolFC writes")) from None

    def _obey(self, name: str, argument: Any) -> None:
        if name in _VALUES:
            self._stack.append(argument)
        elif name in ("NEWTRUE", "NEWFALSE"):
            self._stack.append(name == "NEWTRUE")
        elif name in ("MEMOIZE", "PUT", "BINPUT", "LONG_BINPUT"):
            key = len(self._memo) if argument is None else argument
            if not 0 <= key < _MOST_MEMOS:
                raise PickleError(_("it holds too many objects"))
            self._memo[key] = self._stack[-1]
        elif name in ("GET", "BINGET", "LONG_BINGET"):
            self._stack.append(self._memo[argument])
        elif name == "MARK":
            if len(self._marked) >= _MOST_MARKS:
                raise PickleError(_("it is nested too deeply"))
            self._marked.append(self._stack)
            self._stack = []
        elif name == "POP" and self._stack:
            self._stack.pop()
        elif name in ("POP", "POP_MARK"):
            self._since_mark()
        elif name == "DUP":
            self._stack.append(self._stack[-1])
        elif name in ("APPEND", "APPENDS", "ADDITEMS"):
            items = self._top(1) if name == "APPEND" else self._since_mark()
            if isinstance(self._stack[-1], list):
                self._stack[-1] += items
        elif name in ("SETITEM", "SETITEMS"):
            items = self._top(2) if name == "SETITEM" else self._since_mark()
            if isinstance(self._stack[-1], dict):
                self._stack[-1].update(_named(items))
        elif name == "BUILD":
            state = self._stack.pop()
            if isinstance(self._stack[-1], StandIn) and isinstance(state, dict):
                self._stack[-1].fields = state
        elif name not in ("PROTO", "FRAME", "STOP"):
            made = self._make(name, argument)
            self._stack.append(made)

    def _make(self, name: str, argument: Any) -> object:
        if name in _TUPLES:
            return self._top(_TUPLES[name])
        if name in ("EMPTY_LIST", "EMPTY_SET"):
            return []
        if name in ("TUPLE", "LIST", "FROZENSET"):
            return self._since_mark()
        if name in ("EMPTY_DICT", "DICT"):
            return _named(self._since_mark() if name == "DICT" else [])
        if name in ("GLOBAL", "INST"):
            if name == "INST":
                self._since_mark()
            return StandIn(argument.rpartition(" ")[2])
        if name == "STACK_GLOBAL":
            return StandIn(self._top(2)[1])
        if name == "OBJ":
            return StandIn(self._since_mark()[0])
        called, arguments, *_keywords = self._top(1 + _CALLS[name])
        made = StandIn(called)
        if made.name == "_reconstructor" and isinstance(arguments, list):  # of the old protocols
            return StandIn(arguments[0])
        return made

    def _top(self, count: int) -> list[Any]:
        return [self._stack.pop() for _each in range(count)][::-1]

    def _since_mark(self) -> list[Any]:
        items, self._stack = self._stack, self._marked.pop()
        return items


def _named(items: list[Any]) -> dict[str, object]:
    """Only attributes are wanted, so an entry whose key is not text is dropped."""
    pairs = zip(items[::2], items[1::2], strict=True)
    return {key: value for key, value in pairs if isinstance(key, str)}
