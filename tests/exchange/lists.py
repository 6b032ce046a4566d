"""Reads a list for a test."""

from deathsdoor.exchange.roster import EVERY_TABLE, read_roster


def read_list(text, tier=None, **columns):
    """Unlike `read_roster`, this raises a refusal."""
    read = read_roster(text, tier, {EVERY_TABLE: columns})
    if read.refusal:
        raise read.refusal
    return read
