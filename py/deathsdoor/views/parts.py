"""A screen is a list of parts, and a part is rendered again only when its arguments change."""

from collections.abc import Callable
from typing import Any, NamedTuple

from htpy import Renderable
from markupsafe import Markup

from ..table.campaign import Campaign


class Scene(NamedTuple):
    """What most views need: the campaign, and whether this table wants to see odds."""

    campaign: Campaign
    odds: bool


class Part(NamedTuple):
    """`render(*args)` gives one element, whose id is this part's."""

    id: str
    render: Callable[..., Renderable]
    args: tuple[Any, ...] = ()


def slot(id: str) -> Markup:
    """Where another part goes inside this one."""
    return Markup(f"<!--part:{id}-->")
