"""The Gunnery phase. Characters pick their own shots, and a ship's nameless gunners fire as one battery."""

from starfray.engine.crew import TAKE_STATION, all_at_station
from starfray.engine.events import Cue
from starfray.engine.flight import harry
from starfray.engine.questions import Option
from starfray.engine.state import Step
from starfray.engine.table import D20
from starfray.rulesets.kloane.models.designs import Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable
from starfray.rulesets.kloane.rules.damage.hull import take_damage
from starfray.rulesets.kloane.rules.duties import JUMP, STAND_BY, Duty, on_duty, take_orders
from starfray.rulesets.kloane.rules.gunnery import (
    armor_class,
    damage_dice,
    hit_chance,
    in_reach,
    reach_fault,
    to_hit,
)
from starfray.rulesets.kloane.rules.initiative import in_order
from starfray.rulesets.kloane.rules.systems import is_armed, pilot_fires, pilot_of
from starfray.rulesets.kloane.rules.track import distance_between
from starfray.rulesets.kloane.tactics.targeting import best_target, wants_intact

FIRE, DISABLE, SPLIT = "fire", "disable", "split"
_MOST_OUT_OF_REACH = 4


def plan_attacks(state: KloaneState) -> list[Step]:
    steps = []
    for ship in in_order(state):
        if pilot_fires(ship):
            steps.append(Step("fighter-attack", ship.id))
            continue
        gunners = all_at_station(ship, Station.GUNNER)
        steps += [Step("attack", ship.id, gunner.id) for gunner in gunners if gunner.named]
        if not all(gunner.named for gunner in gunners):
            steps.append(Step("battery", ship.id))
    return steps


class ChooseTarget(Duty, frozen=True):
    """An option's id is the intent and the target, as `fire:2` or `disable:2`."""

    guns: int = 1

    rule = Rule.GUNNERY
    idle_label = "Hold fire"

    def prompt(self, state: KloaneState) -> str:
        return "Choose a target" + (f" for {self.guns} guns" if self.guns > 1 else "")

    def tasks(self, state: KloaneState, ship: KloaneShip, person: Crew) -> list[Option]:
        if not is_armed(ship):
            return [Option(FIRE, "Fire", unavailable="the weapons are off-line" if ship.guns else "no guns")]
        enemies = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))
        near = [enemy for enemy in enemies if in_reach(state, ship, enemy)]
        options = [option for enemy in near for option in self._shots(state, ship, person, enemy)]
        for enemy in enemies[len(near) : None if state.mapless else len(near) + _MOST_OUT_OF_REACH]:
            fault = reach_fault(state, ship, enemy)
            options.append(Option(f"{FIRE}:{enemy.id}", f"Fire at {enemy.name}", "", fault, target=enemy.id))
        if self.guns > 1 and near:
            options.append(Option(SPLIT, "Aim each gun separately", rare=True))
        return options

    def _shots(self, state: KloaneState, ship: KloaneShip, gunner: Crew, enemy: KloaneShip) -> list[Option]:
        modifiers, against = to_hit(state, ship, gunner, enemy), armor_class(enemy)
        chance = hit_chance(state, modifiers, against)
        guns = f"each of {self.guns} shots: " if self.guns > 1 else ""
        detail = f"{guns}{damage_dice(state, ship)}, range {distance_between(state, ship, enemy)} SU"
        intact = wants_intact(state, ship, enemy)
        intents = [(FIRE, f"Fire at {enemy.name}", intact)]
        if not enemy.design.wing:
            intents.append((DISABLE, f"Fire to disable {enemy.name}", not intact))
        return [
            Option(f"{intent}:{enemy.id}", label, detail, "", chance, modifiers, against, enemy.id, rare)
            for intent, label, rare in sorted(intents, key=lambda each: each[2])
        ]

    def best_task(self, state: KloaneState, ship: KloaneShip, person: Crew) -> str:
        target = best_target(state, ship, person) if is_armed(ship) else None
        if target is None:
            return STAND_BY
        return f"{DISABLE if wants_intact(state, ship, target) else FIRE}:{target.id}"

    def forced(self, state: KloaneState) -> bool:
        # With no map, a shot out of reach is still shown, so that the range can be put right.
        return not (state.mapless and is_armed(state.ships[self.ship])) and super().forced(state)


