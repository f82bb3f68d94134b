"""The text of one record, read into a scoresheet. A bad record carries its fault."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import islice, repeat

from ...engine.referee.short_forms import Written
from ...engine.referee.variant import Variant
from ...engine.translation import _, quote
from ..errors import NotationError, RecordError
from ..notation.cards import CARD_SHAPE, GAPS
from ..notation.moves import MOVE_LIMIT, move_cache, pile_or_row, read_token, split_mark, tokens
from ..notation.names import bare_name, marked_name
from .doubts.remarks import hidden_lines, title_doubt
from .heading import Heading, read_result
from .own_rules import MARK, last_rule_line
from .scoresheet import MOST_FAULTS, Comment, Given, Name, Scoresheet, Stretch, Tag
from .text.decoding import CHUNK
from .text.lines import TAG, holds_move, lacks_colon, only_moves, split_comment
from .text.other_programs import foreign_moves_advice
from .text.russian import holds_russian_move, position_tag
from .text.splitting import Passage, could_be_title, tag_above_game
from .text.tags import KNOWN, meant_tag, shown_tag, tag_name

_MOST_TAGS = 100_000

_BLANKS = re.compile(f"[{GAPS}\n]*+")
_COMMENTS = re.compile(f"#[^\n]*+(?:[{GAPS}\n]++#[^\n]*+){{0,1000}}")
_FIRST_CARD = rf"(?i)[<(]?(?:{CARD_SHAPE}(?!\w)|\?\?)"
_MARKS = "#:/"
_NOT_MOVES = re.compile(f"[{_MARKS}]")


def read_passage(passage: Passage, given: Given) -> Scoresheet:
    """Read one record's text into a scoresheet.

    Russian names of piles may head remarks too, so they count only if a position needs them.
    """
    reader = _Reader(passage, given, {})
    sheet = reader.read()
    if sheet.start is None and (names := reader.russian_position()):
        return _Reader(passage, given, names).read()
    return sheet


class _Reader:
    def __init__(self, passage: Passage, given: Given, names: Mapping[int, str]) -> None:
        self.names = names  # what some tags stand for, by their offsets
        self.tags: list[Tag] = []
        self.titles: list[tuple[int, str]] = []  # each line of title, and its offset
        self.passage = passage
        self.text = passage.text
        self.given = given
        self.sheet = Scoresheet()
        self.sheet.passage = passage
        self.closed = False  # A `result:` after the moves closes the record.
        self.rule_lines: list[int] = []  # where each line of a carried rule file begins
        self.known: Mapping[str, Written | None] = {}
        self.repeated = range(0)  # the moves of the last token such as `draw*5`
        self.unplayed = 0  # how many moves have been passed since the first fault

    def read(self) -> Scoresheet:
        sheet = self.sheet
        try:
            self.tags, moves_at = self._gather_tags()
            heading = Heading(sheet, self.given)
            heading.read(self.tags, self.rule_lines)
            if sheet.variant and heading.knows_piles and not self.passage.refusal:
                for at, title in self.titles:
                    sheet.doubt(title_doubt(sheet.variant, title), at)
                self._read_body(moves_at)
        except RecordError as fault:
            sheet.note_fault(fault.with_traceback(None))
        if self.passage.refusal:
            sheet.fault, sheet.later_faults, sheet.start = self.passage.refusal, [], None
        else:
            for reason, at in hidden_lines(self.text):
                sheet.doubt(reason, at)
        return sheet

    def russian_position(self) -> dict[int, str]:
        """Return, by offset, our names for the Russian tags, if the tags give a position."""
        variant = self.sheet.variant
        if not variant or not any(_is_pile(variant, tag) for tag in self.tags):
            return {}
        names = {}
        for tag in self.tags:
            written = self.text[tag.at : self.text.index(":", tag.at)].lower()
            if name := position_tag(variant, " ".join(written.split())):
                names[tag.at] = name
        return names

    def _skip_blanks(self, at: int) -> int:
        blanks = _BLANKS.match(self.text, at)
        assert blanks
        return blanks.end()

    def _take_comments(self, at: int) -> int:
        run = _COMMENTS.match(self.text, at)
        assert run
        if not self.sheet.fault:
            self.sheet.comments.append(Comment(run[0], len(self.sheet.written)))
        return run.end()

    def _gather_tags(self) -> tuple[list[Tag], int]:
        """Return the tags, and where the moves begin. Titles and comments go to the sheet."""
        text, comments = self.text, self.sheet.comments
        titles_end = self._titles_end()
        tags: list[Tag] = []
        settled = at = lines = 0
        while (at := self._skip_blanks(at)) < len(text):
            if text[at] == "#":
                at = self._take_comments(at)
                continue
            if (lines := lines + 1) > _MOST_TAGS:
                reason = _("a record may have at most 100,000 tags and lines of title")
                raise self.passage.fault("syntax", reason, at)
            line = text[at : text.index("\n", at)]
            words, comment = split_comment(line)
            if (
                at >= titles_end
                and (line[0] == MARK or self.rule_lines)
                and self._is_rule(line, at)
            ):
                self.rule_lines.append(at)
            elif match := tag_above_game(words) if at < titles_end else TAG.match(words):
                tag = _read_tag(match, at)
                if tag.at in self.names:
                    tag = tag._replace(name=self.names[tag.at])
                tags.append(tag)
                comments[settled:] = [each._replace(tag=tag.name) for each in comments[settled:]]
                if comment:
                    comments.append(Comment(comment, tag=tag.name, beside=True))
                settled = len(comments)
            elif at >= titles_end and line.startswith("//"):
                comments.append(Comment("#" + line[2:]))
            elif at >= titles_end:
                if (name := lacks_colon(words)) and not _begins_with_move(words):
                    raise self.passage.fault("syntax", _tag_advice(name), at, line)
                break
            elif not could_be_title(words):
                reason = _(
                    "this line, above the tags, holds something like a move or an option; move it "
                    "to its place, or begin it with # if it is a title"
                )
                raise self.passage.fault("syntax", reason, at, line)
            else:
                comments.append(Comment("# " + line))
                self.titles.append((at, words))
            at += len(line)
        return tags, at

    @cached_property
    def _last_rule_line(self) -> int:
        return last_rule_line(self.text)

    def _is_rule(self, line: str, at: int) -> bool:
        """Whether a line is part of the carried rules, which mail may have wrapped."""
        tag = TAG.match(line)
        if at <= self._last_rule_line:
            return not (tag and tag_name(tag["name"]) in KNOWN)
        if (
            tag
            or not self.rule_lines
            or self.text.index("\n", self.rule_lines[-1]) < self.text.rfind("\n", 0, at)
        ):
            return False
        return at < self._last_heading_tag

    @cached_property
    def _last_heading_tag(self) -> int:
        """Return the offset of the last tag other than `result:`. Nothing above it is a move."""
        tags = re.finditer(f"(?m)^{TAG.pattern}", self.text)
        return max((tag.start() for tag in tags if tag_name(tag["name"]) != "result"), default=-1)

    def _titles_end(self) -> int:
        if self.passage.game_at is not None:
            return self.passage.game_at
        first_tag = re.search(f"(?m)^{TAG.pattern}", self.text) if ":" in self.text else None
        if not first_tag or holds_move(above := self.text[: first_tag.start()]):
            return 0
        is_lone = not re.search(f"(?m)^{TAG.pattern}", self.text[first_tag.end() :])
        if is_lone and tag_name(first_tag["name"]) == "result" and holds_russian_move(above):
            from .doubts.migration import made_moves_a_title

            if not made_moves_a_title(split_comment(first_tag["value"])[0]):
                return 0  # a bare log, which ends in its result
        return first_tag.start()

    def _read_body(self, at: int) -> None:
        text, sheet = self.text, self.sheet
        assert sheet.variant
        self.known = move_cache(sheet.variant)
        # `find` passes over plain moves many times as fast as a pattern does.
        first = min(
            [found for each in _MARKS if (found := text.find(each, at)) >= 0] or [len(text)]
        )
        while mark := _NOT_MOVES.search(text, max(at, first)):
            found = mark.start()
            line_at = text.rfind("\n", 0, found) + 1
            line_end = text.index("\n", found)
            words, comment = _split_either_comment(text[line_at:line_end])
            tag = TAG.match(words) if ":" in words else None
            self._read_moves(at, line_at if tag else line_at + len(words))
            at = line_end
            if tag:
                self._read_late_tag(_read_tag(tag, line_at))
            elif not words.strip(GAPS) and text[line_at + len(words)] == "#":
                at = self._take_comments(line_at + len(words))
                continue
            if comment and not sheet.fault:
                after = len(sheet.written)
                beside = not tag and after > 0 and bool(words.strip(GAPS))
                sheet.comments.append(Comment(comment, after, beside=beside))
        self._read_moves(at, len(text))

    def _read_late_tag(self, tag: Tag) -> None:
        sheet = self.sheet
        name = quote(shown_tag(tag.name) + ":")
        if tag.name != "result":
            reason = _("{name} stands after the moves, where the only tag is result:")
            if meant := meant_tag(tag.name):
                reason += _("; did you mean {word}?").format(word=meant + ":")
            elif self._is_above_next_game(tag):
                reason += _("; if it is the next record's, put it below that game: line")
            elif tag.name in KNOWN:
                reason += _("; a new record begins with its game: line")
        elif sheet.result or self.closed:
            reason = _("the tag {name} is given twice")
        else:
            try:
                result = read_result(tag.value)
            except NotationError as error:
                raise self.passage.fault("syntax", str(error), tag.value_at, tag.value) from None
            sheet.result = None if sheet.fault else result
            sheet.tag_at["result"] = tag.at
            self.closed = True
            return
        raise self.passage.fault("syntax", reason.format(name=name), tag.at, tag.name + ":")

    def _is_above_next_game(self, tag: Tag) -> bool:
        """Whether only tags and comments stand between this tag and the next record."""
        below = self.text[tag.at :].split("\n")[1:-1]
        return self.passage.is_followed and all(
            TAG.match(line) or line.lstrip(GAPS).startswith("#") for line in below
        )

    def _read_moves(self, start: int, end: int) -> None:
        """Read the moves in stretches of whole lines, so that a huge record needs little memory."""
        while self._skip_blanks(start) < end:
            cut = self.text.find("\n", start + CHUNK, end) + 1 or end
            if not self.sheet.fault:
                self.sheet.stretches.append(Stretch(len(self.sheet.written), start, cut))
            if self.closed or self.sheet.fault or not self._read_plain_words(start, cut):
                self._read_tokens(start, cut)
            start = cut

    def _read_plain_words(self, start: int, end: int) -> bool:
        """Read a stretch quickly if it has only whole moves and their numbers, and say if so."""
        sheet = self.sheet
        words = self.text[start:end].replace(",", " ").replace(";", " ").split()
        numbers = words[::2]  # as in every record that we write
        if numbers == _first_numbers()[: len(numbers)] or _are_numbers(numbers):
            words = words[1::2]
        try:
            moves = list(filter(None, map(self.known.__getitem__, words)))
        except (KeyError, NotationError):
            return False
        if len(sheet.written) + len(moves) > MOVE_LIMIT:
            return False
        sheet.written += moves
        return True

    def _read_tokens(self, start: int, end: int) -> None:
        sheet = self.sheet
        assert sheet.variant
        for at, token in tokens(self.text, start, end):
            try:
                if self.closed:
                    raise NotationError(_("no move may follow result:"))
                written = self.known.get(token)
                if not written and self._take_name(token, at):
                    continue
                move, mark = split_mark(token)
                written, times = (written, 1) if written else read_token(sheet.variant, move)
            except NotationError as error:
                self._note_unreadable(token, at, str(error))
                continue
            if sheet.fault:
                self.unplayed += times
                continue
            if len(sheet.written) + times > MOVE_LIMIT:
                sheet.start = None  # refused whole, and not played first
                reason = _("a record may hold at most 1,000,000 moves")
                raise self.passage.fault("syntax", reason, at, token)
            if times > 1:
                self.repeated = range(len(sheet.written), len(sheet.written) + times)
            sheet.written += repeat(written, times)
            if mark:
                sheet.marks[len(sheet.written)] = mark

    def _note_unreadable(self, token: str, at: int, reason: str) -> None:
        """Note a word that cannot be read.

        The moves end here, but later words are still checked.
        """
        made = len(self.sheet.written) + self.unplayed
        is_name = token[0] == "+" and made > 0 and not self.closed
        self.unplayed += not is_name
        advice = self._advice(token, at)
        reason = advice or _with_remark_advice(reason, token)
        fault = self.passage.fault("syntax", reason, at, token, made + (not is_name))
        if advice or self.closed or len(self.sheet.later_faults) + 2 >= MOST_FAULTS:
            raise fault  # more of the same would tell the author nothing
        self.sheet.note_fault(fault)

    def _advice(self, token: str, at: int) -> str | None:
        """Say what to write instead, if this word begins foreign moves, a tag or a result."""
        if advice := foreign_moves_advice(self.text[at : at + 40]):
            return advice
        if tag_name(name := token.partition(":")[0]) in KNOWN:
            return _tag_advice(name.lower())
        rest = _split_either_comment(self.text[at : self.text.index("\n", at)])[0]
        if not self.closed and _is_result(words := rest.strip(GAPS + ".!").lower()):
            name = shown_tag("result") if words.isascii() else "итог"
            advice = _("a result is a tag, on a line of its own; write {line}")
            return advice.format(line=name + f": {words}")
        return None

    def _take_name(self, token: str, at: int) -> bool:
        """Take the word as the name of a card that has turned up, if it is one, and say if so.

        Where no card is ever hidden, a card that stands alone is more likely half a move.
        """
        sheet = self.sheet
        assert sheet.variant
        follows_move = sheet.written or self.unplayed
        turns_up = sheet.variant.hiding or sheet.variant.shuffles
        card = marked_name(token) or (turns_up and follows_move and bare_name(token))
        if not card or sheet.fault:
            return bool(card)
        last = len(sheet.written) - 1
        if last < 0:
            raise NotationError(_("a card is named after the move that turned it up"))
        moves = self.repeated if last in self.repeated else range(last, last + 1)
        names = sheet.names.setdefault(moves.start, (len(moves), []))[1]
        if len(names) >= MOVE_LIMIT:
            raise NotationError(_("no move turns up so many cards"))
        names.append(Name(card, at, token))
        return True


@cache
def _first_numbers() -> list[str]:
    return [f"{number}." for number in range(1, 1000)]


def _are_numbers(words: list[str]) -> bool:
    """Whether each is a move's number, such as `12.`, which is quicker to ask of all at once."""
    text, count = " ".join(["", *words, ""]).encode("ascii", "replace"), len(words)
    ends_in_dots = text.count(b". ") == count and b" ." not in text
    return ends_in_dots and text.translate(None, b"0123456789") == b" " + b". " * count


