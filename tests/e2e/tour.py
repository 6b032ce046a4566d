"""A walk through every screen and sheet, which pauses at each one by yielding its name."""

from playwright.sync_api import expect

PARTY = [("Ridley", "PC", 20), ("Mira", "PC", 18), ("Zoë", "PC", 24), ("Bo", "PC", 16)]
MONSTERS = [
    ("Captain Voss", "Leader", 30, 1, True),
    ("Cave Troll", "Humongous", 80, 1, True),
    ("Guardsman", "Soldier", 8, 4, True),
    ("Rat", "Minion", 3, 4, True),
]


def set_the_table(phone, rename=str):
    """Four PCs, a Leader, a Humongous monster and two squads of four."""
    phone.tap("Start a fight")
    for name, *rest in PARTY + MONSTERS:
        phone.add(rename(name), *rest)


def tour(phone, rename=str):
    yield "welcome"
    phone.tap("Play Ridley’s story", "Next")
    yield "story"
    phone.tap("Close", "Just my character")
    yield "solo, choosing"
    phone.tap("Back")
    set_the_table(phone, rename)
    yield from _fight(phone, rename)
    yield from _menu(phone)
    yield from _between_fights(phone, rename)


def _sheets(phone, *buttons):
    for button in buttons:
        phone.tap(button)
        yield button.lower()
        phone.tap("Close")


def _fight(phone, rename):
    ridley, mira, bo, guard = map(rename, ["Ridley", "Mira", "Bo", "Guardsman"])
    phone.tap("Pick who starts")
    yield "starter"
    phone.tap("Close", "Add", "Add")
    yield "add, refused"
    phone.tap("Close")
    phone.deal("Temp", 5, mira)
    phone.pick(ridley)
    phone.tap("Condition")
    yield "condition"
    phone.tap("Stunned")
    phone.deal("Damage", 25, ridley)
    phone.pick(bo, f"{guard} 1", f"{guard} 2")
    phone.type(40)
    yield "keypad, several"
    phone.tap("Damage")
    yield "fight"
    yield from _sheets(phone, "Use the Dying rules", "Log", "Pick who is next")
    phone.tap("End Action")
    yield "save"
    phone.tap("Fail")
    phone.pick(ridley)
    phone.type(7)
    yield "keypad"
    phone.tap("Major")
    yield "extra save"
    phone.tap("Close")
    yield "fight, with notices"
    phone.details(ridley)
    yield "details"
    yield from _sheets(phone, "Share")
    phone.fill(Wounds=99)
    phone.tap("Save changes")
    yield "confirm"
    phone.tap("Cancel", "Close", f"{guard} ×4", "Details")
    yield "squad"
    phone.tap("Close")


def _menu(phone):
    phone.tap("Menu")
    yield "menu"
    yield from _sheets(phone, "Reorder the list", "This encounter", "Rules", "House rules", "Keys")
    phone.tap("Backup and import")
    yield "backup"
    yield from _sheets(phone, "Paste a link")
    phone.tap("Close", "Play-test bench")
    phone.sheet.get_by_text("This table’s rules, as a table").tap()
    yield "bench"
    phone.tap("Close", "House rules", "Share")
    link = phone.sheet.get_by_role("textbox", name="Link").input_value()
    phone.tap("Close")
    phone.choose("Absorb damage")
    phone.tap("Save house rules", "Backup and import", "Paste a link")
    phone.fill(Link=link)
    phone.tap("Open")
    yield "import"
    phone.tap("Import", "Menu")


def _between_fights(phone, rename):
    phone.tap("End the fight")
    yield "ending"
    phone.tap("Declare Standing", "End the fight")
    yield "recap"
    phone.tap("Roster")
    yield "roster"
    yield from _sheets(phone, "Add to the roster", rename("Cave Troll"))
    phone.tap("Import a list")
    phone.sheet.get_by_role("textbox").fill(f"{rename('Ghoul')} x3, soldier, 9")
    expect(phone.sheet.get_by_role("table")).to_be_visible()
    yield "roster list"
    phone.tap("Close", "Menu", "Just my character", rename("Ridley"))
    yield "solo"
    phone.tap("Back", "Start a fight", "Close", "Encounters")
    yield "encounters"
    yield from _sheets(phone, "Fight 1", "Prepare an encounter")