def attack(table: KloaneTable, step: Step) -> None:
    state = table.state
    if not on_duty(state, step):
        return
    intent, details = take_orders(table, ChooseTarget(step.ship, step.crew))
    if intent in (FIRE, DISABLE):
        ship = state.ships[step.ship]
        _fire(table, ship, ship.crew[step.crew], state.ships[details[0]], disable=intent == DISABLE)


def fighter_attack(table: KloaneTable, step: Step) -> None:
    """The pilot is found only now, as a wing may have lost its commander earlier in the phase."""
    if pilot := pilot_of(table.state.ships[step.ship]):
        table.then(Step("attack", step.ship, pilot.id))


def battery(table: KloaneTable, step: Step) -> None:
    """The first nameless gunner is asked for them all. `details`, if any, are those who have yet to fire."""
    state = table.state
    ship = state.ships[step.ship]
    gunners = [g for g in all_at_station(ship, Station.GUNNER) if not g.named and g.busy_in != state.round]
    gunners = [each for each in gunners if not step.details or each.id in step.details]
    if not gunners:
        return
    intent, details = take_orders(table, ChooseTarget(ship.id, gunners[0].id, len(gunners)))
    if intent in (FIRE, DISABLE):
        disable = intent == DISABLE
        table.then(
            *(Step("follow-fire", ship.id, each.id, (details[0], int(disable))) for each in gunners[1:])
        )
        _fire(table, ship, gunners[0], state.ships[details[0]], disable=disable)
    elif intent == SPLIT:
        table.then(*(Step("attack", ship.id, gunner.id) for gunner in gunners))
    elif intent in (TAKE_STATION, JUMP):
        table.then(Step("battery", ship.id, details=step.details))


def follow_fire(table: KloaneTable, step: Step) -> None:
    """A battery's later gun. If the target is gone, the guns that are left take a new order."""
    state = table.state
    ship, ordered = state.ships[step.ship], state.ships[step.details[0]]
    if not on_duty(state, step) or not is_armed(ship):
        return
    gunner, disable = ship.crew[step.crew], bool(step.details[1])
    if ordered.active and ordered.visible_to(ship.side) and in_reach(state, ship, ordered):
        _fire(table, ship, gunner, ordered, disable=disable, routine=True)
        return
    later = [each for each in state.agenda if each.kind == step.kind and each.ship == ship.id]
    state.agenda[:] = [each for each in state.agenda if each not in later]
    if any(in_reach(state, ship, enemy) for enemy in state.enemies(ship)):
        table.then(Step("battery", ship.id, details=tuple(each.crew for each in (step, *later))))


def _fire(
    table: KloaneTable,
    ship: KloaneShip,
    gunner: Crew,
    target: KloaneShip,
    *,
    disable: bool,
    routine: bool = False,
) -> None:
    state = table.state
    ship.hidden, ship.seen_by = False, []
    harry(state, target)
    modifiers, naturals = to_hit(state, ship, gunner, target), state.settings.naturals
    roll = table.roll(
        D20,
        Rule.GUNNERY,
        gunner,
        modifiers,
        armor_class(target),
        target=target,
        naturals=naturals,
        routine=routine,
    )
    table.tell(
        Rule.GUNNERY,
        "{who} hits {target}." if roll.succeeded else "{who} fires at {target}, and misses.",
        roll,
        who=gunner if gunner.named or ship.guns > 1 else ship,
        cue=Cue.HIT if roll.succeeded else Cue.MISS,
    )
    if roll.succeeded:
        damage = table.roll(damage_dice(state, ship), Rule.DAMAGE, gunner, target=target, routine=routine)
        lucky = roll.natural == 20 and state.settings.lucky_shot
        cause = "fighters" if ship.design.ship_class == 1 else "guns"
        take_damage(table, target, damage, cause, disable=disable, lucky=lucky)
        if state.objectives and not target.active:
            table.then(Step("take-prizes"))
