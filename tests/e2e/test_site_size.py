"""What a first visit downloads."""

import gzip
import re

from deathsdoor.site.library import Files


def gzipped_size(site: Files, paths) -> int:
    return sum(len(gzip.compress(site[path], compresslevel=6)) for path in paths)


def test_the_whole_site_is_within_7_mb(site_files: Files):
    assert gzipped_size(site_files, site_files) <= 7_000_000


def test_the_first_screen_needs_at_most_60_kb(site_files: Files):
    blocking = re.findall(r'"(assets/[^"]+\.(?:js|css))"', site_files["index.html"].decode())
    assert len(blocking) == 2
    assert gzipped_size(site_files, ["index.html", *blocking]) <= 60_000
