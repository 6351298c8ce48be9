"""Actors are read as the `alienrpg` system itself would show them."""

import json

import pytest

from rules.foundry_markup import without_markup
from tests.rosters.making import actor, read


def item(active, **amounts):
    attributes = {key: {"value": amount} for key, amount in amounts.items()}
    return {"type": "item", "system": {"header": {"active": active}, "attributes": attributes}}


def carrying(*items, version="12.331", **header):
    exported = json.loads(actor(**header)) | {"items": items, "_stats": {"coreVersion": version}}
    [entry] = read(json.dumps(exported)).entries
    return entry.fields


@pytest.mark.parametrize(("yes", "no"), [("true", "false"), (True, False), ("true", "fLocker")])
def test_armour_and_supplies_are_the_totals_of_the_active_items(yes, no):
    fields = carrying(
        item(yes, armorrating=6, airsupply=4),
        item(yes, armorrating="1", food=2, water=3, power=None),
        item(no, armorrating=9, airsupply=9, power=5),
        {"type": "talent", "name": "Banter", "system": {}},
    )
    totals = [fields[name] for name in ("armour", "air", "food", "water", "power")]
    assert totals == [7, 4, 2, 3, 0]


def test_a_stored_total_counts_only_where_foundry_still_kept_it():
    assert (carrying()["air"], carrying(version="13.348")["air"]) == (5, 0)


def test_full_health_is_worked_out_where_it_is_not_stored():
    tough = {"type": "talent", "name": "Tough", "system": {}}
    assert carrying(tough, health={"value": 5, "max": 0})["max_health"] == 6


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("@UUID[Compendium.core.gear.Item.vX47Buopuq9t0x9r]{A torch}", "A torch"),
        ("@UUID[Compendium.core.tables.RollTable.vX47Buopuq9t0x9r]", "(linked roll table)"),
        ("@Embed[Actor.vX47Buopuq9t0x9r inline]", "(linked actor)"),
        ("@Actor[Dr. Osei] and @Item[vX47Buopuq9t0x9r]", "Dr. Osei and (linked item)"),
        ("@Compendium[core.gear.Flare gun]", "Flare gun"),
        ("@DRAW[RollTable.vX47Buopuq9t0x9r]{Names}{1d4}", "Names"),
        ("@fas[fa-skull] Dead<!-- for now -->", "Dead"),
        ("&amp;Reference[prone]", "prone"),
        ("[[/gmr 2d6[fire] # Burns]], [[1d4]], [[/r 1d6]]{a die}", "2d6 fire, 1d4, a die"),
        ("ash@example.org [sic] {1}", "ash@example.org [sic] {1}"),
    ],
)
def test_links_and_rolls_become_plain_text(markup, words):
    assert without_markup(markup) == words
