"""One short journey through the built site, in WebKit, Firefox and Chromium.

`python -m tests.tools.browsers webkit` tries only the browsers named.
"""

import shutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from selenium.common import WebDriverException

from deathsdoor.site.build import build_site
from deathsdoor.site.checkout import ROOT
from tests.e2e.host import Host
from tests.tools.browsers import journey, problems
from tests.tools.browsers.engines import ENGINES
from tests.tools.browsers.phone import Phone

PICTURES = ROOT / "test-results" / "browsers"


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in ENGINES]:
        sys.exit(f"No browser is named {unknown[0]}. Choose from {', '.join(ENGINES)}.")
    with Host.running() as host:
        url = host.publish(problems.watched(build_site()), name="127.0.0.1")
        failed = [name for name in names if not passes(name, url)]
    print(f"Screenshots are in {PICTURES.relative_to(ROOT)}/.")
    if failed:
        sys.exit(f"Failed in {', '.join(failed)}.")


def passes(name: str, url: str) -> bool:
    shutil.rmtree(PICTURES / name, ignore_errors=True)
    try:
        with new_phone(name) as phone:
            print(name, phone.driver.capabilities["browserVersion"], end=": ", flush=True)
            shared = journey.play(phone, url)
        for opens_link in (journey.receive, journey.join):
            with new_phone(name) as phone:
                opens_link(phone, shared)
    except Exception:
        print("FAILED", traceback.format_exc(), sep="\n", flush=True)
        return False
    print("passed", flush=True)
    return True


@contextmanager
def new_phone(name: str) -> Iterator[Phone]:
    with ENGINES[name]() as browser:
        phone = Phone(browser, PICTURES / name)
        try:
            yield phone
            problems.expect_none(browser.driver)
        except Exception:
            with suppress(WebDriverException):  # The browser itself may be what failed.
                phone.save_screen("failure")
            raise


if __name__ == "__main__":
    main(sys.argv[1:] or list(ENGINES))
