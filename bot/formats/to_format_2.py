"""From format 1, the first release's, with five ways to wait, supplies as pools, and no list of whom events name."""

import re

from bot.formats.upgrade import Document, Upgrade

_DAY, _DAWN, _BEDTIME = 86_400, 6 * 3600, 22 * 3600
_LISTENERS = ("Clothes", "Thresholds", "Vitals", "Nightfall")
_SUPPLIES = ("air", "water", "food", "power")
_EFFORTS = (
    *("Push", "Bracing", "Suiting", "Calming", "Extinguishing"),
    *("Repairing", "GivingFirstAid", "SavingLife", "Nursing"),
)
_ROLL_TAGS = re.compile(
    "st|dx|iq|ht|will|per|action|skill|attack|ranged|shield|defense|dodge|parry|block|sense|vision|hearing|taste smell"
    "|touch|climbing|stealth|swimming|intimidation|diplomacy|sex appeal|self-control|resist( ht| will)?|fright"
)
# The words around the name of someone other than an event's own subject.
_BEFORE_A_NAME = re.compile(r"(?:[▶▷⏳]|☑️|⏸.*|looked after by|success to|after|brings|(?:Physician|Aid) for|healer:) $")
_AFTER_A_NAME = re.compile(r"'s (?:turn|panic|Move)| chooses what to do")


