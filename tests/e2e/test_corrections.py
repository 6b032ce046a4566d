"""Mending a mistake from the log, by touch."""

from playwright.sync_api import expect


def test_a_blow_moves_to_its_right_target_in_five_taps_and_survives_a_reload(trio):
    trio.deal("Damage", 7, "Ben")
    trio.tap("End Action")
    trio.deal("Damage", 1, "Ben", "Cy")

    trio.taps = 0
    trio.tap("Log", "Ben takes 7", "Change")
    trio.touch(trio.panel.get_by_role("radio", name="Cy"))
    changes = trio.panel.get_by_role("group", name="What changes").get_by_role("listitem")
    expect(changes).to_have_text(["Ben 2/10 → 9/10", "Cy 9/10 → 2/10"])
    trio.tap("Apply")
    assert trio.taps == 5

    trio.reload()
    trio.expect_scores("Ben", "9/10/0", "Standing")
    trio.expect_scores("Cy", "2/10/0", "Standing")
    trio.expect_actor("Ben")
