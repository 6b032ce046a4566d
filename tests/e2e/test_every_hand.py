"""Every screen and panel, for those who listen, zoom, or have large thumbs."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.phone import Phone
from tests.e2e.tour import tour

AXE = (Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js").read_text()
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

VIOLATIONS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
  return violations.map(
    ({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`);
}"""
HAS_THEME = """(theme) => getComputedStyle(document.documentElement).colorScheme === theme
  && !document.getAnimations().some((motion) => motion instanceof CSSTransition)"""

MISFITS = """() => {
  document.getAnimations().forEach((motion) => motion.finish());
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = [];
  for (const element of top.querySelectorAll(":not(svg *, .unseen, .unseen *, #shield)")) {
    const box = element.getBoundingClientRect();
    const name = element.outerHTML.slice(0, 110);
    if (!box.width) continue;
    const tappable = element.matches("button, a, input, textarea, summary");
    if (tappable && Math.min(box.width, box.height) < 43.9) faults.push(`small: ${name}`);
    if (box.left < -0.5 || box.right > innerWidth + 0.5) faults.push(`off screen: ${name}`);
    const mayOverflow = element.matches("input, textarea, svg, .clipped, #bag");
    if (!mayOverflow && element.scrollWidth > element.clientWidth + 1)
      if (element.clientWidth) faults.push(`too wide: ${name}`);
    const spills = box.top < -0.5 || box.bottom > innerHeight + 0.5;
    if (spills && element.matches(".bar, #keypad, .panel")) faults.push(`too tall: ${name}`);
  }
  return faults.slice(0, 3);
}"""

# In one task, so that no stone can land between the tap and the look.
PULL_AND_LOOK = """() => {
  document.activeElement.click();
  const frames = [...document.querySelectorAll(".stone, .bag")].flatMap((each) =>
    each.getAnimations().flatMap((motion) => motion.effect.getKeyframes()));
  return {
    properties: ["opacity", "transform"].filter((name) => frames.some((frame) => name in frame)),
    spoken: document.querySelector("dialog [role=status]").textContent,
    "verdict is held": document.getElementById("verdict").inert,
  };
}"""


def faults_on(states, page, script):
    return [f"{state}: {fault}" for state in states for fault in page.evaluate(script)]


@pytest.mark.long
@pytest.mark.parametrize(
    ("size", "themes"),
    [((390, 664), ["dark", "light"]), ((1280, 800), ["dark"])],
    ids=["phone", "wide"],
)
def test_axe_finds_no_violation(page, site_url, size, themes):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.emulate_media(reduced_motion="reduce")
    phone = Phone(page).open(site_url)
    page.evaluate(AXE)

    def stops():
        yield from tour(phone)
        phone.open(f"{site_url}?display")
        page.evaluate(AXE)
        yield "display"

    faults = []
    for stop in stops():
        for theme in themes:
            page.emulate_media(color_scheme=theme)
            page.wait_for_function(HAS_THEME, arg=theme)
            # A theme changes nothing but colours, so the other rules need to run only once.
            options = {} if theme == themes[0] else {"runOnly": COLOUR_RULES}
            faults += [f"{stop}, {theme}: {each}" for each in page.evaluate(VIOLATIONS, options)]
    assert faults == []


@pytest.mark.long
@pytest.mark.parametrize(
    ("width", "text", "rename"),
    [(320, "100%", lambda name: f"{name} {'Wm' * 40}"[:80]), (320, "200%", str)],
    ids=["longest names", "large text"],
)
def test_everything_fits_and_can_be_tapped(page, site_url, width, text, rename):
    page.set_viewport_size({"width": width, "height": 664})
    phone = Phone(page).open(site_url)
    page.evaluate("(size) => document.documentElement.style.fontSize = size", text)
    assert faults_on(tour(phone, rename), page, MISFITS) == []


def test_outcomes_and_stones_are_spoken_and_focus_comes_back(new_context, site_url):
    page = new_context(reduced_motion="reduce", forced_colors="active").new_page()
    phone = Phone(page).open(site_url)
    phone.tap("Start a fight")
    phone.add("Ridley", "PC", 5)
    phone.deal("Damage", 6, "Ridley")
    expect(page.get_by_role("status")).to_have_text(
        "Ridley takes 6: 5 − 6 = −1. Wounds 0 + 1 = 1. Dying."
    )
    expect(phone.row("Ridley")).to_be_focused()

    phone.load_the_bag("WW")
    phone.tap("End Action")
    voice = phone.panel.get_by_role("status")
    expect(phone.button("Draw a stone")).to_be_focused()
    page.keyboard.press("Enter")
    expect(voice).to_have_text(
        "white stone. One more white, and Ridley lives. 4 white, 5 black left · 44%"
    )
    expect(phone.stones).to_have_css("forced-color-adjust", "none")
    moved = page.evaluate(PULL_AND_LOOK)
    assert moved == {"properties": ["opacity"], "spoken": "", "verdict is held": True}
    expect(voice).to_have_text("white stone. Ridley lives. Back on their feet, with 0 HP.")
    expect(phone.button("Go on")).to_be_focused()
    page.keyboard.press("Enter")
    expect(phone.button("End Action")).to_be_focused()

    phone.tap("Menu", "Rules")
    expect(page.get_by_role("heading", name="Rules", exact=True)).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.wait_for_function("() => document.querySelector('.panel-body').scrollTop > 0")
    phone.tap("Close")
    expect(phone.button("Rules")).to_be_focused()
    phone.tap("Close")
    expect(phone.button("Menu")).to_be_focused()
