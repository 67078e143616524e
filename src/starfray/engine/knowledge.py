"""What an enemy can tell by looking, for `RuleSet.veil`. `battle.knowledge` decides who is told what."""


def roughly(value: int, most: int) -> int:
    """A gauge rounded up to the next quarter: all that an enemy can tell by looking."""
    if value <= 0 or most <= 0:
        return 0
    return max(1, -(-4 * value // most) * most // 4)
