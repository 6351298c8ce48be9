"""The station's benchmark reaches inside the station, so a change there can break it unseen."""

import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark runs on Linux only.")
def test_the_benchmark_sees_the_leds_show_a_question(tmp_path):
    from tools.bench.box import Box

    with Box(tmp_path / "data") as box:
        assert not box.lit().asking
        box.web_is_up()
        box.begin("beads.test", skill=2)
        assert box.lit(lambda lit: lit.asking)
