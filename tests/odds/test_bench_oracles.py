"""The bench against three witnesses that take none of its short cuts."""

from collections import Counter
from fractions import Fraction
from math import prod
from random import Random

import icepool
import pytest

from deathsdoor.odds.bench import Help, Threat, forecast
from deathsdoor.rules import DYING, Bag, HouseRules, Save, damage, end_action, extra_save, heal
from tests.rules.given import MINION, dying, standing

FATES = ("standing", "dying", "dead_by_strikes", "dead_by_wounds")


def play(character, threat, help, house, actions, *, blow, draw):
    """One fight through the real rules: the fate and the Max lost after each Action."""
    lost, death, story = 0, None, []

    def draw_extra_saves(character):
        while character.saves_due:
            character = extra_save(character, draw(), house).character
        return character

    character = draw_extra_saves(character)
    for _ in range(actions):
        for _ in range(threat.attacks):
            if character.status == "standing" or (character.alive and threat.strikes_fallen):
                character = damage(character, blow(), house).character
                death = None if character.alive else "dead_by_wounds"
        down = character.status == "dying"
        if help and down and character.reachable and character.strikes >= help.after_actions:
            healed = heal(character, help.kind, help.amount, house).character
            lost, help = max(0, character.max_hp - healed.max_hp), None
            character = draw_extra_saves(healed)
        if character.status == "dying":
            character = end_action(character, house, against=DYING, draw=draw()).character
            death = None if character.alive else "dead_by_strikes"
        story.append((death or character.status, lost))
    return story


def every_fight(*scenario, saves):
    """Each sequence of blows and Saves in turn, like an odometer, with its chance."""
    threat = scenario[1]
    hit = Fraction(threat.hit_percent, 100)
    blows = [(0, 1 - hit)] + [(amount, hit / len(threat.damages)) for amount in threat.damages]
    scripts = [[]]
    while scripts:
        script, made = scripts.pop(), []

        def choose(options, script=script, made=made):
            if len(made) == len(script):
                scripts.extend([*made, other] for other in options[1:])
                script.append(options[0])
            made.append(script[len(made)])
            return made[-1][0]

        story = play(
            *scenario,
            blow=lambda choose=choose: choose(blows),
            draw=lambda choose=choose: choose([(True, saves), (False, 1 - saves)]),
        )
        yield story, prod(chance for _, chance in made)


def tally(fights):
    totals = Counter()
    for story, chance in fights:
        for action, (fate, lost) in enumerate(story, 1):
            totals[action, fate] += chance
            totals[action, "max_lost"] += chance * lost
    return totals


def small_scenario(seed):
    pick = Random(seed).choice
    scores = f"{pick([0, 1, 3, 5])}/{pick([5, 7])}/{pick([0, 2])}"
    others = {
        "base": pick([7, 9]),
        "temp": pick([0, 0, 2]),
        "reachable": pick([True] * 7 + [False]),
    }
    character = pick(
        [standing(scores, **others)] * 5
        + [dying(scores, strikes=pick([0, 1]), saves_due=pick([0, 2]), **others)] * 3
        + [standing(scores, **MINION)]
    )
    attacks, actions = pick([(1, 3), (1, 3), (2, 2)])
    least = pick([0, 1, 2])
    threat = Threat(attacks, pick([35, 100]), least, least + 2, pick([True, True, False]))
    help = Help(pick(["temp", "minor", "major"]), pick([1, 4]), pick([0, 0, 1]))
    house = HouseRules(
        pick(["overflow", "wounding"]),
        pick(["scars", "keeps_wounds"]),
        pick(["dormant", "absorbs"]),
        dying_actions=pick([1, 2, 3]),
    )
    return character, threat, pick([help, help, help, None]), house, actions


@pytest.mark.parametrize("seed", range(60))
def test_small_fights_match_playing_out_every_blow_and_save(seed):
    scenario = small_scenario(seed)
    played = tally(every_fight(*scenario, saves=Fraction(2, 9)))
    for outlook in forecast(*scenario):
        for field in (*FATES, "max_lost"):
            assert getattr(outlook, field) == played[outlook.action, field]


@pytest.mark.parametrize("wounding", [False, True])
def test_a_long_fight_matches_icepool_with_the_rules_written_afresh(wounding):
    def attack(fate, hp, max_hp, wounds, strikes, potion, blow):
        if fate.startswith("dead") or not blow:
            return fate, hp, max_hp, wounds, strikes, potion
        if blow >= hp:
            wounds += blow - hp + (blow if wounding and fate == "standing" else 0)
            fate = "dying"
        if wounds >= max_hp:
            return "dead_by_wounds", 0, max_hp, 0, 0, potion
        return fate, max(0, hp - blow), max_hp, wounds, strikes, potion

    def act(fate, hp, max_hp, wounds, strikes, potion, extra_passes, passes):
        if fate != "dying":
            return fate, hp, max_hp, wounds, strikes, potion
        if potion and strikes == 1:
            max_hp = min(14, max_hp - wounds + 3)
            hp, wounds, potion, passes = min(max_hp, hp + 3), 0, False, passes or extra_passes
        if passes:
            return "standing", hp, max_hp, wounds, 0, potion
        return (
            "dying" if strikes < 2 else "dead_by_strikes",
            hp,
            max_hp,
            wounds,
            strikes + 1,
            potion,
        )

    blow = icepool.coin(3, 5).if_else(icepool.d(4), 0)
    save = icepool.Deck({1: 4, 0: 5}).deal(3).sum() >= 2
    house = HouseRules("wounding" if wounding else "overflow", bag=Bag(4, 5), hard=Save(3, 2))
    state = icepool.Die([("standing", 9, 14, 1, 0, True)])
    fighter = standing("9/14/1", base=14)
    for outlook in forecast(fighter, Threat(2, 60, 1, 4), Help("major", 3, 1), house):
        for _ in range(2):
            state = icepool.map(lambda was, blow: attack(*was, blow), state, blow, star=False)
        state = icepool.map(lambda was, *saves: act(*was, *saves), state, save, save, star=False)
        assert outlook[1:5] == tuple(state.marginals[0].probability(fate) for fate in FATES)
        assert outlook.max_lost == 14 - state.marginals[2].mean()


def test_a_full_sized_fight_matches_seeded_play_with_stones_from_the_bag():
    fights, random, house = 1500, Random(1), HouseRules()
    scenario = standing("40/40/0", base=40), Threat(4, 35, 1, 12), Help("major", 7, 1), house, 12

    def blow():
        return random.randint(1, 12) if random.randrange(100) < 35 else 0

    def draw():
        return house.bag.draw(house.hard.draw, random.randrange)

    played = tally((play(*scenario, blow=blow, draw=draw), 1 / fights) for _ in range(fights))
    for outlook in forecast(*scenario):
        for fate in FATES:
            chance = getattr(outlook, fate)
            four_sigma = 4 * (chance * (1 - chance) / fights) ** 0.5
            assert abs(played[outlook.action, fate] - chance) <= four_sigma + 1 / fights
    assert played[12, "max_lost"] == pytest.approx(outlook.max_lost, rel=0.15)
