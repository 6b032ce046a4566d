"""What only a browser can show of the draw. The rest is in tests/app/test_stage.py."""

from playwright.sync_api import expect

from tests.driver import Tab
from tests.e2e.phone import Phone
from tests.e2e.test_storage import holding

LISTEN = """
  self.felt = []; self.heard = 0;
  navigator.vibrate = (pattern) => felt.push(pattern);
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) { heard++; start.call(this, when); };
"""
# In one task, so that this is the first frame of the draw.
DRAW_AND_LOOK = """(bag) => {
  bag.click();
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    bag: [...new Set(all("#bag .bag").map((layer) => getComputedStyle(layer).opacity))],
    timings: all(".stage .stone").map((stone) =>
      stone.getAnimations().map((motion) => motion.effect.getTiming())),
  };
}"""


def pull_upwards(phone):
    bag, devtools = phone.button("Draw a stone"), phone.page.context.new_cdp_session(phone.page)
    bag.hover()
    box = bag.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, rise in [("Start", 0), ("Move", 25), ("Move", 60), ("Move", 0), ("End", None)]:
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_the_hand_draws_and_the_display_follows(new_context, site_url):
    tab = Tab()
    tab.add("Ann")
    tab.add("Ogre", "leader", 77)
    tab.damage(21, "Ogre", "Ann")
    phone = holding(new_context, site_url, tab.backend.data)
    page = phone.page
    page.add_init_script(LISTEN)
    phone.open(site_url).tap("Menu")
    with page.context.expect_page() as opened:
        phone.panel.get_by_role("link", name="Table display").tap()
    display = Phone(opened.value).ready()
    expect(display.page.get_by_role("list", name="Foes")).to_have_text("Ogre Hurt")

    phone.load_the_bag("WB")
    phone.tap("Close", "End Action")
    pull_upwards(phone)
    for each in (phone, display):
        each.expect_stones("W")
        expect(each.panel.get_by_role("status")).to_contain_text("One more white, and Ann lives")
    expect(display.page.get_by_role("button")).to_have_count(0)
    assert page.evaluate("[felt.length, heard]") == [1, 0]

    phone.reload().expect_stones("W")
    phone.tap("Sound", "Draw a stone")
    for each in (phone, display):
        expect(each.panel.get_by_role("status")).to_contain_text("black stone. A Strike")
    assert page.evaluate("heard") > 0
    expect(phone.button("Go on")).to_be_focused()
    page.touchscreen.tap(195, 500)  # Where the bag was.
    for each in (phone, display):
        expect(each.panel).to_be_hidden()

    phone.load_the_bag("WW")
    phone.tap("End Action", "End Action", "Draw a stone")
    phone.expect_stones("W")
    page.go_back()
    expect(phone.panel).to_contain_text("Alive")
    phone.expect_stones("WW")
    page.go_back()
    phone.expect_scores("Ann", "0/20/1", "Standing")


def test_a_handful_comes_from_a_solid_bag_in_one_run_and_lands_in_order(new_context, site_url):
    tab = Tab()
    tab.add("Ann")
    tab.damage(21, "Ann")
    tab.do("set_house_rules", house={"hard": {"draw": 4, "need": 3}})
    tab.do("prefer", quick_draws=True)
    phone = holding(new_context, site_url, tab.backend.data).open(site_url)
    phone.load_the_bag("WBWW")
    phone.tap("End Action")

    seen = phone.button("Draw a stone").evaluate(DRAW_AND_LOOK)
    assert seen["bag"] == ["1"], "a bag that blinks gives away that this draw decides"
    (run,) = seen["timings"][0]
    assert seen["timings"] == [[run]] * 4
    expect(phone.panel.get_by_role("status")).to_contain_text(
        "white stone. black stone. white stone. white stone. Alive"
    )
