"""Drawing stone by stone. Nothing else sees the result until the verdict is certain."""

from ...odds.mid_draw import mid_draw
from ...rules import Refusal
from ...storage import stage
from ...table.draws import Drawing, Occasion, is_grave, make_save, save_for
from ..session import Session


def pull(session: Session, occasion: Occasion) -> None:
    """The first tap draws and stores every stone. Each tap shows one more."""
    on_stage = session.on_stage
    if "ending" in on_stage:
        return  # One tap too many.
    if drawing := on_stage.get("drawing"):
        drawing["shown"] += 1
    else:
        drawing = _draw(session, occasion)
    occasion, shown = drawing["occasion"], drawing["stones"][: drawing["shown"]]
    now = mid_draw(session.campaign.house.bag, save_for(session.campaign, occasion), shown)
    if now.is_certain or session.store.device.quick_draws or not is_grave(occasion):
        _settle(session, drawing)
    else:
        stage.write(session.store.journal, {"drawing": drawing})
        session.save()


def go_on(session: Session) -> None:
    """Dismisses an ending. In the middle of a draw, it shows the rest of the stones at once."""
    on_stage, journal = session.on_stage, session.store.journal
    if session.story_ending:
        session.story_ending = None
    elif "drawing" in on_stage:
        _settle(session, on_stage["drawing"])
        if ending := session.on_stage.get("ending"):
            stage.write(journal, {"ending": ending | {"at_once": True}})
    elif on_stage:
        stage.write(journal, {})
    session.save()


def clear_stage(session: Session, *, keep_ending: bool) -> None:
    """Before any other action: stones that were drawn always count."""
    session.story_ending, on_stage = None, stage.read(session.store.journal)
    if "drawing" in on_stage:
        _settle(session, on_stage["drawing"])
    if on_stage and not keep_ending:
        stage.write(session.store.journal, {})
        session.save()


def _draw(session: Session, occasion: Occasion) -> Drawing:
    save = save_for(session.campaign, occasion)
    stones = session.campaign.house.bag.draw(save.draw, session.game.randrange)
    make_save(session.game.draft(), occasion, stones)  # Refuses now what it would refuse later.
    return {"occasion": occasion, "stones": stones, "shown": 1}


def _settle(session: Session, drawing: Drawing) -> None:
    stage.write(session.store.journal, {})
    if drawing["occasion"]["kind"] == "own":
        session.panels = [panel for panel in session.panels if panel.name != "own_action"]
    try:
        session.run(make_save, drawing["occasion"], drawing["stones"])
    except Refusal as refusal:
        # Only damaged storage can bring this about, and the stage must not stay stuck.
        session.save()
        session.report_error(str(refusal))