class ToFormat2(Upgrade):
    rewrites = (
        r"state\.spent",
        rf"\w+ condition<({'|'.join(_LISTENERS)}|OpenRoll|Mark)>",
        r"alien condition<Synthetic>\.(blows|held)",
        r"gurps condition<Shock>\.felt",
        r"gurps condition<LongTask>\.tags",
        # No button ever held one.
        r"gurps procedure<RationWater>\.climate",
        # With none, it is now the table's, and no table had any.
        r"gurps procedure<(Hike|March)>\.weather",
        rf"\w+ procedure<({'|'.join(_EFFORTS)}|Effort|Aid|Medical|Resolve|Decide|Stunt|Unnerve|PlanCover)>",
        r"\w+ procedure<(Blow|LandBlow|RevealCondition)>",
        r"action<(AnswerRequest>|Perform>\.always_private)",
    )

    def world(self, world: Document) -> None:
        if world["game"] == "alien":
            # Each character who needed one kept this timer. It ends by itself if nobody does.
            now = world.get("now", 8 * 3600)
            wait = min((moment - now - 1) % _DAY + 1 for moment in (_DAWN, _BEDTIME))
            world["timers"] = [{"type": "Nightfall", "due": now + wait}]

    def character(self, number: int, state: Document, conditions: list[Document]) -> None:
        conditions[:] = [each for each in conditions if each["type"] not in _LISTENERS]
        state.pop("spent", None)
        if "Mark" in (doses := state.get("doses", {})):
            doses["UnnamedHarm"] = doses.pop("Mark")
        pools = state.get("pools", {})
        if supplies := [{"name": key.capitalize(), "quantity": pools.pop(key)} for key in _SUPPLIES if key in pools]:
            state["items"] = supplies
        for condition in list(conditions):
            self._condition(number, condition)
            if decision := _decision_for(number, condition):
                conditions.append(decision)
        if not number:
            # A character's export holds no decisions.
            conditions[:] = [each for each in conditions if "key" not in each]

    def _condition(self, number: int, condition: Document) -> None:
        match kind := condition["type"]:
            case "Mark":
                condition["type"] = "UnnamedHarm"
            case "Shock" if condition.pop("felt", False):
                condition["begun"] = True
            case "LongTask":
                condition["tags"] = [tag for tag in condition.get("tags", ()) if _ROLL_TAGS.fullmatch(tag)]
            case "Synthetic":
                condition.pop("blows", None)
                condition.pop("held", None)
            case "Asked":
                condition.pop("due", None)
                condition.pop("waiting", None)
                condition["key"] = _key(number, kind, condition.get("request", 0))
            case "Outburst":
                condition["key"] = _key(number, kind, condition.get("dose", 0))
            case "OpenRoll":
                self._open_roll(number, condition)
        for pool in filter(None, (condition.get("held"), condition.get("pool"))):
            if pool.get("label") == "Death Roll":
                pool["deadly"] = True

    def _open_roll(self, number: int, condition: Document) -> None:
        """What the roll was for was kept only in its button."""
        dose, purpose = condition.get("dose", 0), {"type": "Push"}
        for action in (button["action"] for button in self.table.buttons):
            options = action.get("options", {})
            if action.get("command") in _EFFORTS and action.get("ids") == [number] and options.get("serial") == dose:
                purpose = {
                    "type": action["command"],
                    **{key: options[key] for key in options.keys() - {"serial", "buy"}},
                }
        condition.update(purpose, key=_key(number, "OpenRoll", dose), pool=condition.get("pool") or {})

    def entry(self, entry: Document) -> None:
        for event in entry["events"]:
            if event["type"] == "Recalled":
                self.entry(event)
            elif mentions := [[number, name, None, False] for number, name in self._named_in(event)]:
                event["mentions"] = mentions
            if event["type"] == "ConditionChanged" and event["name"] == "dead":
                event["kind"] = "Dead"

    def _named_in(self, event: Document) -> list[tuple[int, str]]:
        words = "\n".join(event.get(key, "") for key in ("text", "detail", "label", "cause"))
        return [(number, name) for number, name in self.table.names.items() if name in words and _names(words, name)]

    def button(self, button: Document) -> bool:
        action = button["action"]
        named = [number for number, name in self.table.names.items() if _word(name).search(button["label"])]
        if mentions := sorted({*action.get("ids", ()), *named}):
            button["mentions"] = mentions
        if action["type"] == "AnswerRequest":
            request, character = action["request"]["number"], action.get("character")
            everyone = {"type": "RollForTheRest", "request": request}
            button["action"] = _choose(_key(character, "Asked", request), "roll") if character else everyone
        elif action["type"] == "Perform":
            action.pop("always_private", None)
            return self._perform(button, action, action["options"], next(iter(action.get("ids", ())), 0))
        return True

    def _perform(self, button: Document, action: Document, options: Document, number: int) -> bool:
        match action["command"]:
            case "Resolve":
                button["action"] = _choose(_key(number, options["kind"], options["dose"], options["due"]), "roll")
            case "Decide":
                roll = options["roll"]
                key = _key(options["patient"], roll["kind"], roll["dose"], roll["due"], options["stage"])
                button["action"] = _choose(key, options["choice"])
            case command if command in _EFFORTS:
                key = _key(number, "OpenRoll", options.get("serial", 0))
                button["action"] = _choose(key, "buy" if options.get("buy") else "push")
            case "Unnerve":
                button["action"] = _choose(
                    _key(number, "Outburst", options["outburst"]), options.get("friend") or "all"
                )
            case "PlanCover":
                button["action"] = _choose(_key(number, "Cover"), "reveal" if options["reveal"] else "hide")
            case "Stunt":
                roll = options.pop("roll")
                options.update(trial=[roll["kind"], roll["dose"]], due=roll["due"])
            case "RevealCondition":
                kind = options.pop("kind")
                options["condition"] = ["UnnamedHarm" if kind == "Mark" else kind, options.pop("dose")]
            case "LandBlow":
                # One button lands a blow that was held back. The android plays along, and can be revealed afterwards.
                androids = (each for each in self.table.conditions.get(number, ()) if each["type"] == "Synthetic")
                blow = options["options"]
                action.update(command=blow.pop("type"), options=blow, ids=options["victims"])
                return not options["reveal"] and any(options["serial"] in each.get("held", ()) for each in androids)
        return True


def _key(*parts: object) -> str:
    return "-".join(map(str, parts))


def _choose(key: str, option: object) -> Document:
    return {"type": "Choose", "key": key, "option": str(option)}


def _decision_for(number: int, condition: Document) -> Document | None:
    """The decision that a condition's own flags stood for."""
    kind, dose, secret = condition["type"], condition.get("dose", 0), condition.get("secret", False)
    if kind == "Synthetic" and secret:
        return {"type": "Cover", "key": _key(number, "Cover"), "secret": True}
    if not condition.get("waiting"):
        return None
    key = _key(number, kind, dose, condition.get("due"))
    about: Document = {"subject": [kind, dose]} | ({"secret": True} if secret else {})
    if held := condition.get("held"):
        return about | {"type": "FailedRoll", "key": _key(key, held.get("pushes", 0) + held.get("bought", 0))}
    return about | {"type": "PendingRoll", "key": key}


def _word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")


def _names(words: str, name: str) -> bool:
    return any(
        _BEFORE_A_NAME.search(words, 0, found.start()) or _AFTER_A_NAME.match(words, found.end())
        for found in _word(name).finditer(words)
    )
