"""Finds the controls in rendered HTML, and the request that the page would send for each."""

import json
from html.parser import HTMLParser

# What the page adds to a keypad control.
PICKED = {"targets": ["a"]}
TYPED = {"amount": 1}


class Controls(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.buttons, self.completed, self.form = [], [], None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form = [given[key] for key in ("data-do", "data-live") if key in given], {}
        elif "name" in given and self.form and given.get("type") != "file":
            self.enter(given)
        elif "data-sends" in given:
            typed = TYPED if "data-verb" in given else {}
            self.completed.append(complete(given["data-sends"], PICKED | typed))
        elif "data-with" in given:
            self.completed.append(complete(given["data-do"], {given["data-with"]: True}))
        elif "disabled" not in given:
            keys = ("data-do", "data-auto", "data-help")
            self.buttons += [json.loads(given[key]) for key in keys if key in given]

    def handle_endtag(self, tag):
        if tag == "form":
            (requests, values), self.form = self.form, None
            self.completed += [complete(request, values) for request in requests]

    def enter(self, field):
        """As forms.js reads it, with every empty field filled in and every list ticked."""
        *path, last = field["name"].split(".")
        holder = self.form[1]
        for step in path:
            holder = holder.setdefault(step, {})
        if last.endswith("[]"):
            holder.setdefault(last[:-2], []).append(field["value"])
        elif field.get("type") == "checkbox":
            holder[last] = "checked" in field
        elif field.get("type") != "radio" or "checked" in field:
            holder[last] = field.get("value") or "1"


def complete(text, entered):
    request = json.loads(text)
    for_panel = request["action"] in ("open_panel", "revise", "adopt")
    added = {"arguments": entered} if for_panel else entered
    return request | {"arguments": request.get("arguments", {}) | added}
