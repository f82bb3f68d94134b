"""Reads a rule file's text into a `Game`, and a game under its options into `Rules`."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...errors import RuleFileError
from ...translation import Text, _, clip, did_you_mean, quote
from ..game import Game, Rules
from ..options import Option, Options, Value
from .assembly.assemble import assemble
from .keys import FORMAT, MOST_CHOICES, SECTIONS, TOP, Key
from .sections import KeyFault, Path, Reading, Section, dotted
from .text import checked_text
from .values import takes

_NAME = r"[^\W_][\w '’-]{0,39}"
_WORD = "[a-z0-9][a-z0-9-]{0,30}"
_LONGEST_TITLE = 60
# These values suit few games, so an option offers one only if it lists that value.
_ON_REQUEST: frozenset[Value] = frozenset(
    {
        "suit-or-uncover", "other-suit", "suit-or-rank", "below-base", "pile", "repeat", "gaps",
        "close-up", "one-pile", "rows",
    }
)  # fmt: skip


def read_game(source: str, *, is_shipped: bool = False) -> Game:
    """Read a rule file. A user's is checked under each option, as tests check the shipped ones."""
    if not is_shipped:
        source = checked_text(source)
    game = Game(source, _parse(source), is_shipped)
    with _placed(source):
        if type(found := game.data.get("format")) is int and found > FORMAT:
            reason = _("this file is in a later format; this patience reads {ours}, so upgrade it")
            raise KeyFault(("format",), reason.format(ours=FORMAT))
        top = Section(Reading(), (), game.data, TOP)
        _describe(game, top)
        if not is_shipped:
            from .unused import check_all_is_used

            check_all_is_used(game, top.reading.noted, _noting_rules)
    return game


def rules_of(game: Game, options: Options) -> Rules:
    with _placed(game.source):
        return _noting_rules(game, options)[0]


def _noting_rules(game: Game, options: Options) -> tuple[Rules, set[Path]]:
    """Return the game's rules under these options, and the keys that were read to make them."""
    top = Section(Reading(game.options, options), (), game.data, TOP)
    try:
        rules, groups, dealt = assemble(top)
        if not game.is_shipped:
            from .assembly.checks import Checks

            Checks(top, rules, groups, dealt).run()
    except KeyFault as fault:
        defaults = {option.name: option.default for option in game.options}
        changed = [f"{name}={value}" for name, value in options.items() if value != defaults[name]]
        under = _(" (with {options})").format(options=", ".join(changed)) if changed else ""
        raise KeyFault(fault.path, str(fault) + under) from None
    return rules, top.reading.noted


@contextmanager
def _placed(source: str) -> Iterator[None]:
    try:
        yield
    except KeyFault as fault:
        from .lines import line_of

        raise RuleFileError(str(fault), dotted(fault.path), line_of(source, fault.path)) from None


