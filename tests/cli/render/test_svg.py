import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from patience.engine.cards import ONE_PACK
from patience.engine.drawing.scene import Scene
from patience.engine.drawing.svg.board import svg_board
from patience.engine.drawing.svg.deck import HEIGHT, WIDTH, definitions
from patience.engine.games.register import GAMES
from patience.engine.referee.position import Position
from patience.engine.referee.variant import variant_of
from patience.engine.translation import visible
from support import every_variant, variant_id


def parsed(view):
    return ElementTree.fromstring(svg_board(view).encode())


def piles_of(root):
    """By name, what is drawn on each pile, in order."""
    return {
        re.match(r"\w+", pile.get("aria-label"))[0]: pile.findall("{*}use")
        for pile in root.iterfind(".//*[@role='img']")
    }


def drawings(uses):
    return [use.get("href")[1:] for use in uses]


def assert_piles_lie_apart_on_the_table(root, variant):
    """But for the cards of a shape, of which `test_shapes` has more to ask."""
    width, height = int(root.get("width")), int(root.get("height"))
    shapes = {place.pile: place.shape for place in variant.rules.layout}
    boxes = []
    for name, uses in piles_of(root).items():
        spots = [list(map(int, re.findall(r"-?\d+", use.get("transform")))) for use in uses]
        wide, high = (HEIGHT, WIDTH) if len(spots[0]) == 3 else (WIDTH, HEIGHT)
        xs, ys = [spot[0] for spot in spots], [spot[1] for spot in spots]
        box = min(xs) - wide / 2, min(ys) - high / 2, max(xs) + wide / 2, max(ys) + high / 2
        assert 0 < box[0] < box[2] < width, name
        assert 0 < box[1] < box[3] < height, name
        boxes.append((shapes.get(name) or object(), box))
    for (its, one), (others, other) in combinations(boxes, 2):
        if its != others:
            assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]


@pytest.mark.parametrize("variant", every_variant(), ids=variant_id)
def test_under_random_play(variant, views, shuffled_unseen):
    for view in views(variant, 100)[::-40]:
        source, root, position = svg_board(view), parsed(view), view.position
        assert svg_board(view._replace(position=shuffled_unseen(position))) == source
        assert_piles_lie_apart_on_the_table(root, variant)
        piles = piles_of(root)
        assert piles.keys() == {
            name
            for name, *_, shape in variant.rules.layout
            if position.piles[name] or not (shape or variant.kinds[name].closes_up)
        }
        for name in piles.keys() & variant.tableau:
            faces = [each[5:] for each in drawings(piles[name]) if each.startswith("card-")]
            assert faces == position.showing(name)[-1 if variant.kinds[name].closes_up else 0 :]
        ids = re.findall(r' id="(.+?)"', source)
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'href="(.+?)"', source)) <= {f"#{each}" for each in ids}


@pytest.mark.parametrize("game", GAMES)
def test_long_piles_keep_apart(game):
    position = Position(variant_of(game))
    for name, kind in position.variant.kinds.items():
        position.piles[name] = list(ONE_PACK[: min(kind.capacity, 8 if name == "q" else 30)])
    assert_piles_lie_apart_on_the_table(parsed(Scene(position, reveal=True)), position.variant)


def test_hidden_cards_are_in_the_source_only_when_revealed(views):
    view = views("klondike", 0)[0]

    def named(view):
        return set(re.findall(r"card-(\w\w)", svg_board(view)))

    assert named(view) == {pile[-1] for pile in view.position.row(view.position.variant.tableau)}
    assert named(view._replace(reveal=True)) == set(ONE_PACK)


def test_the_card_that_moved_is_marked(views):
    view = views("mill", 1)[-1]
    marked = {
        name: drawings(uses)[-2:]
        for name, uses in piles_of(parsed(view)).items()
        if "moved" in drawings(uses)
    }
    assert marked == {view.last.target: [f"card-{view.last.card}", "moved"]}


@pytest.mark.parametrize(("rank", "pips"), list(zip("A23456789T", range(1, 11), strict=True)))
def test_a_card_has_its_number_of_pips(rank, pips):
    card = ElementTree.fromstring(definitions([rank + "H"], [])).find(f"*[@id='card-{rank}H']")
    _corner, *middle = card.findall("use[@href='#suit-H']")
    assert len({pip.get("transform") for pip in middle}) == pips


@pytest.mark.parametrize(
    "seed", ["</text><script>alert(1)</script>", "&amp; ]]> \"'", "\0\x1b\ufffe\udc80", "牌" * 256]
)
def test_any_seed_stays_text(seed, views):
    root = parsed(views("mill", 0)[0]._replace(seed=seed))
    assert root.find("{*}title").text == f"Mill · seed {visible(seed)}"
    assert visible(seed) in "".join(text.text for text in root.findall("{*}text"))
    assert root.find(".//{*}script") is None