def _split_either_comment(line: str) -> tuple[str, str]:
    """Split a line from its comment.

    Among the moves // serves too, as a Russian keyboard has no #.
    """
    words, comment = split_comment(line)
    if "//" in words and (mark := re.search(f"(?<![^{GAPS}])//", words)):
        return line[: mark.start()], "#" + line[mark.end() :]
    return words, comment


def _is_pile(variant: Variant, tag: Tag) -> bool:
    """Whether the tag gives a pile. A word such as `сброс:` does only if a card follows it."""
    if not pile_or_row(variant, tag.name):
        return False
    return len(tag.name.rstrip("0123456789")) == 1 or bool(re.match(_FIRST_CARD, tag.value))


def _begins_with_move(line: str) -> bool:
    """Whether the line begins with a move such as `колода-сброс`.

    `колода - 7ч 8п` does not, for it is a pack that lacks its colon.
    """
    first, second, *_rest = *(token for _at, token in islice(tokens(line), 2)), "", ""
    is_pack = bare_name(second) and re.search(rf"(?i)\W{CARD_SHAPE}$", first)
    return first.lower().startswith("колода") and holds_russian_move(first) and not is_pack


def _is_result(words: str) -> bool:
    try:
        read_result(words)
    except NotationError:
        return False
    return True


def _tag_advice(name: str) -> str:
    return _("a tag has a line of its own, and a colon: {name}: ...").format(name=shown_tag(name))


def _with_remark_advice(reason: str, token: str) -> str:
    if token[0] == "№":
        return _("a comment begins with # or //")
    if not token.isalpha() or only_moves(token):
        return reason
    if reason.endswith("?"):
        return reason + " " + _("If this is a title or a remark, put # before it")
    return reason + _("; if this is a title or a remark, put # before it")


def _read_tag(match: re.Match[str], line_at: int) -> Tag:
    name, value = tag_name(match["name"]), match["value"]
    value_at = line_at + match.end() - len(value.lstrip(GAPS))
    # A zero-width character at the edge of a seed is kept, so that the seed is refused.
    value = value.strip() if name == "seed" else value.strip(GAPS)
    return Tag(name, value, line_at + match.start("name"), value_at)
