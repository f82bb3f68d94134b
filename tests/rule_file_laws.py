"""What must hold of any text read as a rule file; the property test and the fuzzer share it."""

from collections import Counter

from patience.engine.dealing.start import from_seed
from patience.engine.drawing.scene import Scene
from patience.engine.drawing.svg.board import svg_board
from patience.engine.drawing.terminal.plain import plain_board
from patience.engine.errors import RuleFileError
from patience.engine.games.register import game_from_source
from patience.engine.referee.variant import variant_of
from patience.engine.rules.wording import rules_text
from patience.formats.records.blank import blank_form
from patience.formats.records.scoresheet import Scoresheet
from patience.formats.records.writer import write_record
from support import random_play, sheet_of


def check(text):
    """It is refused in one short line; or it can be described, drawn, played and recorded."""
    try:
        game = game_from_source(text)
    except RuleFileError as error:
        message = str(error)
    else:
        _check_game(game)
        return
    assert message.isprintable()
    assert len(message) < 2000


def _check_game(game):
    variant = variant_of(game)
    assert all(rules_text(game, variant.rules))
    assert blank_form(variant)
    start = from_seed(variant, "1")
    position = start.copy()
    moves = list(random_play(position, 1, 30))
    cards = Counter(card for pile in position.piles.values() for card in pile)
    assert cards <= Counter(variant.rules.cards)
    assert cards.total() == len(variant.rules.cards) - variant.rules.left_out
    assert max(map(len, plain_board(Scene(position)).split("\n")[1:])) <= 80
    assert svg_board(Scene(position))
    for sheet, played in ((Scoresheet(start, "1"), moves), (Scoresheet(position), ())):
        again = sheet_of(write_record(sheet, played))
        assert (again.fault, again.sheet.warnings) == (None, [])
        assert again.position.is_same(position)
        assert again.position.variant.substance == variant.substance
