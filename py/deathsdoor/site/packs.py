"""Compresses the large files, so that a first visit is small on a host that compresses nothing."""

import lzma
from concurrent.futures import ThreadPoolExecutor

from deathsdoor.site.checkout import cached
from deathsdoor.site.library import Files


def pack_all(files: Files) -> Files:
    with ThreadPoolExecutor() as pool:
        return dict(zip(files, pool.map(pack, files.values()), strict=True))


def pack(data: bytes) -> bytes:
    """xz: smaller here than Brotli, with a decoder a tenth the size. And no host takes it for
    gzip, which some would serve as a Content-Encoding."""
    return cached("xz", [data], lambda: lzma.compress(data, check=lzma.CHECK_CRC32))
