from deathsdoor.browser.start import start

await start()  # type: ignore[top-level-await]  # noqa: F704
