"""A table of a rule file, read under a choice of options.

Each key that is read is noted. The reader asks for a key only where it matters, so one that is
never noted, under any option, would have been ignored.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...errors import RulesError
from ...translation import _, clip, closest, did_you_mean, quote
from ..options import Option, Options
from .keys import GROUPS, MORE_PILES, SECTIONS, TOP, Key
from .values import checked, takes

Path = tuple[str | int, ...]  # a number is a place in a list, from 0


class KeyFault(RulesError):  # noqa: N818 - it never leaves this package
    """What is wrong at one key. The reader adds the file and the line."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(reason)
        self.path = path


def dotted(path: Path) -> str:
    """As `deal[2].cards`, counting from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{clip(part)}" for part in path)
    return "".join(parts).removeprefix(".")


class Reading:
    """What the sections of one file share."""

    def __init__(self, options: tuple[Option, ...] = (), chosen: Options | None = None) -> None:
        self.options = {option.name: option for option in options}
        self.chosen = {option.name: option.default for option in options} | dict(chosen or {})
        self.overrides: dict[Path, object] = {
            tuple(option.sets.split(".")): self.chosen[option.name]
            for option in options
            if option.sets and self.chosen[option.name] != option.default
        }
        self.noted: set[Path] = set()


class Section:
    def __init__(
        self, reading: Reading, path: Path, data: Mapping[str, Any], keys: Mapping[str, Key]
    ) -> None:
        self.reading, self.path, self.data, self.keys = reading, path, data, keys
        for name in data:
            if name not in keys:
                raise self.fault(name, _unknown(name, keys))
        for name, key in keys.items():
            if key.needed and name not in data:
                reason = _("this key is needed; it takes {values}")
                raise self.fault(name, reason.format(values=takes(key)))

    def fault(self, name: str | None, reason: str) -> KeyFault:
        return KeyFault(self.path if name is None else (*self.path, name), reason)

    def __contains__(self, name: str) -> bool:
        return name in self.data or (*self.path, name) in self.reading.overrides

    def __getitem__(self, name: str) -> Any:
        self.reading.noted.add((*self.path, name))
        return self.peek(name)

    def peek(self, name: str) -> Any:
        """The value, without counting the key as used."""
        key = self.keys[name]
        given = self.reading.overrides.get((*self.path, name), self.data.get(name, key.default))
        try:
            return None if given is None else checked(key, given)
        except RulesError as error:
            raise self.fault(name, str(error)) from None

    def need(self, name: str) -> Any:
        if name not in self:
            reason = _("this key is needed here; it takes {values}")
            raise self.fault(name, reason.format(values=takes(self.keys[name])))
        return self[name]

    def table(self, name: str) -> Section:
        """An empty one, if the file has none."""
        return Section(self.reading, (name,), self[name] or {}, SECTIONS[name])

    def named(self, name: str) -> Iterator[tuple[str, Section]]:
        for own, data in (self[name] or {}).items():
            keys = SECTIONS[name]
            if keys is MORE_PILES:
                kind = {"kind": data["kind"]} if "kind" in data else {}
                keys = keys | GROUPS[Section(self.reading, (name, own), kind, keys)["kind"]]
            yield own, Section(self.reading, (name, own), data, keys)

    def entries(self, name: str) -> Iterator[Section]:
        """Yield the entries of a list that count under the options chosen."""
        for place, data in enumerate(self[name] or ()):
            entry = Section(self.reading, (name, place), data, SECTIONS[name])
            if "if" not in entry or entry._applies():
                yield entry

    def _applies(self) -> bool:
        options = self.reading.options
        name, equals, value = (part.strip() for part in self["if"].lower().partition("="))
        if not equals or name not in options:
            reason = _("it takes an option of this file and its value, as name=value, not {text}")
            raise self.fault(
                "if", reason.format(text=quote(self["if"])) + did_you_mean(name, options)
            )
        self.reading.noted.add(("options", name))
        try:
            return options[name].read(value) == self.reading.chosen[name]
        except RulesError as error:
            raise self.fault("if", str(error)) from None


def _unknown(name: str, keys: Mapping[str, Key]) -> str:
    reason = _("there is no such key")
    if name in TOP and keys is not TOP and TOP[name].form != "table":
        return _("this key belongs at the top of the file, above the first [section]")
    if closest(name, keys, 0.7):
        return reason + did_you_mean(name, keys)
    if homes := [section for section, others in SECTIONS.items() if name in others]:
        return reason + _(" here; it belongs under [{section}]").format(section=homes[0])
    return reason + (
        did_you_mean(name, keys) or _("; the keys here are {keys}").format(keys=", ".join(keys))
    )
