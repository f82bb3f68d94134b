"""Takes off what e-mail, Markdown, Word and spreadsheets add to a record.

This is tried only on a record that is refused as it stands. Marks become spaces, so that an error
keeps its column, and prose becomes comments, so that nothing is lost.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...notation.cards import GAP, GAPS, HYPHENS, SOFT_BREAKS
from ...notation.moves import tokens
from .lines import TAG, holds_card_move, holds_move, only_moves, split_comment
from .russian import holds_russian_move
from .tags import KNOWN, tag_name

# Word's no-break hyphen, some rarer dashes, and the Wingdings arrow that it makes of `->`.
_WORD_DASHES = str.maketrans(dict.fromkeys("\x1e―﹣－", "-") | {"\uf0e0": "→"})
_SOFT_HYPHENS = "[\xad\x1f]"

_QUOTING = re.compile(f"{GAP}*+(?:>{GAP}*+)++")
_BULLET = re.compile(f"{GAP}*+(?:[•◦▪‣·●○■\uf0b7\uf0a7]|[{HYPHENS}*+](?={GAP}|$)|o(?=\t))")
_FENCE = re.compile(f"{GAP}*+(?:```++|~~~++){GAP}*+[\\w-]*+{GAP}*+")
_QUOTED_CELL = re.compile('(?:^|(?<=[,;\t])) *+["“„]((?:[^"“”„]|"")*+)["“”] *+(?=[,;\t]|$)')
_TAG_IN_CELLS = re.compile(r"( *+[^\W\d_][\w -]{0,40}?)(?: *+:)? *+[,;\t]++")
_COLUMN_HEADS = frozenset({"no", "n", "nr", "number", "№", "move", "moves", "номер", "ход", "ходы"})
_BARE_NUMBER = re.compile(f"(?<![^{GAPS},;])[0-9]{{1,7}}(?![^{GAPS},;])")
# In `2 C-f` or `draw * 5`, the number is part of a move.
_SUIT_NEXT = re.compile(f"(?i) ++(?:[cdhsтбчп♣♦♥♠](?!\\w)|[{HYPHENS}>→@*])")


class Cleaned(NamedTuple):
    text: str
    unplayed: list[int]  # the lines, from 0, that became comments though they hold a move


def clean_paste(text: str) -> Cleaned:
    lines = re.split(f"[\n{SOFT_BREAKS}]", text)[:-1]
    lines = [_with_plain_dashes(_blanked(_QUOTING, line)) for line in lines]
    rules = {at: line for at, line in enumerate(lines) if line.lstrip(GAPS).startswith("|")}
    lines = ["" if at in rules else line for at, line in enumerate(lines)]
    signed = set(_signatures(lines))
    lines = _out_of_cells([_blanked(_BULLET, line) for line in lines], signed)
    unplayed = []
    for at in sorted(signed.union(_outside_fences(lines))):
        words = split_comment(lines[at])[0]
        is_move = holds_card_move(words) or only_moves(words) or holds_russian_move(words)
        if is_move or _tag_of(words) in KNOWN:
            unplayed.append(at)
        lines[at] = f"# {lines[at].strip(GAPS)}" if words.strip(GAPS) else lines[at]
    russian = set(_russian_moves(lines))
    lines = [
        "" if _FENCE.fullmatch(line) else _without_stops(line, at in russian)
        for at, line in enumerate(lines)
    ]
    starts = [at for at, line in enumerate(lines) if _tag_of(line) == "game"]
    for start, end in pairwise([0, *starts, len(lines)]):
        are_russian = [at in russian for at in range(start, end)]
        lines[start:end] = _without_bare_numbers(lines[start:end], are_russian)
    for at, line in rules.items():  # the lines of a carried rule file stay as they are
        lines[at] = f"# {line}" if at in signed else line
    return Cleaned("".join(line + "\n" for line in lines), unplayed)


def _russian_moves(lines: list[str]) -> Iterator[int]:
    """The lines that hold them, but for those that may be the title of a record below."""
    found: list[int] = []
    may_be_title = True
    sure = 0  # how many of those found stand in a record, with no blank line above them
    first = next((at for at, line in enumerate(lines) if _tag_of(line) == "game"), 0)
    for at, line in enumerate(lines[first:], first):
        if name := _tag_of(line):
            is_ending = name == "result"
            yield from found if is_ending else found[:sure]
            found, sure, may_be_title = [], 0, False
        elif not line.strip(GAPS):
            may_be_title = True
        elif holds_russian_move(split_comment(line)[0]):
            found.append(at)
            sure += not may_be_title
    yield from found


def _blanked(mark: re.Pattern[str], line: str) -> str:
    match = mark.match(line)
    return " " * match.end() + line[match.end() :] if match else line


def _with_plain_dashes(line: str) -> str:
    if _tag_of(line) and _is_free_text(line, line):
        return line
    line = line.translate(_WORD_DASHES)
    if re.search(_SOFT_HYPHENS, line):
        return re.sub("[^ ,;\t]++", _without_soft_hyphens, line)
    return line


def _without_soft_hyphens(word: re.Match[str]) -> str:
    """Some programs show one as a dash, and others only where a line breaks."""
    hidden, shown = (re.sub(_SOFT_HYPHENS, dash, word[0]) for dash in ("", "-"))
    return shown if holds_card_move(shown) and not holds_card_move(hidden) else hidden


def _tag_of(line: str) -> str | None:
    tag = TAG.match(line)
    return tag_name(tag["name"]) if tag else None


def _signatures(lines: list[str]) -> Iterator[int]:
    """The lines from each `-- ` to the next `game:`."""
    inside = False
    for at, line in enumerate(lines):
        inside = line.strip(GAPS) == "--" or (
            inside and _tag_of(_cells_as_text(_blanked(_BULLET, line))) != "game"
        )
        if inside:
            yield at


def _outside_fences(lines: list[str]) -> Iterator[int]:
    """The prose round a Markdown block. A line that begins as a record's would is left alone."""
    fences = [at for at, line in enumerate(lines) if _FENCE.fullmatch(line)]
    if not fences:
        return
    game_at = next((at for at, line in enumerate(lines) if _tag_of(line) == "game"), len(lines))
    # The record before this one may have kept the opening fence.
    inside = game_at < fences[0] and len(fences) % 2 == 1
    starts = set(fences)
    for at, line in enumerate(lines):
        if at in starts:
            inside = not inside
        elif not (inside or _belongs_to_record(line, is_above=at < fences[0])):
            yield at


