"""The build and `make dev` cannot drift apart by way of pyscript.toml."""

import pytest

from deathsdoor.site import SiteError
from deathsdoor.site.checkout import ROOT
from deathsdoor.site.config import APP, parse_config

TEXT = (ROOT / "pyscript.toml").read_text(encoding="utf-8")


def test_the_build_follows_an_edit():
    edited = TEXT.replace("site-packages", "elsewhere").replace('"!donkey",', "")
    config = parse_config("debug = true\n" + edited)

    assert config.folders[APP] == "/lib/python3.14/elsewhere/"
    assert config.settings["debug"] is True
    assert "donkey" not in config.plugins_off
    assert "py-editor" in config.plugins_off


@pytest.mark.parametrize(
    ("edited", "message"),
    [
        (TEXT.replace("node_modules/pyodide/", "other/"), "only the interpreter"),
        ('packages = ["numpy"]\n' + TEXT, "Pin packages in wheels.txt"),
        (TEXT + '"extra.py" = "./"\n', "and no other"),
        (TEXT.replace('/*"', '/"'), "must unpack"),
    ],
    ids=["interpreter", "packages", "another file", "not unpacked"],
)
def test_the_build_refuses_what_it_would_not_ship(edited, message):
    with pytest.raises(SiteError, match=message):
        parse_config(edited)
