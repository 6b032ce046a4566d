"""How full storage is, and how much of it undo may take. Sizes are in characters."""

from .journal import Backend

# What Chromium allows a site, keys included.
QUOTA = 5 * 2**20
# In percent of the quota.
NEARLY_FULL = 80
# Once this much has been written, storage is tidied in the next pause.
TIDY_EVERY = 1
# If an action would take storage past this, the tidying is done first and does not wait.
TOO_TIGHT = 90


def percent_full(backend: Backend) -> int:
    return min(100, 100 * backend.size() // QUOTA)


def share(percent: float) -> int:
    return int(QUOTA * percent / 100)


def for_undo(all_else: int) -> int:
    """The room that undo may take, given the size of everything else in storage.

    It falls from 23% to 2% as storage fills, so that undo is never the reason for the warning.
    """
    return max(share(2), min(share(23), share(NEARLY_FULL - 5) - all_else))