def _parse(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except ValueError as error:
        from .lines import syntax_error

        raise syntax_error(source, error) from None


def _describe(game: Game, top: Section) -> None:
    top["format"]
    game.name = " ".join(top["name"].split())
    if not re.fullmatch(_NAME, game.name):
        reason = _("a name has up to 40 letters, digits, spaces and hyphens, and {name} does not")
        raise top.fault("name", reason.format(name=quote(game.name)))
    game.title = top["title"] or Text(game.name)
    if max(map(len, game.title)) > _LONGEST_TITLE:
        raise top.fault("title", _("a text has 1 to {most} characters").format(most=_LONGEST_TITLE))
    game.summary, game.reconstructed = top["summary"], top["reconstructed"]
    game.text = top["text"] or ()
    game.options = tuple(_option(top, name, section) for name, section in top.named("options"))
    if sum(len(option.words) for option in game.options) > MOST_CHOICES:
        reason = _("the options may list at most {most} values in all")
        raise top.fault("options", reason.format(most=MOST_CHOICES))
    for at, option in enumerate(game.options):
        if option.sets and any(other.sets == option.sets for other in game.options[:at]):
            raise KeyFault(("options", option.name, "sets"), _("another option sets this key"))


def _option(top: Section, name: str, section: Section) -> Option:
    if not re.fullmatch(_WORD, name):
        raise section.fault(None, _("an option's name has small letters, digits and hyphens"))
    words = tuple(_word(section, each) for each in section["values"] or ())
    if len(set(words)) < len(words):
        raise section.fault("values", _("a value is given twice"))
    numbers = _numbers(section)
    about = section["about"] or Text("")
    if "sets" not in section:
        if len(words) + len(numbers) < 2:
            raise section.fault("values", _("an option needs sets, or two values or more"))
        return Option(name, words[0] if words else numbers[0], about, words, numbers)
    key, given = _key_set_by(top, section)
    default = _word(section, given, "sets")
    if numbers and not (numbers[0] in key.numbers and numbers[-1] in key.numbers):
        reason = _("{key} takes only {values}").format(key=section["sets"], values=takes(key))
        raise section.fault("range", reason)
    if not (words or numbers):
        words, numbers = ("yes", "no") if key.form == "flag" else key.words, key.numbers
        if isinstance(default, str):  # as for suits = "CDHS", whose numbers are only short forms
            numbers = range(0) if key.form == "string" else numbers
        rare = _ON_REQUEST - {default}
        if section["sets"].endswith(".build") and "none" not in words:  # of foundations
            rare |= {"any"} - {default}
        words = tuple(word for word in words if word not in rare)
        words = tuple(sorted(words, key=lambda word: word != default))
    if default not in words and not (isinstance(default, int) and default in numbers):
        words = (default, *words)
    return Option(name, default, about, words, numbers, section["sets"])


def _word(section: Section, given: object, key: str = "values") -> Value:
    if isinstance(given, bool):
        return "yes" if given else "no"
    if isinstance(given, int) and 0 <= given < 1000:
        return given
    if isinstance(given, str) and re.fullmatch(_WORD, given.lower()):
        return int(given) if given.isdigit() and len(given) < 4 else given.lower()
    raise section.fault(key, _("an option's values are single words or whole numbers"))


def _numbers(section: Section) -> range:
    ends = section["range"]
    if ends is None:
        return range(0)
    if (
        len(ends) != 2
        or not all(type(end) is int for end in ends)
        or not 0 <= ends[0] < ends[1] < 1000
    ):
        raise section.fault("range", _("it takes the lowest number and the highest, as [0, 8]"))
    return range(ends[0], ends[1] + 1)


def _key_set_by(top: Section, option: Section) -> tuple[Key, object]:
    """Return the key that an option sets, and that key's value in the file."""
    sections = {"": top} | {f"piles.{own}.": each for own, each in top.named("piles")}
    present = {*top.data, "foundations"}  # those need no section
    tables = (name for name in SECTIONS if TOP[name].form == "table" and name in present)
    sections |= {f"{name}.": top.table(name) for name in tables}
    settable = {
        prefix + name: (section, name)
        for prefix, section in sections.items()
        for name, key in section.keys.items()
        if key.form in ("choice", "flag", "ranks")
        or name in ("suits", "face-down")
        or prefix + name == "draw.to"
        if name not in ("format", "kind")
    }
    table = option["sets"].partition(".")[0]
    if table in SECTIONS and table not in present:
        reason = _("the file has no [{section}]; add it, or delete this option")
        raise option.fault("sets", reason.format(section=table))
    if option["sets"] not in settable:
        reason = _("{key} is no key that an option can set, in a section of this file")
        reason = reason.format(key=quote(option["sets"]))
        raise option.fault("sets", reason + did_you_mean(option["sets"], settable))
    section, name = settable[option["sets"]]
    if (value := section.peek(name)) is None:
        reason = _("give {key} a value in the file: that is the option's default")
        raise option.fault("sets", reason.format(key=clip(option["sets"])))
    return section.keys[name], value
