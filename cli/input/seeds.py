"""The deals of `--seeds`: a list of seeds and ranges, or a seed a line from standard input."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...engine.dealing.numbered_deals import PYSOL_ODD_DEAL, deal_number
from ...engine.dealing.shuffle import SEED_LIMIT
from ...engine.errors import DealError
from ...engine.referee.variant import Variant
from ...engine.translation import _, clip, quote
from ...formats.records.text.decoding import blocks, why_unreadable
from ..output.exits import UsageError, forbid_together
from ..output.streams import as_typed
from .flags import chosen_variant, plain_seed
from .records import STDIN, Entry, chunks, dealt, entries, names_a_game, source_name, unreadable

_NUMBERS = r"(?i)((?:ms|pysol):)?[0-9]+(?:\.\.[0-9]+)?"
# As text these would be good seeds, but a range or a list was surely meant. A date is let through.
_MISTYPED = (
    r"(?i)(?:ms:|pysol:)?(?:[0-9]*(?:\W+| ?to ?)(?:ms:|pysol:)?[0-9]*|[0-9]+(?:[ ;]+[0-9]+)+)"
)
_GROUPED_END = r"(\.\.(?:\w+:)?[0-9]{1,3})((?:,[0-9]{3})+)(?![^\s,])"  # as in 1..2,500
_BOTH_GROUPED = r"(?:(?:\w+:)?[0-9]{1,3}(?:,[0-9]{3})+(?:\.\.|$)){2}"  # as in 1,000..2,000
_NUMBER_AND_MORE = r"(?i)(?:ms:|pysol:)?[0-9][-0-9]*[\s,;].*"
_PATH = r"(?=.*[^\W\d]).*[/\\].*|.*[^.]\.(?:[a-z]{2,5}|TXT|CSV)"


class _Range(NamedTuple):
    prefix: str
    first: int
    last: int

    def seeds(self) -> Iterator[str]:
        return (f"{self.prefix}{number}" for number in range(self.first, self.last + 1))

    def __str__(self) -> str:
        return f"{self.prefix}{self.first}..{self.last}"


class SeedList(NamedTuple):
    variant: Variant
    items: list[_Range | str] | None  # None when they come from standard input

    @property
    def size(self) -> int | None:
        """The number of seeds is None for standard input, where they may be slow to come."""
        if self.items is None:
            return None
        return sum(1 if isinstance(it, str) else it.last - it.first + 1 for it in self.items)

    def range_meant(self) -> str | None:
        """Return the range `1..N` if this is one number, which may have been meant as a count."""
        lone = re.fullmatch(r"(ms:|pysol:|)([0-9]+)", str(self))
        return f"{lone[1]}1..{lone[2]}" if lone and int(lone[2]) > 1 else None

    def seeds(self) -> Iterator[str]:
        if self.items is None:
            return _piped(self.variant)
        return chain.from_iterable([it] if isinstance(it, str) else it.seeds() for it in self.items)

    def __str__(self) -> str:
        if self.items is None:
            return STDIN
        text = ",".join(map(str, self.items))
        return ", ".join(map(str, self.items)) if re.search(_GROUPED_END, text) else text


def seed_range(variant: Variant, text: str) -> SeedList:
    text = as_typed(text).strip()
    if text == STDIN:
        return SeedList(variant, None)
    if not re.fullmatch(_NUMBERS, text) and os.path.isfile(text):
        reason = _("{file} is a file; to read seeds from it, write --seeds - < FILE")
        raise UsageError(reason.format(file=quote(text)))
    if "," not in text and re.fullmatch(_PATH, text):
        reason = _("{file} looks like a file's name; to read seeds from it, write --seeds - < FILE")
        raise UsageError(reason.format(file=quote(text)))
    if re.fullmatch(_BOTH_GROUPED, text):
        reason = _("in --seeds a comma parts two seeds; write {number}")
        raise UsageError(reason.format(number=clip(text.replace(",", ""))))
    if end := re.search(_GROUPED_END, text):
        before, after = text[: end.end(1)], text[end.end() :]
        number, listed = (before + end[2].replace(",", mark) + after for mark in ("", ", "))
        reason = _("in --seeds, {text} may be one range or a list; write {number} or {listed}")
        raise UsageError(reason.format(text=quote(text), number=clip(number), listed=quote(listed)))
    if re.search(r"[0-9],0[0-9]{2}(?![0-9])", text):  # as in 32,000
        raise _not_seeds(text)
    items = [_item(variant, each.strip(), text) for each in text.split(",")]
    _check_prefixes(items)
    return SeedList(variant, items)


def _not_seeds(text: str) -> UsageError:
    reason = _(
        "--seeds takes a range such as 1..100 or ms:1..32000, or a list as 3,9,14..20, not {text}"
    )
    return UsageError(reason.format(text=quote(text)))


def _item(variant: Variant, item: str, text: str) -> _Range | str:
    if ".." in item:
        return _range(variant, item)
    if not item or re.fullmatch(_MISTYPED, item):
        raise _not_seeds(item or text)
    return plain_seed(variant, item)


def _range(variant: Variant, text: str) -> _Range:
    first, _dots, last = (part.strip() for part in text.lower().partition(".."))
    program, colon, first = first.rpartition(":")
    prefix = program + colon
    last = last.removeprefix(prefix)
    if not all(
        end.isascii() and end.isdigit() and len(end) <= SEED_LIMIT for end in (first, last)
    ) or (prefix and not deal_number(prefix + first)):
        raise _not_seeds(text)
    if int(first) > int(last):
        raise UsageError(_("the range {text} runs backwards").format(text=quote(text)))
    for end in (first, last):
        plain_seed(variant, prefix + end)
    if prefix == "pysol:" and int(first) < (odd := PYSOL_ODD_DEAL.number) < int(last):
        reason = _("PySolFC itself deals other cards for its number 32000; leave it out: {seeds}")
        parts = _Range(prefix, int(first), odd - 1), _Range(prefix, odd + 1, int(last))
        raise UsageError(reason.format(seeds=",".join(map(str, parts))))
    return _Range(prefix, int(first), int(last))


def _check_prefixes(items: Iterable[_Range | str]) -> None:
    """Refuse a plain number after a prefixed one: in `ms:3,9` the 9 may be Microsoft's or ours."""
    prefix = ""
    for item in map(str, items):
        if match := re.fullmatch(_NUMBERS, item):
            if prefix and not match[1]:
                reason = _(
                    "in --seeds, write {prefix}{item} if that is meant; plain numbers go before "
                    "those with a prefix"
                )
                raise UsageError(reason.format(prefix=prefix, item=item))
            prefix = match[1] or ""


