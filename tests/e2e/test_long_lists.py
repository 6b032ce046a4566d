"""Fights too long for one screen."""

from playwright.sync_api import expect

from tests.e2e.phone import Phone


def test_the_actor_is_kept_in_view_and_on_the_display_the_allies_too(page, site_url):
    phone = Phone(page).open(site_url)
    phone.tap("Start a fight")
    phone.add("Ridley", "PC", 20)
    phone.add("Orc", "Leader", 9, 120)
    phone.tap("Pick who is next", "Orc 90 acts now")
    expect(phone.row("Orc 90")).to_be_in_viewport(ratio=0.99)
    expect(phone.reload().row("Orc 90")).to_be_in_viewport(ratio=0.99)

    page.set_viewport_size({"width": 1280, "height": 800})
    phone.open(f"{site_url}?display")
    for name in ["Orc 90", "Ridley"]:
        expect(page.get_by_role("listitem").filter(has_text=name)).to_be_in_viewport(ratio=0.99)
