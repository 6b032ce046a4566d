"""Builds and serves the site. Never shipped to the browser."""


class SiteError(Exception):
    """A failure whose message is all that the person at the terminal needs."""
