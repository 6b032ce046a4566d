import json

import pytest

from deathsdoor.site import SiteError
from deathsdoor.site.licences import licences


def package_without_a_text(folder, licence):
    about = {"name": "bare", "version": "1.0.0", "author": "Ada", "license": licence}
    (folder / "package.json").write_text(json.dumps(about))
    return str(folder)


def test_a_licence_that_is_only_named_is_printed_in_full(tmp_path):
    text = licences([package_without_a_text(tmp_path, "ISC")]).decode()
    assert "bare 1.0.0\n\nISC License\n\nCopyright (c) Ada\n\nPermission to use" in text


def test_a_licence_with_no_text_to_print_fails_the_build(tmp_path):
    with pytest.raises(SiteError, match="bare lacks the text of its Zlib licence"):
        licences([package_without_a_text(tmp_path, "Zlib")])
