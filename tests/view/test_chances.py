"""The chances beside a question."""

from tests.bench import controller_in, press


def test_no_chances_are_shown_once_nothing_is_left_to_chance(tmp_path):
    controller = controller_in(tmp_path)
    controller.clerk.begin("courage.check", {"courage": 7, "trigger": "scream"}, referee=True)
    assert [each.text for each in controller.view().chances] == ["58% to pass, 42% to react"]
    for keys, prompt in [("66#", "Failed. Spend"), ("2#", "Reaction")]:
        view = press(controller, keys)
        assert view.page.title.startswith(prompt)
        assert view.chances == ()
