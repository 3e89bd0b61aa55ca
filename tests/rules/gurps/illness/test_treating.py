import pytest

from tests.harness import playing, three_d

ALDO = "Aldo: TL 6, Diagnosis 12, Physician 12, First Aid 12, Surgery 12, Poisons 12"


async def arsenic_showing(game):
    await game.open("gurps", "Mara: HT 10", ALDO)
    await game.do("/afflict poison name: arsenic who: Mara")
    await game.do("/clock advance by: 1h", [*three_d(9), 1])


async def test_diagnosis_goes_to_the_gm_and_opens_the_way_to_care(game):
    await arsenic_showing(game)
    await game.do("/treat poison who: Mara", three_d(10), by=game.bob)
    await game.do("/clock advance by: 1h", [*three_d(9), 1])

    await game.do("/treat diagnose who: Mara", three_d(12), by=game.bob)
    assert "found to have arsenic" in game.dms(game.gm)[-1]
    for _ in range(2):
        await game.do("/treat poison who: Mara", three_d(10), by=game.bob)
    await game.do("/clock advance by: 1h", [*three_d(12), 1])
    assert "arsenic" not in game.seen_by(game.bob)

    await game.press("Reveal Mara: arsenic")
    assert "arsenic" in game.public()[-1]
    await game.do("/clock advance by: 1h", three_d(11))
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("options", "roll", "found"),
    [("", 10, False), (" sample: True", 13, False), (" sample: True skill: Poisons", 12, True)],
)
async def test_before_symptoms_only_a_sample_tells(game, options, roll, found):
    await game.open("gurps", "Mara: HT 10", ALDO)
    await game.do("/afflict poison name: arsenic who: Mara")
    reply = await game.do(f"/treat diagnose who: Mara by: Aldo{options}", three_d(roll))
    assert ("found to have arsenic" in reply) == found


@pytest.mark.parametrize(
    ("poison", "method", "treatment", "target"),
    [
        ("arsenic", "induce vomiting", [12], 10),
        ("arsenic", "induce vomiting", [13], 8),
        ("arsenic", "suck wound", [10], 8),
        ("cobra venom", "suck wound", [10], 9),
        ("cobra venom", "suck wound", [11], 7),
        ("arsenic", "antidote modifier: 4", [], 12),
    ],
)
async def test_first_measures_against_poison(game, poison, method, treatment, target):
    await game.open("gurps", "Mara: HT 10", ALDO)
    await game.do(f"/afflict poison name: {poison} who: Mara")
    await game.do(f"/treat poison who: Mara by: Aldo method: {method}", three_d(*treatment))
    await game.do("/clock advance by: 1h", three_d(target))
    assert f"vs {target}" in game.seen_by(game.gm).rpartition(f"against {poison}")[2]


async def test_the_gms_antidote_ends_a_poison(game):
    await arsenic_showing(game)
    await game.refused("/treat poison who: Mara method: antidote", by=game.bob)
    await game.do("/treat poison who: Mara method: antidote")
    assert await game.conditions("Mara") == []


@pytest.mark.parametrize(
    ("qualities", "method", "target"),
    [
        ("bacterial", "antibiotics", 13),
        ("bacterial, drug-resistant", "antibiotics", 10),
        ("viral", "antibiotics", 10),
        ("viral", "care", 11),
        ("viral", "remedy modifier: 2", 12),
    ],
)
async def test_help_against_disease(game, qualities, method, target):
    await game.open("gurps", "Mara: HT 10", ALDO)
    await game.do(f"/afflict define name: ague line: disease, 1 toxic for 9 cycles, recurring, {qualities}")
    await game.do("/afflict disease name: ague who: Mara contact: already caught")
    await game.do(f"/treat disease who: Mara by: Aldo method: {method}", [])
    await game.do("/clock advance by: 9d through: True", three_d(target + 1, target))
    assert (await game.pools("Mara"))["hp"] == 8


async def test_relief_lifts_symptoms_until_the_next_cycle(game):
    await game.open("gurps", "Mara: HP 3")
    await game.do("/afflict disease name: flu who: Mara contact: already caught")
    await game.do("/clock advance by: 1d")
    await game.do("/treat disease who: Mara method: relief", by=game.ann)
    assert await game.conditions("Mara") == ["flu"]
    await game.do("/clock advance by: 1d", three_d(9))
    assert await game.conditions("Mara") == ["flu", "coughing"]


@pytest.mark.parametrize(("treatment", "infection"), [(16, []), (18, [14])])
async def test_antibiotics_prevent_infection_barring_a_critical_failure(game, treatment, infection):
    await game.open("gurps", "Mara: HT 10", ALDO)
    await game.do("/treat infection who: Mara by: Aldo", three_d(treatment))
    await game.do("/afflict infection who: Mara", three_d(*infection))
    assert ("infection" in await game.conditions("Mara")) == bool(infection)


@pytest.mark.parametrize(("roll", "left"), [(12, []), (13, ["infection"])])
async def test_surgery_cuts_out_an_infection_at_2d(game, roll, left):
    await game.open("gurps", "Mara: HT 10", ALDO)
    await game.do("/afflict infection who: Mara", three_d(14))
    await game.do("/treat infection who: Mara by: Aldo method: surgery", [*three_d(roll), 1, 3])
    assert ((await game.pools("Mara"))["hp"], await game.conditions("Mara")) == (6, left)


TREATMENTS = [
    *(f"diagnose{options}" for options in ("", " sample: True", " skill: Poisons")),
    *(f"poison method: {method}" for method in ("care", "suck wound", "induce vomiting", "antidote")),
    *(f"disease method: {method}" for method in ("care", "antibiotics", "remedy", "relief", "quarantine")),
    *(f"infection method: {method}" for method in ("antibiotics", "surgery")),
    "choking",
]


async def test_players_see_the_same_with_and_without_a_secret_to_treat(tmp_path):
    seen = []
    for ill in (False, True):
        async with playing(tmp_path / f"{ill}.db") as game:
            await game.open("gurps", "Mara: HT 10", ALDO)
            if ill:
                await game.do("/afflict poison name: arsenic who: Mara")
                await game.do("/afflict poison name: cobra venom who: Mara")
                await game.do("/afflict disease name: grey plague who: Mara", three_d(14))
                await game.do("/afflict infection who: Mara", three_d(14))
            game.fixed_die = 3
            replies = [await game.call(game.bob, f"/treat {line} who: Mara") for line in TREATMENTS]
            replies += [await game.call(game.gm, f"/treat {line} who: Mara by: Aldo") for line in TREATMENTS]
            seen.append(([reply.private for reply in replies], game.seen_by(game.ann), game.seen_by(game.bob)))
    assert seen[0] == seen[1]
