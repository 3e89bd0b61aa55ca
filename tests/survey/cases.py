"""What the survey puts people through, each at a mild, a typical and a severe strength."""

from typing import NamedTuple

from bot.rules.condition import Condition
from bot.rules.games import RULESETS
from bot.rules.gurps.illness.catalogue import DISEASES, DRUGS, POISONS

STRENGTHS = ("mild", "typical", "severe")


class Case(NamedTuple):
    """Each strength takes the place of the {} in the other fields."""

    game: str
    name: str
    line: str
    strengths: tuple[str, str, str]
    span: str = "1 min"
    ends: str = ""
    """The condition that is removed once the span is over."""
    doing: str | None = None
    stats: str = ""
    after: str = "1d"
    """How long they are watched for afterwards, at their routine."""

    @property
    def key(self):
        return f"{self.game} {self.name}"


def gurps(name, line, *strengths, **terms):
    return Case("gurps", name, line, strengths, **terms)


def alien(name, line, *strengths, **terms):
    return Case("alien", name, line, strengths, **terms)


HEAT, WARM = "/hazard heat temperature: {} F", ("82", "100", "120")
COLD = "/hazard cold temperature: {} F"
AIR = "/hazard atmosphere kind: "
GURPS = [
    gurps("heat, idle day", HEAT, *WARM, span="1d", ends="heat"),
    gurps("heat, 8 h work", HEAT, *WARM, span="8h", ends="heat", doing="work"),
    gurps("heat, 8 h hike", HEAT, *WARM, span="8h", ends="heat", doing="hike"),
    gurps("oven, 2 h", HEAT, "140", "300", "500", span="2h", ends="heat"),
    gurps("sunburn", "/hazard sunburn", "4h", "1d", "7d", span="{}", ends="sunburn"),
    gurps("cold, 4 h", COLD, "45", "20", "-30", span="4h", ends="cold"),
    gurps("cold, 20 F", COLD.format(20), "1h", "8h", "1d", span="{}", ends="cold"),
    gurps("water, 1 h", COLD + " kind: water", "75", "55", "33", span="1h", ends="thermal shock"),
    gurps("icy water", COLD.format(33) + " kind: water", "1 min", "5 min", "15 min", span="{}", ends="thermal shock"),
    gurps("8 h hike", "", "0", "60", "120", span="8h", doing="hike", stats="Load {} lb"),
    gurps("8 h dig", "/feat dig soil: {} time: 8h go: true", "loose", "hard", "rock"),
    gurps("run", "/feat run paced: true go: true time: {}", "1 min", "10 min", "2h"),
    gurps("swim", "/feat swim slow: true go: true time: {}", "1 min", "10 min", "1h", span="5 min"),
    gurps("burn", "/damage what: {} burn", "2", "3", "10", span="2 min"),
    gurps("alight", "/hazard fire kind: {}", "shield", "clothes", "all clothes", span="2 min"),
    gurps("through flames", "/hazard fire kind: passing {}", "", "intensity: 1", "intensity: 3", span="2 min"),
    gurps("in flames", "/hazard fire", "1 s", "3 s", "10 s", span="{}", ends="fire"),
    gurps("acid", "/hazard acid kind: {}", "splash", "splash face: true", "swallowed", span="5h"),
    gurps("acid bath", "/hazard acid kind: immersion", "1 s", "3 s", "10 s", span="{}", ends="immersed in acid"),
    gurps("fall", "/hazard fall height: {} yd", "1", "5", "30"),
    gurps("fall into water", "/hazard fall onto: water height: {} yd", "1", "5", "30"),
    gurps("falling object", "/hazard object hp: 10 height: {} yd", "1", "10", "100"),
    gurps("hit by a car", "/hazard collision hp: 50 speed: {} mph", "3", "20", "50"),
    gurps("crash, belted", "/hazard collision restraint: seatbelt speed: {} mph", "5", "30", "70"),
    gurps("stun", "/hazard electricity {}", "modifier: 2", "kind: jolt", "kind: stunner"),
    gurps("current", "/hazard electricity damage: {}", "1d-3", "2d", "6d"),
    gurps("acceleration", "/hazard acceleration g: {}", "2", "5", "20"),
    gurps("gravity, idle day", "/hazard gravity g: {}", "1.1", "1.5", "3", span="1d", ends="gravity"),
    gurps("gravity, 8 h hike", "/hazard gravity g: {}", "1.1", "1.5", "3", span="8h", ends="gravity", doing="hike"),
    gurps("free fall", "/hazard gravity g: 0", "1h", "1d", "7d", span="{}", ends="gravity"),
    gurps("at sea", "/hazard seasickness", "1h", "1d", "7d", span="{}", ends="seasickness"),
    gurps("altitude, 7 d", "/hazard air altitude: {} ft", "5000", "12000", "19000", span="7d", ends="altitude"),
    gurps("dense air, 1 d", "/hazard air altitude: {} atm", "1.1", "1.4", "12", span="1d", ends="altitude"),
    gurps("dive, 10 min", "/hazard pressure depth: {} ft", "30", "100", "1000", span="10 min", ends="pressure"),
    gurps("bends", "/hazard bends", "5 min", "2h", "1d", span="{}"),
    gurps("pollutants", AIR + "pollutants", "8h", "3d", "14d", span="{}", ends="atmosphere"),
    gurps("lethal gas", AIR + "lethal gas", "30 s", "5 min", "1h", span="{}", ends="atmosphere"),
    gurps("corrosive air", AIR + "corrosive", "30 s", "5 min", "1h", span="{}", ends="atmosphere"),
    *(
        gurps(f"air, {kind}", AIR + kind, "2 s", "15 s", "2 min", span="{}", ends="atmosphere")
        for kind in ("no oxygen", "mostly toxic", "mostly corrosive")
    ),
    gurps("suffocation", "/hazard suffocation", "5 s", "20 s", "2 min", span="{}", ends="suffocating"),
    gurps("drowning", "/hazard drowning", "5 s", "30 s", "5 min", span="{}", ends="drowning"),
    gurps("vacuum", "/hazard vacuum", "10 s", "40 s", "2 min", span="{}", ends="vacuum"),
    gurps("decompression", "/hazard vacuum kind: decompression", "10 s", "40 s", "2 min", span="{}", ends="vacuum"),
    gurps("radiation", "/hazard radiation dose: {}", "1", "50", "1000", after="60d"),
    gurps("fright", "/fright modifier: {}", "2", "-2", "-10"),
    gurps("drink", "/drink drinks: {}", "2", "5", "12", after="2d"),
    gurps("hunger", "/condition add name: starving", "1d", "3d", "14d", span="{}", ends="starving"),
    gurps("short of water", "/treat water daily: 1 qt", "1d", "3d", "14d", span="{}", ends="dehydrated"),
    gurps("no water", "/treat water daily: 0", "1d", "3d", "7d", span="{}", ends="without water"),
    gurps("no sleep", "/condition add name: missing sleep", "1d", "3d", "7d", span="{}", ends="missing sleep"),
    gurps("infection", "/afflict infection {}", "modifier: 0", "filth: true", "filth: true locale: true", after="30d"),
    gurps(
        "withdrawal",
        "/afflict withdrawal grip: {}",
        *("addictive", "highly addictive", "totally addictive"),
        span="30d",
        ends="withdrawal",
    ),
    *(gurps(name, f"/afflict poison name: {name} modifier: {{}}", "4", "0", "-4", after="9d") for name in POISONS),
    *(gurps(name, f"/afflict disease name: {name} modifier: {{}}", "4", "0", "-4", after="20d") for name in DISEASES),
    *(gurps(name, f"/afflict drug name: {name} doses: {{}}", "1", "2", "4", after="2d") for name in DRUGS),
    gurps("stimulant", "/afflict drug name: stimulant doses: {}", "1", "2", "4", stats="FP 5/10"),
]
ALIEN = [
    alien("cold, 3 d", "/hazard cold temperature: {} C", "25", "5", "-20", span="3d", ends="freezing"),
    alien("cold of space", "/hazard cold temperature: space", "1 turn", "3 turns", "6h", span="{}", ends="freezing"),
    alien("fall", "/hazard fall height: {} m", "1", "4", "12"),
    alien("blast", "/hazard explosion range: short power: {}", "3", "9", "15"),
    alien("fire", "/hazard fire intensity: {}", "2", "8", "12", span="1 turn"),
    alien("radiation, 1 h", "/hazard radiation dose: {}", "weak", "strong", "extreme", span="1h", ends="radiation"),
    alien("Rads at once", "/hazard radiation dose: {}", "1", "4", "10"),
    alien("vacuum", "/hazard vacuum", "5 s", "2 rounds", "1 turn", span="{}", ends="vacuum"),
    alien("breach", "/hazard vacuum kind: breach", "1 round", "5 min", "2 turns", span="{}", ends="decompression"),
    alien("suffocation", "/hazard suffocation", "5 min", "1 turn", "1h", span="{}", ends="suffocation"),
    alien("drowning", "/hazard drowning", "1 round", "3 rounds", "1 turn", span="{}", ends="drowning"),
    alien("disease", "/afflict disease virulence: {}", "1", "3", "9", after="7d"),
    alien("hunger", "/condition add name: starving", "1d", "3d", "14d", span="{}", ends="starving"),
    alien("thirst", "/condition add name: dehydrated", "1 shift", "12h", "3d", span="{}", ends="dehydrated"),
    alien("no sleep", "/condition add name: exhausted", "1d", "3d", "7d", span="{}", ends="exhausted"),
]


def _conditions():
    """Whatever /condition add offers, kept up for a while: by its duration if it takes one, and else by removal."""
    for game, ruleset in RULESETS.items():
        for kind in ruleset.conditions:
            if kind.addable and kind.shown and kind.name != "dead":
                timed = kind.fall_due is Condition.fall_due or hasattr(kind, "lasts")
                line = f"/condition add name: {kind.name}{' duration: {}' if timed else ''}"
                yield Case(game, f"condition {kind.name}", line, ("5 s", "30 min", "2h"), "{}", kind.name)


CASES = {case.key: case for case in (*GURPS, *ALIEN, *_conditions())}