def _piped(variant: Variant) -> Iterator[str]:
    """Yield each seed of standard input as soon as its line is whole. A bad one ends the run."""
    source, seed = source_name(STDIN), None
    lines = (line for block in blocks(chunks(STDIN), "utf-8") for line in block.split("\n")[:-1])
    try:
        for number, line in enumerate(map(str.strip, lines), 1):
            if not line or line[0] == "#":
                continue
            try:
                seed = _seed_of_line(variant, line)
            except DealError as error:
                raise UsageError(f"{source}:{number}: {error}") from None
            yield seed
    except OSError as error:
        raise UsageError(f"{source}: {unreadable(error)}") from None
    if seed is None:
        raise UsageError(_("{source}: there is no seed in it").format(source=source))


def _seed_of_line(variant: Variant, line: str) -> str:
    if reason := why_unreadable(line, 0):
        raise DealError(reason)
    if line == "null" or line[0] == "{" or line[0] == line[-1] == '"':
        reason = _("{text} is JSON, not a seed; jq -r '.seed // empty' writes bare seeds")
        raise DealError(reason.format(text=quote(line)))
    if re.match(r"(?i)(?:game|seed): |(?:\w+:)?[0-9]+(?:\.\.|,)[0-9][0-9.,]*$", line):
        reason = _("--seeds - takes one seed a line, not {text}")
        raise DealError(reason.format(text=quote(line)))
    seed = plain_seed(variant, line)
    if any(re.fullmatch(pattern, line) for pattern in (_MISTYPED, _NUMBER_AND_MORE)):
        reason = _("the line {text} holds more than a seed; write one seed a line, or use --seed")
        raise DealError(reason.format(text=quote(line)))
    return seed


def entries_or_deals(
    arguments: list[str] | None,
    game: str | None,
    seed: str | None,
    rules: list[str] | None,
    seeds: str | None,
    *,
    encoding: str | None = None,
    writes_records: bool = False,
) -> tuple[Iterator[Entry], int | None]:
    """Return the entries for a command that has `--seeds` too, and their number if it is known."""
    forbid_together(seed=seed, seeds=seeds)
    if seeds is None:
        found = entries(
            arguments, game, seed, rules, encoding=encoding, writes_records=writes_records
        )
        return found, None
    if game is not None or not arguments or arguments[1:] or not names_a_game(arguments[0], True):
        raise UsageError(
            _("{flag} goes with a game's name, not with a record").format(flag="--seeds")
        )
    variant = chosen_variant(arguments[0], rules)
    asked = seed_range(variant, seeds)
    deals = (dealt(variant, each, number) for number, each in enumerate(asked.seeds(), 1))
    return (Entry(variant.game.name, each) for each in deals), asked.size
