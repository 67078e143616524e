"""The Gunnery phase. Characters pick their own shots, and a ship's nameless gunners fire as one battery."""

from collections.abc import Sequence

from starfray.engine import D20, Cue, Moment, Option, Step, TakeStation, all_at_station, harry, step
from starfray.rulesets.kloane.models.choices import Action, Fire, Intent, Task
from starfray.rulesets.kloane.models.designs import Station
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState, KloaneTable
from starfray.rulesets.kloane.rules.boarding import TakePrizes
from starfray.rulesets.kloane.rules.damage.hull import take_damage
from starfray.rulesets.kloane.rules.duties import Duty, on_duty, take_orders
from starfray.rulesets.kloane.rules.gunnery import (
    armor_class,
    dice_against,
    extra_damage,
    hit_chance,
    in_reach,
    is_lucky,
    reach_fault,
    to_hit,
)
from starfray.rulesets.kloane.rules.initiative import in_order
from starfray.rulesets.kloane.rules.systems import is_armed, pilot_fires, pilot_of
from starfray.rulesets.kloane.rules.track import distance_between
from starfray.rulesets.kloane.tactics.targeting import best_target, wants_intact

_MOST_OUT_OF_REACH = 4


def plan_attacks(state: KloaneState) -> list[Step]:
    steps = []
    for ship in in_order(state):
        if pilot_fires(ship):
            steps.append(FighterAttack(ship))
            continue
        gunners = all_at_station(ship, Station.GUNNER)
        steps += [Attack(ship, gunner) for gunner in gunners if gunner.named]
        if not all(gunner.named for gunner in gunners):
            steps.append(Battery(ship))
    return steps


class ChooseTarget(Duty, frozen=True):
    guns: int = 1

    rule = Rule.GUNNERY
    idle_label = "Hold fire"

    def prompt(self, state: KloaneState) -> str:
        return "Choose a target" + (f" for {self.guns} guns" if self.guns > 1 else "")

    def tasks(self, state: KloaneState, ship: KloaneShip, person: Crew) -> list[Option]:
        if not is_armed(ship):
            return [
                Option("fire", "Fire", unavailable="the weapons are off-line" if ship.guns else "no guns")
            ]
        enemies = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))
        near = [enemy for enemy in enemies if in_reach(state, ship, enemy)]
        options = [option for enemy in near for option in self._shots(state, ship, person, enemy)]
        for enemy in enemies[len(near) : None if state.mapless else len(near) + _MOST_OUT_OF_REACH]:
            id, fault = Fire(Intent.DESTROY, enemy.id).id, reach_fault(state, ship, enemy)
            options.append(Option(id, f"Fire at {enemy.name}", "", fault, target=enemy.id))
        if self.guns > 1 and near:
            options.append(Option(Task.SPLIT, "Aim each gun separately", rare=True))
        return options

    def _shots(self, state: KloaneState, ship: KloaneShip, gunner: Crew, enemy: KloaneShip) -> list[Option]:
        modifiers, against = to_hit(state, ship, gunner, enemy), armor_class(state, enemy, ship)
        chance = hit_chance(state, modifiers, against)
        guns = f"each of {self.guns} shots: " if self.guns > 1 else ""
        extra = "".join(f" {by:+} ({name})" for name, by, _ in extra_damage(state, ship, gunner, enemy))
        dice = dice_against(state, ship, gunner, enemy)
        detail = f"{guns}{dice}{extra}, range {distance_between(state, ship, enemy)} SU"
        intact = wants_intact(state, ship, enemy)
        intents = [(Intent.DESTROY, f"Fire at {enemy.name}", intact)]
        if not enemy.design.wing:
            intents.append((Intent.DISABLE, f"Fire to disable {enemy.name}", not intact))
        return [
            Option(Fire(intent, enemy.id).id, label, detail, "", chance, modifiers, against, enemy.id, rare)
            for intent, label, rare in sorted(intents, key=lambda each: each[2])
        ]

    def best_task(self, state: KloaneState, ship: KloaneShip, person: Crew) -> Action:
        target = best_target(state, ship, person) if is_armed(ship) else None
        if target is None:
            return Task.STAND_BY
        return Fire(Intent.DISABLE if wants_intact(state, ship, target) else Intent.DESTROY, target.id)

    def forced(self, state: KloaneState) -> bool:
        # With no map, a shot out of reach is still shown, so that the range can be put right.
        return not (state.mapless and is_armed(state.ships[self.ship])) and super().forced(state)


