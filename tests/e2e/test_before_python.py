"""The page while Python is still on its way."""

import pytest
from playwright.sync_api import expect

from tests.e2e.phone import Phone


class SlowPython:
    """Holds back the WebAssembly until it is let go."""

    def __init__(self, page):
        self.page, self.held = page, []
        page.route("**/wasm-*.bin", lambda route: self.held.append(route))

    def load(self, url):
        self.held.clear()
        with self.page.expect_request("**/wasm-*.bin"):
            self.page.goto(url, wait_until="domcontentloaded")

    def let_go(self):
        self.page.unroute("**/wasm-*.bin")


@pytest.fixture
def phone(page):
    return Phone(page)


def test_a_first_visitor_adds_combatants_while_python_downloads(phone, page, site_url):
    python = SlowPython(page)
    python.load(site_url)
    expect(page.get_by_text(" MB")).to_be_visible()
    expect(phone.button("Play Ridley’s story")).to_be_disabled()
    phone.tap("Start a fight")
    expect(phone.sheet.get_by_text("Loading the rules:")).to_be_in_viewport()
    phone.fill(Name="R" * 81, Base_HP=20)
    phone.tap("Add, then another")
    expect(page.get_by_role("textbox", name="Name")).to_have_value("R" * 81)
    phone.fill(Name="Ridley", Base_HP="2o")
    phone.tap("Add, then another")
    expect(page.get_by_role("textbox", name="Base HP")).to_be_focused()
    phone.fill(Base_HP=20)
    phone.tap("Add, then another")
    phone.fill(Name="Mir")
    python.let_go()
    phone.ready()
    for key in ["a", "Tab", "Tab", "1", "2", "Enter"]:
        page.keyboard.press(key)
    phone.expect_scores("Ridley", "20/20/0", "Standing")
    phone.expect_scores("Mira", "12/12/0", "Standing")


def test_actions_wait_in_order_survive_a_reload_and_are_applied_once(phone, page, site_url):
    phone.open(site_url).tap("Start a fight")
    phone.add("Ridley", "PC", 20)
    phone.add("Rat", "Minion", 2)
    python = SlowPython(page)
    python.load(site_url)
    phone.expect_scores("Ridley", "20/20/0", "Standing")
    expect(phone.button("End Action")).to_be_disabled()
    phone.deal("Damage", 8, "Ridley", "Rat")
    phone.deal("Damage", 5, "Ridley")
    phone.deal("Minor", 1, "Rat")
    phone.deal("Minor", 3, "Ridley")
    pending = page.get_by_role("list", name="Pending actions").get_by_role("listitem")
    phone.tap("Cancel", within=pending.filter(has_text="Damage 5"))

    python.load(site_url)
    expect(pending).to_contain_text(["Damage 8 to Ridley, Rat", "Minor 1 to Rat", "Minor 3"])
    phone.pick("Ridley")
    phone.type(4)
    python.let_go()
    phone.ready()
    expect(page.get_by_role("alert")).to_contain_text("Not applied: Minor 1 to Rat. Rat: Dead")
    expect(phone.button("Damage")).to_contain_text("→ 11 HP")
    phone.reload().expect_scores("Ridley", "15/20/0", "Standing")
    expect(pending).to_have_count(0)


def test_a_cached_screen_that_is_out_of_step_is_never_painted(phone, page, site_url):
    phone.open(site_url).tap("Start a fight")
    phone.add("Ridley", "PC", 20)
    # As if the tab were closed between storing an action and caching its screen.
    cache = "Object.entries(localStorage).filter(([key]) => key.includes(':screen/'))"
    old = page.evaluate(cache)
    phone.deal("Damage", 8, "Ridley")
    page.evaluate("(old) => old.forEach(([key, value]) => localStorage.setItem(key, value))", old)
    python = SlowPython(page)
    python.load(site_url)
    expect(page.get_by_role("main")).to_have_text("", use_inner_text=True)
    python.let_go()
    phone.ready().expect_scores("Ridley", "12/20/0", "Standing")
