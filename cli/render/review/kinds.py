"""A short name for each kind of mistake."""

from __future__ import annotations

from ....engine.analysis.fair.review_results import MistakeKind
from ....engine.translation import N_

KIND_NAMES: dict[MistakeKind, str] = {
    "no-move-left": N_("Leaving no move"),
    "redeal-spent": N_("Spending a redeal too soon"),
    "passed-over": N_("Passing over a card that could be played"),
    "place-taken": N_("Taking a place that another card needed"),
    "buried": N_("Covering a card that was needed"),
    "room-spent": N_("Spending a space or a free cell"),
    "stock-order": N_("Spoiling the order of the stock"),
    "home-too-soon": N_("Sending a card home too soon"),
    "stranded": N_("Leaving a card that can never be taken off"),
    "chain-shortened": N_("Cutting a chain short"),
    "out-of-suit": N_("Building out of suit"),
    "shallow-pile": N_("Opening a shallow pile before a deep one"),
    "look-skipped": N_("Moving before a free look through the stock"),
    "other": N_("Mistakes with no fault that can be named"),
}