@step("attack")
def Attack(table: KloaneTable, ship: KloaneShip, gunner: Crew) -> None:
    if not on_duty(table, gunner):
        return
    action = take_orders(table, ChooseTarget(ship.id, gunner.id), again=gunner.station == Station.PILOT)
    if isinstance(action, Fire):
        _fire(table, ship, gunner, table.state.ships[action.target], action.disables)


@step("fighter-attack")
def FighterAttack(table: KloaneTable, ship: KloaneShip) -> None:
    """The pilot is found only now, as a wing may have lost its commander earlier in the phase."""
    if pilot := pilot_of(ship):
        table.then(Attack(ship, pilot))


@step("battery")
def Battery(table: KloaneTable, ship: KloaneShip, yet_to_fire: Sequence[Crew] = ()) -> None:
    """The first nameless gunner is asked for them all, or for those who have yet to fire."""
    state = table.state
    gunners = [g for g in all_at_station(ship, Station.GUNNER) if not g.named and g.busy_in != state.round]
    if yet_to_fire:
        gunners = [each for each in gunners if each in yet_to_fire]
    if not gunners:
        return
    if apart := [each for each in gunners[1:] if each.seated or each.actions]:
        others = [each for each in gunners if each not in apart]
        table.then(Battery(ship, others), *(Attack(ship, each) for each in apart))
        return
    match take_orders(table, ChooseTarget(ship.id, gunners[0].id, len(gunners))):
        case Fire() as shot:
            target, disable = state.ships[shot.target], shot.disables
            table.then(*(FollowFire(ship, each, target, disable) for each in gunners[1:]))
            _fire(table, ship, gunners[0], target, disable)
        case Task.SPLIT:
            table.then(*(Attack(ship, gunner) for gunner in gunners))
        case TakeStation() | Task.JUMP | None:
            table.then(Battery(ship, yet_to_fire))


@step("follow-fire")
def FollowFire(table: KloaneTable, ship: KloaneShip, gunner: Crew, target: KloaneShip, disable: bool) -> None:
    """A battery's later gun. If the target is gone, the guns that are left take a new order."""
    state = table.state
    if not on_duty(table, gunner) or not is_armed(ship):
        return
    if ship.can_target(target) and in_reach(state, ship, target):
        _fire(table, ship, gunner, target, disable, routine=True)
        return
    later = [each for each in state.agenda if each.kind == FollowFire.kind and each.ship == ship.id]
    state.agenda[:] = [each for each in state.agenda if each not in later]
    if any(in_reach(state, ship, enemy) for enemy in state.enemies(ship)):
        table.then(Battery(ship, [gunner, *(ship.crew[each.crew] for each in later)]))


def _fire(
    table: KloaneTable,
    ship: KloaneShip,
    gunner: Crew,
    target: KloaneShip,
    disable: bool,
    routine: bool = False,
) -> None:
    state = table.state
    ship.reveal()
    harry(state, target)
    bonus, ac = to_hit(state, ship, gunner, target), armor_class(state, target, ship)
    naturals = state.settings.naturals
    roll = table.roll(D20, Rule.GUNNERY, gunner, bonus, ac, target=target, naturals=naturals, routine=routine)
    who = gunner if gunner.named or ship.guns > 1 else ship
    if state.homebrew:
        table.happened(Moment.HIT if roll.succeeded else Moment.MISS, ship, target, gunner)
    if not roll.succeeded:
        table.tell(Rule.GUNNERY, "{who} fires at {target}, and misses.", roll, who=who, cue=Cue.MISS)
        return
    table.tell(Rule.GUNNERY, "{who} hits {target}.", roll, who=who, cue=Cue.HIT)
    extra = (
        extra_damage(state, ship, gunner, target) if ship.effects or target.effects or state.homebrew else ()
    )
    dice = dice_against(state, ship, gunner, target, table)
    damage = table.roll(dice, Rule.DAMAGE, gunner, extra, target=target, routine=routine)
    lucky = is_lucky(state.settings, roll.natural)
    cause = "fighters" if ship.design.ship_class == 1 else "guns"
    if take_damage(table, target, damage, cause, disable=disable, lucky=lucky):
        table.happened(Moment.CRITICAL, ship, target, gunner)
    if state.objectives and not target.active:
        table.then(TakePrizes())
