"""Notices page errors. WebKit's driver reports none, so the page keeps a list of its own."""

from selenium.webdriver.remote.webdriver import WebDriver

from deathsdoor.site.library import Files

# The list is in sessionStorage, so that it outlives a reload.
WATCHER = b"""
{
  sessionStorage.problems ??= "";
  const note = (text) => (sessionStorage.problems += `${text}\\n`);
  const failed = ({ message, target }) => note(message ?? `Not loaded: ${target.outerHTML}`);
  addEventListener("error", failed, true);
  addEventListener("unhandledrejection", ({ reason }) => note(`Unhandled: ${reason}`));
  addEventListener("securitypolicyviolation", (event) =>
    note(`Refused by ${event.violatedDirective}: ${event.blockedURI}`),
  );
  const log = console.error;
  console.error = (...parts) => (note(parts.join(" ")), log(...parts));
}
"""


def watched(site: Files) -> Files:
    """The same site, whose page runs the watcher before it loads anything else."""
    page = site["index.html"].replace(b"</title>", b'</title><script src="watcher.js"></script>', 1)
    return site | {"index.html": page, "watcher.js": WATCHER}


def expect_none(driver: WebDriver) -> None:
    found = driver.execute_script("return sessionStorage.getItem('problems')")
    assert found is not None, "The page is not being watched for errors."
    assert not found, f"The page reported:\n{found}"
