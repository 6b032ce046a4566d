"""Makes the README's pictures by playing the real app. Run with `make pictures`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from deathsdoor.site.build import build_site
from tests.e2e.host import Host
from tests.e2e.phone import Phone
from tests.e2e.tour import set_the_table
from tests.tools.chromium import chromium_on_path

FOLDER = Path(__file__).parents[2] / "docs/pictures"
SIZE = {"width": 390, "height": 664}
FRAME_MS, STONE_MS = 50, 1700

NOW = "document.timeline.currentTime"
WAIT_UNTIL = """async (time) => {
  while (document.timeline.currentTime < time) await new Promise(requestAnimationFrame);
}"""


def picture(page):
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def mid_fight(phone):
    set_the_table(phone)
    phone.edit("Ridley")
    phone.fill(HP=3, Wounds=10)
    phone.tap("Save changes", "Close")
    phone.deal("Temp", 5, "Zoë")
    phone.deal("Damage", 7, "Mira", "Captain Voss", "Guardsman 2", "Rat 1")
    phone.deal("Damage", 31, "Cave Troll")
    phone.deal("Damage", 8, "Ridley")


def a_draw_that_passes(phone):
    """Filmed in slow motion, since a screenshot takes longer than a frame."""
    page = phone.page
    phone.load_the_bag("WW")
    phone.tap("End Action")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0.25})
    for _ in range(2):
        phone.tap("Draw a stone")
        start = page.evaluate(NOW)
        for time in range(0, STONE_MS, FRAME_MS):
            page.evaluate(WAIT_UNTIL, start + time)
            yield Image.open(io.BytesIO(page.screenshot(scale="css"))).convert("RGB")


def main():
    FOLDER.mkdir(exist_ok=True)
    with Host.running() as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_on_path())
        page = browser.new_page(
            viewport=SIZE,
            device_scale_factor=2,
            has_touch=True,
            color_scheme="dark",
            service_workers="block",
        )
        phone = Phone(page).open(host.publish(build_site()))
        mid_fight(phone)
        page.get_by_role("main").evaluate("(list) => list.scrollTo(0, 0)")
        picture(page).save(FOLDER / "fight.webp", quality=85)
        phone.pick("Ridley")
        phone.type(7)
        picture(page).save(FOLDER / "keypad.webp", quality=85)
        phone.tap("Close keypad")
        first, *rest = a_draw_that_passes(phone)
    durations = [FRAME_MS] * len(rest) + [1800]
    first.save(
        FOLDER / "draw.webp", save_all=True, append_images=rest, duration=durations, quality=80
    )
    for file in sorted(FOLDER.iterdir()):
        print(f"{file.name}: {file.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
