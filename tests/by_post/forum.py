"""A battle by post between gun platforms. Ana has Alpha and Bob has Bravo."""

from starfray.battle.seats import REFEREE, Seat
from starfray.by_post.game import PostalGame
from starfray.by_post.players import player_named
from starfray.by_post.settling import Settler
from starfray.hosting.host import Host
from starfray.render.posts import TEXT
from starfray.storage.battles import BattleStore
from starfray.storage.correspondence import CorrespondenceStore
from tests.battles import platforms

YANKEE = {"name": "Yankee Doodle", "design": "hulk", "side": "Red", "at": [-3, 9]}
FAR_OFF = {"name": "Far Off", "design": "hulk", "side": "Red", "at": [0, 90]}
CAPTAIN = "captain's choice"


class Forum:
    def __init__(self, folder, scenario=None, casting=(("Ana", ["0"]), ("Bob", ["1"])), seed=7):
        self.folder = folder
        scenario = scenario or platforms(YANKEE, FAR_OFF)
        referee = Seat(id=REFEREE, referee=True)
        self.host = Host.start(scenario, [referee], BattleStore(folder), seed=seed, paced=True)
        self.game = PostalGame(self.host, CorrespondenceStore(folder))
        self.game.start(casting)

    @property
    def battle(self):
        return self.host.battle

    @property
    def settler(self):
        return Settler(self.game)

    def seat(self, name):
        return player_named(self.host, name)

    def post(self, markup=TEXT, side=None):
        return "\n".join(self.game.post(side).pieces(markup))

    def form(self, name):
        forms = (section.lines for section in self.game.post().sections if section.verbatim)
        return "\n".join(next(lines for lines in forms if f"from {name} for" in lines[0]))

    def play(self, thread, rounds=1):
        report = self.game.paste(thread)
        assert not report.unsettled
        self.game.resolve(rounds)
        return self.post()

    def rolls(self, rule, ship):
        return [e for e in self.battle.events() if e.roll and e.rule == rule and e.ship == ship]

    def targets(self, ship):
        return [self.battle.state.ships[event.target].name for event in self.rolls("attack", ship)]


def orders_of(report, name, kind="orders"):
    player = next(each for each in report.players if each.name == name)
    return {line.title: line.reading for line in getattr(player, kind)}


def quoted(text):
    return "\n".join(f"> {line}" for line in text.splitlines())


def marks(report):
    """For each line: its kind, and whose orders or dice it gives or is proposed to give."""
    return [(line.kind, f"{line.player}, {line.reading}" if line.reading else "") for line in report.lines]
