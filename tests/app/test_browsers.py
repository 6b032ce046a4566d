"""Advice for the browsers that lose data, and the ways out of them."""

import pytest

from tests import kit
from tests.driver import ADDRESS, Refused, Tab

HOME_SCREEN = "Add this to your Home Screen to keep your data."


def test_an_iphone_is_told_to_install_before_it_has_data_but_never_over_a_fight():
    assert HOME_SCREEN not in Tab().screen
    tab = Tab(browser="ios_tab")
    assert HOME_SCREEN in tab.screen
    tab.press("How")
    assert "A Home Screen app keeps it" in tab.panel
    assert "Copy my data" not in tab.panel
    tab.add("A")
    assert HOME_SCREEN not in tab.screen
    tab.do("show", view="solo")
    assert HOME_SCREEN in tab.screen
    tab.do("close_panel")
    tab.press("OK")
    tab = Tab(tab.backend, browser="ios_tab")
    assert HOME_SCREEN not in tab.screen
    tab.open("data")
    assert "Add to Home Screen" in tab.panel


def test_every_campaign_is_carried_from_safari_to_the_home_screen_app_by_copy_and_paste():
    safari = Tab(kit.veteran().backend, browser="ios_tab")
    safari.do("new_campaign", name="Tuesdays")
    safari.do("open_campaign", campaign="first")
    safari.open("keep_safe")
    link = safari.press("Copy my data")["copy"]
    assert safari.session.store.device.last_backup is None

    app = Tab(browser="ios_app")
    assert "Played in Safari? Bring your data over." in app.screen
    kit.accept(kit.open_link(app, link))
    assert (app.order, app.log) == (safari.order, safari.log)
    assert len(app.backend.items("names/")) == 2
    app.do("show", view="roster")
    assert "Played in Safari?" not in app.screen


def test_what_a_link_could_not_bring_back_is_not_copied(monkeypatch):
    monkeypatch.setattr("deathsdoor.exchange.links.MOST_UNPACKED", 9_000)
    tab = Tab(browser="in_app")
    tab.add("A", base=999)
    for _ in range(60):
        tab.damage(1, "A")
    with pytest.raises(Refused, match="too much to copy"):
        tab.do("copy_everything")


def test_a_download_inside_another_app_is_a_backup_only_on_the_users_word():
    tab = Tab(browser="in_app")
    assert "Open this in your browser" in tab.screen
    tab.press("How")
    assert tab.press("Copy the address")["copy"] == ADDRESS
    tab.add("A")
    tab.open("data")
    tab.press("Export everything")
    tab.do("doubt_download")
    assert "The file may not have been saved" in tab.panel
    assert tab.session.store.device.last_backup is None
    tab.press("I have the file")
    assert "Last backup: within the last day." in tab.panel
