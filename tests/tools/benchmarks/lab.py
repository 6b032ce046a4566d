"""Gives each page under test a server, a browser and a profile of its own."""

import os
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from deathsdoor.site.build import build_site
from tests.e2e.host import Host
from tests.e2e.phone import Phone
from tests.tools.chromium import chromium_on_path

SLOWED = 4
SPEEDS = {1: "full speed", SLOWED: "CPU slowed 4×"}
# Longer than a control ignores a second tap, so that each tap meets a page at rest.
REST_MS = 400


class Lab:
    def __init__(self, playwright, repeats):
        self.playwright, self.repeats = playwright, repeats
        self.site = build_site()
        self.closing = ExitStack()
        self.version = ""
        self.load_before = os.getloadavg()[0]

    def serve(self, site):
        """A browser that has yet to visit the site."""
        host = self.closing.enter_context(Host.running())
        # A profile on disk, since a private window has no disk cache and keeps no compiled code.
        context = self.playwright.chromium.launch_persistent_context(
            self.closing.enter_context(TemporaryDirectory()),
            executable_path=chromium_on_path(),
            viewport={"width": 390, "height": 664},
            has_touch=True,
        )
        self.closing.callback(context.close)
        self.version = context.browser.version
        context.set_default_timeout(60_000)
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        return Subject(context.pages[0], host, host.publish(site))

    def app(self, load):
        """The app in mid-session: kept for offline use, with this load stored and on screen."""
        app = self.serve(self.site)
        app.page.goto(f"{app.url}licences.txt")
        prefix = f"deathsdoor:{urlsplit(app.url).path}:"
        app.page.evaluate(
            "(items) => items.forEach(([key, value]) => localStorage.setItem(key, value))",
            [[prefix + key, value] for key, value in load.items()],
        )
        app.visit()
        app.page.wait_for_selector("html.offline-ready", state="attached")
        app.reload()
        return app

    def conditions(self):
        return (
            f"Chromium {self.version}, {os.cpu_count()} cores, {self.repeats} rounds,"
            f" load average {self.load_before:.1f} beforehand."
        )


class Subject(Phone):
    def __init__(self, page, host, url):
        super().__init__(page)
        self.host, self.url = host, url
        self.devtools = page.context.new_cdp_session(page)
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))

    def visit(self):
        self.page.goto(self.url, wait_until="commit")
        return self._started()

    def reload(self):
        """Returns the probe's times, from the start of the navigation."""
        self.page.reload(wait_until="commit")
        return self._started()

    @contextmanager
    def slowed(self, rate=SLOWED):
        """Only for a while, since a slowed page keeps a core busy even when it is idle."""
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        yield
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def timed_tap(self, control, until="true", rate=SLOWED):
        """From the finger lifting to the end of the first frame in which `until` holds."""
        control.scroll_into_view_if_needed()
        self.page.wait_for_timeout(REST_MS)
        box = control.bounding_box()
        self.page.evaluate(f"probe.timeNextTap(() => {until})")
        with self.slowed(rate):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            time = self.page.evaluate("probe.tap")
        assert not self.errors, self.errors
        return time

    def _started(self):
        times = self.page.evaluate("probe.started")
        assert not self.errors, self.errors
        return times


def in_turn(subjects, round):
    """Alternately forwards and backwards, so that drift in the machine favours none."""
    return list(subjects.items())[:: -1 if round % 2 else 1]
