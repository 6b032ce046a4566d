"""The log's stops on the tour: a page of it, a line, and a correction."""


def tour_log(phone, rename=str):
    """Starts and ends on the fight screen, with the table that tour.py sets and Zoë unhurt.

    It ends by undoing all that it did.
    """
    wrong, right = rename("Zoë"), rename("Captain Voss")
    phone.deal("Damage", 26, wrong)
    phone.deal("Minor", 3, wrong)
    phone.tap("Fail")
    phone.deal("Damage", 20, right)
    phone.touch(phone.latest)
    yield "log"
    phone.tap("Showing Everyone")
    yield "log, choosing"
    phone.tap(wrong, f"{wrong} takes 26")
    yield "log line"
    phone.tap("Change")
    yield "correction"
    phone.touch(phone.panel.get_by_role("radio", name=right, exact=True))
    yield "correction, previewed"
    phone.tap("Several")
    yield "correction, several targets"
    phone.tap("Amount", "4", "5")
    yield "correction, amount"
    phone.tap("Apply")
    phone.touch(phone.latest)
    yield "log, corrected"
    phone.tap("Struck through: " + f"{wrong} takes 26")
    yield "log line, corrected"
    phone.tap("Undo back to here")
