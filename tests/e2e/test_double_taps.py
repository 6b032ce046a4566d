"""A second tap, or a reload, costs nothing. Time is stopped, so no test races a timer."""

import pytest
from playwright.sync_api import expect

from tests.e2e.phone import Phone


@pytest.fixture
def phone(page, site_url):
    return Phone(page, stoppable=True).open(site_url)


def double_tap(phone, name):
    with phone.time_stopped():
        phone.button(name).dblclick()


def test_a_double_tap_counts_once(trio):
    double_tap(trio, "End Action")
    trio.expect_actor("Ben")
    trio.pick("Ben")
    trio.type(10)
    double_tap(trio, "Damage")
    expect(trio.sheet).to_be_hidden()
    double_tap(trio, "End Action")
    double_tap(trio, "Fail")
    trio.expect_actor("Cy")
    expect(trio.row("Ben").get_by_role("img", name="1 Strike")).to_be_visible()

    trio.tap("Undo", "End Action")
    with trio.time_stopped():
        trio.tap("Draw stones")
        trio.button("Continue").dblclick()
    expect(trio.draw).to_be_hidden()
    trio.expect_actor("Cy")


def test_a_reload_buys_no_second_draw(trio):
    def stones_shown_by(button):
        with trio.time_stopped():
            trio.tap(button)
            return [s.get_attribute("aria-label") for s in trio.draw.get_by_role("img").all()]

    trio.deal("Damage", 10, "Ann")
    trio.tap("End Action")
    stones = stones_shown_by("Draw stones")
    assert len(stones) == 2
    trio.reload()
    expect(trio.sheet).to_be_hidden()
    trio.expect_actor("Ben")
    trio.tap("Undo")
    assert stones_shown_by("Redo") == stones
    expect(trio.draw).to_be_hidden()


@pytest.mark.parametrize(
    ("opener", "underneath"), [("Major", "Pass"), ("Pick who is next", "Cy acts now")]
)
def test_a_double_tap_presses_nothing_in_the_sheet_that_it_opens(trio, opener, underneath):
    trio.deal("Damage", 10, "Ann")
    if opener == "Major":
        trio.pick("Ann")
        trio.type(3)
    with trio.time_stopped():
        trio.tap(opener)
        told = trio.page.locator("#latest").text_content()
        trio.button(underneath).dispatch_event("click")
        assert trio.page.locator("#latest").text_content() == told
    trio.tap(underneath)
    expect(trio.latest).not_to_have_text(told)


def test_no_button_of_a_save_lies_under_end_action(trio):
    trio.deal("Damage", 10, "Ann")
    top = trio.button("End Action").bounding_box()["y"]
    trio.tap("End Action")
    trio.button("Skip the Save").hover()
    boxes = [button.bounding_box() for button in trio.sheet.get_by_role("button").all()]
    assert max(box["y"] + box["height"] for box in boxes) <= top
