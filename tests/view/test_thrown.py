"""The view names what was thrown, so that no screen or page has to assume it."""

from tests.bench import controller_in


def test_a_pools_groups_are_named_while_it_is_open_and_after(tmp_path):
    controller = controller_in(tmp_path)
    controller.clerk.begin("stress.roll", {"base": 2, "stress": 1}, referee=True)
    controller.answer("6 2 | 3", "keys")
    while_open = controller.view().roll.thrown
    controller.answer("no", "keys")
    assert controller.view().roll.result
    assert while_open == controller.view().roll.thrown
    assert (while_open.names, while_open.groups) == (("base", "stress"), (("6", "2"), ("3",)))


def test_a_draw_gives_the_bags_colours_in_order(tmp_path):
    controller = controller_in(tmp_path)
    controller.clerk.begin("beads.test", {"skill": 2}, referee=True)
    controller.answer("navy navy", "keys")
    assert controller.view().roll.thrown.colours == ("red", "navy")
