import pickle

import pytest

from patience.cli.output.catalogues import catalogue
from patience.engine.errors import IllegalMoveError, RuleFileError
from patience.engine.translation import (
    Text,
    _,
    either,
    in_english,
    in_language,
    joined,
    keeps_english,
    ngettext,
    quote,
    speaking,
)


@keeps_english
def shouted():
    return f"{_('won')}!".upper()


@pytest.mark.parametrize(
    "word",
    [
        lambda: _("won"),
        lambda: "(" + _("won") + ")" + _("stuck"),
        lambda: _("warning: {reason}").format(reason=_("{pile} is empty").format(pile="{стопка}")),
        lambda: _("warning: {reason}").format(reason=IllegalMoveError(_("won"))),
        lambda: ngettext("{count} card", "{count} cards", 21).format(count=21),
        lambda: in_language(Text("mill", "мельница")),
        lambda: either([_("won"), "t1", _("stuck")]),
        lambda: joined(_(" and "), ["t1", "t2"]),
        lambda: quote(_("won") + ":"),
        lambda: str(RuleFileError(_("won"), "key", 3, "ours.toml")),
        lambda: str(pickle.loads(pickle.dumps(IllegalMoveError(_("won"))))),
        shouted,
    ],
)
def test_a_translation_keeps_its_english(word):
    with speaking(catalogue("ru")):
        russian = word()
    assert russian != word()
    assert in_english(russian) == word()
    assert type(word()) is type(in_english(russian)) is str


def test_translations_sort_as_their_english_does():
    with speaking(catalogue("ru")):
        faults = [(3, _("won")), (3, "t1"), (3, _("stuck")), (3, _("playing"))]
    assert [in_english(reason) for _at, reason in sorted(faults)] == [
        *("playing", "stuck", "t1", "won")
    ]