def _belongs_to_record(line: str, *, is_above: bool) -> bool:
    words = split_comment(line)[0]
    if name := _tag_of(words):
        return name in KNOWN or (is_above and " " not in name)
    return only_moves(words) or holds_card_move(" ".join(words.split()[:2]))


def _out_of_cells(lines: list[str], signed: set[int]) -> list[str]:
    """A tag's value is free text, so it is touched only if the `game:` line is in cells too."""
    plain = [line if at in signed else _cells_as_text(line) for at, line in enumerate(lines)]
    is_sheet = any(
        _tag_of(new) == "game" and new != old for old, new in zip(lines, plain, strict=True)
    )
    return [
        new if is_sheet or not _is_free_text(old, new) else old
        for old, new in zip(lines, plain, strict=True)
    ]


def _is_free_text(line: str, as_cells: str) -> bool:
    if name := _tag_of(line):
        return name == "seed" or name not in KNOWN
    # Such as `Hi, Anna`, which is no tag.
    return _tag_of(as_cells) not in (None, *KNOWN) and not _QUOTED_CELL.match(line)


def _cells_as_text(line: str) -> str:
    text = _QUOTED_CELL.sub(lambda cell: " {} ".format(cell[1].replace('""', '"')), line)
    text = text.rstrip(",;" + GAPS) if text.rstrip(GAPS).endswith((",", ";")) else text
    cells = [cell.strip(". ").lower() for cell in re.split("[,;\t]", text)]
    if len(cells) > 1 and _COLUMN_HEADS.issuperset(cells):
        return f"# {text.strip()}"
    name = _TAG_IN_CELLS.match(text)
    if name and (":" in name[0] or not holds_move(name[1])):
        return f"{name[1]}:".ljust(name.end()) + text[name.end() :]
    return text


def _without_stops(line: str, has_russian_moves: bool) -> str:
    """Full stops after moves and after our own tags' values, and backticks."""
    words, comment = split_comment(line)
    if name := _tag_of(words):
        if name in KNOWN and name != "seed":
            words = re.sub(f"[.!](?={GAP}*+$)", " ", words)
        return words + comment
    if not (has_russian_moves or holds_move(words)):
        return line
    # `t3-t12. 5D-6D` may be `t3-t1 2. 5D-6D`, so that one is left to be refused.
    words = re.sub(
        rf"(?<![^{GAPS},;`])(?![0-9]++\.)([^{GAPS},;.]++)\.(?={GAP}|$)",
        lambda stop: stop[0] if _may_number_a_move(stop) else stop[1] + " ",
        words,
    )
    return words.replace("`", " ") + comment


def _may_number_a_move(stop: re.Match[str]) -> bool:
    rest = stop.string[stop.end() : stop.end() + 40].strip(GAPS)
    return stop[1][-2:].isdigit() and bool(rest) and not re.match(r"[0-9]+[.)]", rest)


def _without_bare_numbers(lines: list[str], are_russian: list[bool]) -> list[str]:
    """Only if they count the moves: in `3 draw` or `draw 3`, the number may mean how many."""
    last, found, reach = -1, 0, 0  # `reach`: the highest number that the next line could have
    first = None
    counted = lines.copy()
    for at, line in enumerate(lines):
        words = split_comment(line)[0]
        has_moves = are_russian[at] or holds_move(words)
        if TAG.match(words) or not (has_moves or words.strip(GAPS + ",;").isdigit()):
            continue
        letters = list(line)
        for match in _BARE_NUMBER.finditer(words):
            before = words[max(match.start() - 8, 0) : match.start()].strip(GAPS + ",;")
            if before.endswith("*"):
                continue
            number = int(match[0])
            in_order = number == last + 1 if before else first is None or last < number <= reach
            if not in_order or _SUIT_NEXT.match(words, match.end()):
                return lines
            first = number if first is None else first
            last, found = number, found + 1
            letters[match.start() : match.end()] = " " * len(match[0])
        counted[at] = "".join(letters)
        times = re.findall(r"\* ?([0-9]{1,7})", counted[at])
        reach = max(reach, last) + max(len(list(tokens(counted[at]))), 1) + sum(map(int, times))
    is_count = first is not None and (first <= 1 or (found > 2 and last - first == found - 1))
    return counted if is_count else lines
