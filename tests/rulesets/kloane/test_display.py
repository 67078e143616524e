from starfray.engine.pictures import Shape, Space
from tests.rulesets.kloane.fights import CRUISER, KNIGHT, Fight, blue, red


def test_the_track_shows_a_carrier_and_its_wings_in_flight_but_not_those_aboard():
    fight = Fight(blue(CRUISER, launched=1), red(at=6))
    scene = fight.rules.scene(fight.state)
    assert scene.space is Space.TRACK
    assert [(token.shape, token.x, token.heading) for token in scene.tokens] == [
        (Shape.CARRIER, 0, 90),
        (Shape.WING, 0, 90),
        (Shape.WARSHIP, 6, 270),
    ]


def test_a_sheet_shows_the_hangar_the_damage_and_what_each_character_needs_to_roll():
    fight = Fight(blue(CRUISER, launched=2, crew=[KNIGHT]), red())
    fight.call(fight.blue, "launch-tubes-wrecked")
    sheet = fight.rules.sheet(fight.state, fight.blue)
    assert dict(sheet.facts)["Wings aboard"] == "10 of 12"
    assert [condition.name for condition in sheet.conditions] == ["launch tubes wrecked"]
    assert sheet.crew_notes[0] == "level 4, Pilot 11+, Computer 11+, Mechanics 11+, +2 to hit, Star Knight"
