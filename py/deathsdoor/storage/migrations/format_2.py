"""Format 2 to format 3: a sheet's name and its numbers each have a version of their own.

Every other change in format 3 is a new field, whose default means what format 2 meant.
"""

from collections.abc import Callable

from .converting import Converter, Json


def moved_keys(read: Callable[[str], str | None]) -> dict[str, str | None]:
    return {}


def _lineage(lineage: Json) -> Json:
    """Format 2 had one version and checksum for a whole sheet. Both parts start from those."""
    return lineage | {
        field: lineage[field] | _for_names(lineage[field])
        for field in ("versions", "checksums")
        if field in lineage
    }


def _for_names(by_subject: Json) -> Json:
    sheets = (id for id in by_subject if id not in ("house", "campaign"))
    return {f"{id}.name": by_subject[id] for id in sheets}


def _device(device: Json) -> Json:
    return {"save_panel" if name == "save_sheet" else name: each for name, each in device.items()}


CONVERTERS: dict[str, Converter] = {"Lineage": _lineage, "Device": _device}
