"""What the rows of the source's three charts can hold."""

from enum import StrEnum

from starfray.rulesets.kloane.models.rule_ids import Rule


class Critical(StrEnum):
    EXPLOSION = Rule.EXPLOSION
    SYSTEM = Rule.SYSTEM_DAMAGE
    SHAKEN = Rule.SHAKEN
    DEAD_IN_THE_WATER = Rule.DEAD_IN_THE_WATER


FINAL = (Critical.EXPLOSION, Critical.DEAD_IN_THE_WATER)
"""The results that end a ship's fight."""


class System(StrEnum):
    COMPUTER = Rule.COMPUTER_DESTROYED
    ENGINE = Rule.ENGINE_SHUTDOWN
    HELM = Rule.HELM_FROZEN
    JUMP_DRIVE = Rule.JUMP_DRIVE_DAMAGED
    LAUNCH_TUBES = Rule.LAUNCH_TUBES_WRECKED
    CREW = Rule.CREW_INJURY
    WEAPONS = Rule.WEAPONS_OFFLINE
    SEVERAL = "several"
    """No one system, but more rolls on the chart."""


SYSTEM_NAMES = {
    System.COMPUTER: "computer destroyed",
    System.ENGINE: "engine shut down",
    System.HELM: "helm frozen",
    System.JUMP_DRIVE: "jump drive damaged",
    System.LAUNCH_TUBES: "launch tubes wrecked",
    System.CREW: "severe crew injury",
    System.WEAPONS: "weapons off-line",
}
"""In the order of the chart, by which stored battles number them too."""
