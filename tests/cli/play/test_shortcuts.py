"""A card alone, `finish` and completion, where cards leave in pairs, chains or full suits."""

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from patience.cli.play.completion import LegalMoves
from patience.engine import Board
from patience.engine.analysis.finishing import finishing_moves
from patience.engine.analysis.simple_player import choose
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from patience.engine.unseen.showing import shown_by
from patience.engine.unseen.views import first_view
from patience.formats import push_word
from support import sheet_of

PYRAMID = "game: pyramid\nseed: 3\n"  # the last row is 8♠ 5♣ 8♥ 9♣ 2♦ A♠ J♠


@pytest.fixture
def play(cli, here):
    def call(record, typed):
        (here / "game.txt").write_text(record)
        ran = cli("play game.txt", stdin=typed)
        return ran, sheet_of((here / "game.txt").read_bytes())

    return call


def table(game, hidden=(), **piles):
    """Only these cards are in play; the others lie on the first foundation."""
    position = Position(variant_of(game))
    position.piles |= {name: cards.split() for name, cards in piles.items()}
    position.unturned |= dict(hidden)
    rest = list(position.variant.rules.pack)
    for card in " ".join(piles.values()).split():
        rest.remove(card)
    position.piles[position.variant.foundations[0]][:0] = rest
    return position


def finish(position):
    found = finishing_moves(first_view(position), position)
    return found if isinstance(found, str) else " ".join(move.card for move in found)


@pytest.mark.parametrize(
    ("record", "typed", "moves"),
    [
        (PYRAMID, "js", "JS@t28-t26"),
        (PYRAMID, "5c 8h", "5C@t23-t24"),
        (PYRAMID, "t24 t23 js", "8H@t24-t23 JS@t28-t26"),
        (PYRAMID, "t26 s", "2D@t26-t28 draw"),
        ("game: pyramid\nseed: 1\n", "ks", "KS@t22-f"),
        ("game: golf\nseed: 1\n", "8d", "8D@t3-f"),
        ("game: tripeaks\nseed: 1\n", "t21", "9S@t21-f"),
    ],
)
def test_a_card_or_a_pile_alone(play, record, typed, moves):
    ran, played = play(record, typed)
    assert (ran.status, " ".join(map(str, played.moves))) == (0, moves)


@pytest.mark.parametrize(
    ("record", "typed", "words"),
    [
        (PYRAMID, "js 8s", "J♠ and 8♠ add up to 19"),
        (PYRAMID, "8h+5c", "a pair is joined by a dash, as 8h-5c"),
        (PYRAMID + "5C-8S", "8h-5c", "5♣ is on f already"),
        ("game: pyramid\nseed: 1\n", "ks-5c", "5♣"),
        (PYRAMID, Board("pyramid", 3).piles["t1"][0], "on t1 is covered by"),
        ("game: spider\nseed: 1\n", "deal", "9H-TH, 9H@t3-t5 or draw; did you mean draw?"),
    ],
)
def test_a_slip_plays_nothing_and_is_refused_in_the_terms_of_the_game(play, record, typed, words):
    ran, played = play(record, typed)
    assert words in ran.err
    assert played.moves == sheet_of(record).moves


def test_a_card_with_two_partners_lists_them(play):
    ran, played = play(PYRAMID, "5c")
    assert (ran.status, played.moves) == (2, [])
    assert "5C@t23-t22 or 5C@t23-t24" in ran.err


def test_a_card_alone_goes_on_its_own_suit_where_suits_leave():
    position = table("spider", t1="2C 8S 7S", t2="9H", t3="9S", t4="8H")
    for word in ("8s", "t1"):
        board = Board._at(position, None, (), position)
        push_word(board, word)
        assert str(board.pop()) == "8S@t1-t3"


def test_an_empty_stock_is_not_blamed_on_a_redeal_that_the_game_lacks(play):
    ran, _played = play("game: golf\nseed: 1\ndraw*16\n", "s")
    assert (ran.status, "stock" in ran.err, "redeal" in ran.err) == (1, True, False)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", ["8S@t22-t23", "5C@t23-t24", "2D@t26-t28", "draw"]),
        ("j", ["JS@t28-t26"]),
        ("5c-8h", ["5C@t23-t24"]),
        ("2d-js 5c@t23-t22 ", ["draw"]),
    ],
)
def test_tab_offers_each_pair_once_by_either_card(typed, offered):
    completer = LegalMoves(lambda: sheet_of(PYRAMID).board())
    found = [each.text for each in completer.get_completions(Document(typed), CompleteEvent())]
    assert found == offered


def test_finish_takes_a_chain_in_the_order_that_wins_or_not_at_all():
    assert finish(table("golf", f="5C", t1="6D", t2="4D", t3="5D", t4="7D")) == "4D 5D 6D 7D"
    assert finish(table("golf", f="5C", t1="6D", t2="4D")) == "none"
    assert finish(Board("black-hole", 2)._position) == "too-many"


def test_finish_takes_pairs():
    assert finish(table("pyramid", t1="KC", t2="6C", t3="7C", w="7D", s="6D")) == "6C KC"


@pytest.mark.parametrize(("peak", "stock"), [("7C", "QD"), ("QD", "7C")])
def test_finish_does_not_look_at_a_face_down_card(peak, stock):
    assert finish(table("tripeaks", f="5C", t1=peak, t4="6C", s=stock)) == "unseen"


def test_finish_joins_the_last_suit(play):
    homes = "".join(
        f"f{n}: {' '.join(rank + suit for rank in 'KQJT98765432A')}\n"
        for n, suit in enumerate("CDH", 1)
    )
    record = f"game: scorpion\n{homes}t1: KS QS JS 3S 2S AS\nt2: 7S 6S 5S 4S\nt3: TS 9S 8S\n"
    assert "You have won" in play(record, "finish")[0].out


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        *((game, {}) for game in ("pyramid", "tripeaks", "canfield", "alternation", "twenty")),
        ("spider", {"suits": 1}),
    ],
)
def test_a_game_of_unknown_cards_is_named_undone_and_redone(play, game, rules):
    board, seen, words = Board(game, 3, rules), set(), []
    piles = board.view().piles
    piles["stock"] = piles.pop("s")[::-1]
    record = "".join(f"{name}: {' '.join(cards)}\n" for name, cards in piles.items() if cards)
    while len(words) < 150 and (move := choose(board._position, seen)):
        words += [str(move), *(f"+{each.card}" for each in shown_by(board._position, move))]
        board.push(move)
    options = " ".join(f"{name}={value}" for name, value in rules.items())
    typed = "\n".join([*words, "undo " * 12, "redo " * 12])
    ran, played = play(f"game: {game}\nrules: {options}\n{record}", typed)
    assert (ran.status, ran.err) == (0, "")
    assert played.board().view() == board.view()
