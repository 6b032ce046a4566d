"""Requests that need a library before it has been downloaded."""

import json
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from deathsdoor.app.engine import Engine
from deathsdoor.app.waiting import NotArrived, send_or_wait
from deathsdoor.views.intents import opens


@contextmanager
def without_segno():
    def find_spec(name, *_):
        if name == "segno":
            raise NotArrived(name)

    with pytest.MonkeyPatch.context() as patch:
        patch.delitem(sys.modules, "segno", raising=False)
        patch.setattr(sys, "meta_path", [SimpleNamespace(find_spec=find_spec), *sys.meta_path])
        yield


def send(tab, request):
    return json.loads(send_or_wait(tab.engine, json.dumps(request)))


def test_a_panel_waits_and_play_goes_on_meanwhile(abc):
    with without_segno():
        waiting = send(abc, json.loads(opens.share(what="house_rules").json))
        assert waiting["panel"] is None
        abc.damage(3, "A")
    assert "QR code" in send(abc, waiting["later"])["panel"]["html"]
    assert len(abc.session.panels) == 1


def test_an_action_that_stopped_before_changing_anything_is_sent_again(abc, monkeypatch):
    request = {"action": "damage", "arguments": {"targets": abc.ids("A"), "amount": 3}}
    with without_segno(), monkeypatch.context() as patch:
        patch.setattr(Engine, "_act", lambda *_: __import__("segno"))
        assert send(abc, request) == {"later": request}
    assert abc["A"].character.hp == 20


def test_an_action_that_is_done_is_painted_and_never_sent_again(abc):
    abc.open("share", what="character", id=abc["A"].id)
    with without_segno():
        reply = send(abc, {"action": "damage", "arguments": {"targets": abc.ids("A"), "amount": 3}})
    assert reply["parts"]
    assert reply["say"]
    assert "QR code" in send(abc, reply["later"])["panel"]["html"]
    assert abc["A"].character.hp == 17
