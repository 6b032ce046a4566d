"""Says today's data in format 1's terms, so that it can be compared with the frozen meanings."""

SCORES = {"base": "Base", "max_hp": "Max", "hp": "HP", "temp": "Temporary HP"}
SLOTS = {
    "amount": ("blow", "wounds", "strikes", "saves"),
    "after": ("max_hp", "need", "actions"),
    "what": ("against", "condition", "tier", "status", "text"),
}
SWITCHES = {
    "uses_dying_set": ("dies_at_0", "uses_dying"),
    "reachable_set": ("out_of_reach", "reachable"),
}


def in_format_1_terms(meaning):
    told = _with_facts(meaning)
    if table := told["records"].get("tables/table"):
        table |= {"open": told["focus"]["fight"], "mine": told["focus"]["character"]}
    return told


def without_screens_in_undo_steps(frozen):
    """Format 1 put the open screen in each undo step. Undo now opens the fight that it changes."""
    for entry in frozen["history"]:
        for table in entry["swap"]["put"]["tables"] if entry["swap"] else ():
            del table["open"], table["mine"]
    return frozen


def _with_facts(node):
    if isinstance(node, list):
        return [_with_facts(each) for each in node]
    if not isinstance(node, dict):
        return node
    return {
        key: list(map(_event, value)) if key == "events" else _with_facts(value)
        for key, value in node.items()
    }


def _event(event):
    results = {
        "ruled": event.get("results"),
        "prose": [event | {"kind": "noted"}],
        "ended_dead": [{"kind": "declared", "text": "ends_dead"}],
    }[event["kind"]]
    return {"who": event.get("who"), "name": event.get("name"), "facts": list(map(_fact, results))}


def _fact(result):
    fact = {"rule": "", "before": 0, "amount": 0, "after": 0, "what": "", "stones": ""} | result
    fact |= {slot: result[name] for slot in SLOTS for name in SLOTS[slot] if name in result}
    match result["kind"]:
        case "slain":
            fact["what"] = "wounding" * result["wounding"]
        case "passed" | "failed":
            fact["amount"] = result["stones"].count("W")
        case "clock":
            fact |= {"before": result["actions"] - 1, "amount": 1}
        case "score_set":
            what = SCORES.get(result["score"], result["score"].title())
            fact |= {"kind": "edited", "what": what, "amount": result["after"] - result["before"]}
        case "tier_set" | "status_set":
            fact["kind"] = "declared"
        case "uses_dying_set" | "reachable_set":
            fact |= {"kind": "declared", "what": SWITCHES[result["kind"]][result["on"]]}
    return fact
