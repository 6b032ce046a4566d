"""Redraws the app's PNG icons from static/icons/icon.svg."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from deathsdoor.site.manifest import ICON_FILES
from tests.tools.chromium import chromium_on_path

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=chromium_on_path())
    for size, path in ICON_FILES.items():
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto(path.with_name("icon.svg").as_uri())
        Image.open(BytesIO(page.screenshot())).quantize(32).save(path, optimize=True)
