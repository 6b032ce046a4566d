"""Several campaigns in one storage. Each has keys of its own, so opening one reads no other."""

import os
from dataclasses import dataclass
from functools import lru_cache

from ..rules import Refusal
from ..table.records import Id, Label
from . import documents
from .device import DEVICE, FIRST, PENDING, Device
from .journal import HEAD, Backend

CAMPAIGNS, NAMES = "campaigns/", "names/"
# The keys that belong to no campaign. The last three are written by the page's JavaScript.
SHARED = (DEVICE, *PENDING, NAMES, CAMPAIGNS, "screen/", "turn", "asked-to-persist")
FIRST_NAME = "First campaign"
NO_ROOM = "Storage is full, so nothing was changed."


@dataclass(frozen=True)
class Title:
    name: Label


class CampaignKeys:
    """One campaign's view of storage. The first keeps format 1's keys, which have no prefix."""

    def __init__(self, backend: Backend, campaign: Id) -> None:
        self.backend = backend
        self.prefix = "" if campaign == FIRST else f"{CAMPAIGNS}{campaign}/"

    def get(self, key: str) -> str | None:
        return self.backend.get(self._stored_as(key))

    def set(self, key: str, value: str | None) -> bool:
        return self.backend.set(self._stored_as(key), value)

    def items(self, *prefixes: str) -> dict[str, str]:
        found = self.backend.items(*map(self._stored_as, prefixes))
        return {key.removeprefix(self.prefix): value for key, value in found.items()}

    def size(self) -> int:
        return self.backend.size()

    def _stored_as(self, key: str) -> str:
        return key if key.startswith(SHARED) else self.prefix + key


def names(backend: Backend) -> dict[Id, str]:
    """Every campaign on this device, by id, in the order of their names."""
    ids = [key.removeprefix(NAMES) for key in backend.items(NAMES)]
    if not ids or backend.get(HEAD) is not None:
        ids.append(FIRST)
    found = {id: name_of(backend, id) or FIRST_NAME for id in ids}
    return dict(sorted(found.items(), key=lambda item: item[1].casefold()))


def name_of(backend: Backend, campaign: Id) -> str:
    """Empty if it has never been named."""
    text = backend.get(NAMES + campaign)
    try:
        return "" if text is None else documents.read(Title, text).name
    except Refusal:
        return "Unnamed campaign"


def open_id(backend: Backend) -> Id:
    """The campaign that this device has open. If that is gone, another."""
    campaign = _chosen_in(backend.get(DEVICE))
    is_first = campaign == FIRST and backend.get(HEAD) is not None
    if is_first or backend.get(NAMES + campaign) is not None:
        return campaign
    return next(iter(names(backend)))


def rename(backend: Backend, campaign: Id, name: str) -> None:
    if not backend.set(NAMES + campaign, documents.write(Title(name))):
        raise Refusal(NO_ROOM)


def new_id() -> Id:
    return os.urandom(4).hex()


def create(backend: Backend, name: str, campaign: Id | None = None) -> Id:
    """Makes an empty campaign. A lone campaign can go unnamed, so the first is named now too."""
    if FIRST in names(backend) and not name_of(backend, FIRST):
        rename(backend, FIRST, FIRST_NAME)
    campaign = campaign or new_id()
    rename(backend, campaign, name)
    return campaign


def delete(backend: Backend, campaign: Id) -> None:
    """The name is removed last. If the tab dies part-way, what is left is then still listed."""
    keys = CampaignKeys(backend, campaign)
    for key in keys.items(""):
        if not key.startswith(SHARED):
            keys.set(key, None)
    backend.set(NAMES + campaign, None)


@lru_cache(maxsize=1)
def _chosen_in(device: str | None) -> Id:
    try:
        return documents.read(Device, device).campaign if device else FIRST
    except Refusal:
        return FIRST
