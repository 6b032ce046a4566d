"""The panel of a long export or import."""

from htpy import Element

from ...views.panels import tasks as view
from ..session import Session


def work(session: Session) -> None:
    if session.task and not session.task.file:
        session.task.go_on(session)


def task(session: Session) -> Element | None:
    if not (running := session.task):
        return None
    if running.file:
        return view.file_is_ready(running.file["name"])
    return view.working(running.title, running.progress)
