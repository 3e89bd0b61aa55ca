"""Small character files in each format, made up for the tests."""

import json


def encoded(document):
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


def gcs_sheet(name="Brída", *, version=5, st=12, hp=(13, 13), fp=(11, 11), locations=None, **fields):
    values = {"st": st, "dx": 13, "iq": 10, "ht": 11, "will": 11, "per": 12, "basic_speed": 6, "basic_move": 6}
    attributes = [{"attr_id": key, "adj": 1, "calc": {"value": value}} for key, value in values.items()]
    attributes += [
        {"attr_id": key, "calc": {"current": pool[0], "value": pool[1]}}
        for key, pool in (("hp", hp), ("fp", fp))
        if pool
    ]
    body = locations or [{"id": "torso", "calc": {"dr": {"all": 0}}}]
    return {
        "version": version,
        **({"id": "Aq1"} if version == 5 else {"type": "character", "id": "0a-1"}),
        "profile": {"name": name, "tech_level": "3+1", "age": "41 winters"},
        "settings": {"hit_locations" if version == 2 else "body_type": {"locations": body}},
        "attributes": [*attributes, {"attr_id": "separator"}],
        "calc": {"thrust": "1d-1", "swing": "1d+2", "basic_lift": "29 lb", "dodge": [9, 8, 7, 6, 5]},
    } | fields


def gcs_skill(name, level, **fields):
    return {"id": "s1", "name": name, "difficulty": "dx/a", "calc": {"level": level}} | fields


def tags(**children):
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in children.items())


def gca5_body(**drs):
    return "".join(tags(bodyitem=tags(name=name, dr=dr)) for name, dr in drs.items())


def gca5_file(advantages="", skills="", equipment="", extra=""):
    scores = {"ST": 14, "DX": 11, "IQ": 9, "HT": 13, "Will": 10, "Perception": 11, "Hit Points": 16}
    scores |= {"Fatigue Points": 13, "Basic Speed": 6, "Basic Move": 5, "Dodge": 10, "Encumbrance Penalty": 1}
    scores |= {"Striking ST": 16, "Fright Check": 12}
    attributes = "".join(tags(trait=tags(name=name, level=1, score=score)) for name, score in scores.items())
    damages = "".join(
        tags(basicdamage=tags(st=st, thbase=1, thadd=thrust, swbase=2, swadd=swing))
        for st, thrust, swing in ((14, 0, 0), (16, 1, 2), (18, 2, 4))
    )
    traits = tags(attributes=attributes, advantages=advantages, skills=skills, equipment=equipment)
    character = tags(name="Orsk", vitals=tags(age=30), traits=traits, basicdamages=damages) + extra
    return f'<?xml version="1.0" encoding="utf-8"?>\r\n<gca5 xmlns="gca5">{tags(character=character)}</gca5>'.encode(
        "utf-8-sig"
    )


def vtt_file(trait="Hard to Kill 2", release="Foundry"):
    def rows(*entries):
        return "".join(f"\n<id-{index}>{entry}</id-{index}>" for index, entry in enumerate(entries))

    attributes = tags(strength=11, dexterity=12, intelligence=13, health=10, will=13, perception=14, hitpoints=12)
    attributes += tags(hps=7, fatiguepoints=10, fps=10, basicspeed="5,5", basicmove=5, basiclift="12 kg")
    sabre = tags(name="Sabre", meleemodelist=rows(tags(name="Swing", level=13, damage="1d+1 (2) cut", parry="9F")))
    character = tags(
        name="Zoë",
        attributes=attributes,
        abilities=tags(
            skilllist=rows(
                tags(name="Schooling", level="", uuid="g"),
                tags(name="Physician/TL5", type="IQ/H", level=14, uuid="p", parentuuid="g"),
            )
        ),
        traits=tags(
            sizemodifier="+0", tl=5, adslist=rows(tags(name=trait), tags(name="Greed", notes="[CR: 9 (Often)]"))
        ),
        encumbrance=tags(enc_0="", enc_2=1),
        combat=tags(
            dodge=6,
            meleecombatlist=rows(sabre),
            protectionlist=tags(bodyplan="humanoid") + rows(tags(location="Torso", dr="1*+2")),
        ),
    )
    head = '<?xml version="1.0" encoding="iso-8859-1"?>'
    return f'{head}\n<root release="{release}">{tags(character=character)}</root>'.encode("latin-1")


def keyed(*rows):
    return {f"{index:05}": row for index, row in enumerate(rows)}


def gurps_actor(root="system", items=(), **fields):
    values = {"ST": 13, "DX": "12", "IQ": 11, "HT": 12, "WILL": 11, "PER": 12}
    system = {
        "attributes": {key: {"import": value, "value": 10} for key, value in values.items()},
        "HP": {"value": 6, "max": 14},
        "FP": {"value": 12, "max": 12},
        "basicspeed": {"value": "6"},
        "basicmove": {"value": 6},
        "dodge": {"value": 0},
        "swing": "2d-1",
        "thrust": "1d",
        "encumbrance": keyed(
            {"level": 0, "dodge": "10", "current": False}, {"level": 1, "dodge": "9", "current": True}
        ),
        "hitlocations": keyed({"where": "Torso", "import": "3", "dr": None}),
    }
    return {"name": "Ines", "type": "character", root: system | fields, "items": list(items)}


def alien_item(kind, name, active=True, modifiers=None, **ratings):
    attributes = {key: {"value": value} for key, value in ratings.items()}
    system = {"header": {"active": active}, "attributes": attributes, "modifiers": modifiers or {}}
    return {"type": kind, "name": name, "system": system}


def alien_actor(kind="character", items=(), effects=(), health=3, stress=2, posing=False, **general):
    skills = "heavyMach closeCbt stamina rangedCbt mobility piloting command manipulation medicalAid observation"
    levels = dict.fromkeys([*skills.split(), "survival", "comtech"], 0) | {"stamina": "2", "heavyMach": 3}
    system = {
        "attributes": {
            key: {"value": value, "mod": 9} for key, value in {"str": 4, "agl": 3, "wit": 5, "emp": 2}.items()
        },
        "skills": {key: {"value": level, "mod": 9} for key, level in levels.items()},
        "header": {"health": {"value": health, "max": 9}, "synthstress": posing}
        | ({} if stress is None else {"stress": {"value": stress}}),
        "general": {"armor": {"value": 7}, "starving": {"value": 0, "max": 1}, "critInj": {"value": ""}} | general,
        "consumables": {"air": {"value": 8}},
    }
    return {"name": "Okoro", "type": kind, "system": system, "items": list(items), "effects": list(effects)}
