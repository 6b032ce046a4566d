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
FRAME_MS, STONE_MS = 60, 1200

HOLD_AT = """(time) => document.getAnimations().forEach((motion) => {
  motion.pause();
  motion.currentTime = time;
})"""


def picture(page):
    page.evaluate("document.fonts.ready")
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def mid_fight(phone):
    set_the_table(phone)
    phone.edit("Ridley")
    phone.fill(HP=3, Wounds=10)
    phone.tap("Save changes")
    phone.deal("Temp", 5, "Zoë")
    phone.deal("Damage", 7, "Mira", "Captain Voss", "Guardsman 2", "Rat 1")
    phone.deal("Damage", 31, "Cave Troll")
    phone.deal("Damage", 8, "Ridley")


def a_draw_that_passes(phone):
    phone.load_the_bag("WW")
    phone.tap("End Action")
    with phone.time_stopped():
        for stones in ("W", "WW"):
            phone.tap("Draw a stone")
            phone.expect_stones(stones)
            for time in range(0, STONE_MS + 1, FRAME_MS):
                phone.page.evaluate(HOLD_AT, time)
                yield picture(phone.page).resize((SIZE["width"], SIZE["height"]), Image.LANCZOS)
            phone.page.evaluate("document.getAnimations().forEach((motion) => motion.cancel())")
            phone.page.clock.run_for(STONE_MS)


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
        phone = Phone(page, stoppable=True).open(host.publish(build_site()))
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
