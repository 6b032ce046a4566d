"""Links, QR codes and files, as they pass between real pages."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from deathsdoor.exchange.links import read_link
from tests import kit
from tests.driver import Tab
from tests.e2e.phone import Phone
from tests.e2e.test_storage import SAMPLE, download, holding


def scan(phone: Phone) -> str:
    """What an independent decoder reads from a picture of the whole screen."""
    expect(phone.sheet.get_by_role("img", name="QR code of the link")).to_be_in_viewport(ratio=1)
    picture = Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))
    (code,) = zxingcpp.read_barcodes(picture)
    assert code.text == phone.sheet.get_by_role("textbox", name="Link").input_value()
    return code.text


def test_a_character_goes_by_qr_code_and_comes_back_by_pasted_link(new_context, site_url: str):
    gm = holding(new_context, site_url, SAMPLE).open(site_url)
    gm.edit("Ridley")
    gm.tap("Share")
    expect(gm.sheet).to_contain_text("This link points at localhost")
    link = scan(gm)
    gm.tap("Close", "Close", "Close")

    player = Phone(new_context(permissions=["clipboard-read", "clipboard-write"]).new_page())
    player.open(link)
    expect(player.sheet).to_contain_text("Ridley: 7/20/0")
    assert player.page.url == site_url
    player.tap("Import")
    player.page.goto(link)
    expect(player.sheet.get_by_role("heading", name="Nothing new")).to_be_visible()
    player.tap("Done")
    player.page.goto(link[:-20])
    expect(player.page.get_by_role("alert")).to_contain_text("This link was cut off.")
    player.tap("Damage")
    player.type(10)
    player.tap("Damage", within=player.keypad)
    player.tap("Share", "Copy link")
    expect(player.page.get_by_text("Copied.").first).to_be_visible()

    gm.tap("Menu", "Backup and import", "Paste a link")
    gm.fill(Link=f"Sorry! {player.page.evaluate('navigator.clipboard.readText()')}")
    gm.tap("Open")
    expect(gm.sheet.get_by_role("radio", name="Keep mine Ridley: 7/20/0")).to_be_visible()
    gm.choose("Take theirs Ridley: 0/20/3")
    gm.tap("Import")
    gm.expect_scores("Ridley", "0/20/3", "Dying")


def test_an_encounter_and_the_house_rules_scan_and_files_go_both_ways(new_context, site_url: str):
    gm = holding(new_context, site_url, SAMPLE).open(site_url)
    gm.tap("Menu", "Rules", "House rules", "Share")
    assert read_link(scan(gm)).export.campaign.house.dying_actions == 4
    gm.tap("Close", "Close", "Close", "This fight", "Share a link")
    assert len(read_link(scan(gm)).export.records.combatants) == 5
    gm.tap("Close")
    elsewhere = kit.accept(kit.open_file(Tab(), download(gm, "Export a file")))
    assert elsewhere.order == ["Ridley", "Zoë 🎲", "Guard", "Witch"]

    gm.tap("Close", "Backup and import")

    def choose_file(name: str, data: bytes) -> None:
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        gm.sheet.get_by_label("Import a file").set_input_files(file)

    for data, message in [
        (b"{}".ljust(10_000_001), "over 10 MB"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b"", "empty"),
    ]:
        choose_file("bad.json", data)
        expect(gm.sheet.get_by_role("alert")).to_contain_text(message)

    choose_file("foes.csv", "Our foes\r\n\r\nNAME;Hit Points\r\nRené Łoś;9\r\n".encode("cp1250"))
    gm.choose("Leader")
    gm.sheet.get_by_text("Read as Western").click()
    gm.tap("Central European")
    expect(gm.sheet.get_by_role("row", name="René Łoś")).to_contain_text("Leader, foe, Base 9")
    gm.tap("Import 1 entry")
    expect(gm.page.get_by_role("main")).to_contain_text("René Łoś")
