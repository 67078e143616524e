import re
from functools import partial
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
import resvg_py
from msgspec.structs import replace

from starfray.engine.pictures import Space
from starfray.engine.registry import rule_set_ids
from starfray.files.scenarios import load_scenario
from starfray.files.sources import Sources
from starfray.geometry.grids import GRIDS
from starfray.hosting.host import Host
from starfray.hosting.one_screen import seats_at_one_screen
from starfray.render.map_picture import grid, map_png, map_svg
from starfray.render.map_picture.pieces import pieces_of
from tests.battles import Evening, platforms


def texts(view):
    return list(ElementTree.fromstring(map_svg(view)).iter("{http://www.w3.org/2000/svg}text"))


def hulk(name, at):
    return {"name": name, "design": "hulk", "side": "Red", "at": at}


def test_every_kind_of_space_is_drawn_with_each_ships_name():
    spaces = set()
    for rules in rule_set_ids():
        scenario = load_scenario(f"{rules}-duel", Sources())
        view = Host.start(scenario, seats_at_one_screen(scenario), seed=1).view("player-1")
        spaces.add(view.scene.space)
        for shown in (view, replace(view, mapless=True)):
            assert {ship.name for ship in view.ships} <= {each.text for each in texts(shown)}
        assert map_png(view).startswith(b"\x89PNG")
    assert spaces == set(Space)


def test_ships_in_one_square_have_labels_that_do_not_overlap():
    names = [f"Hulk {number}" for number in range(6)]
    view = Evening(scenario=platforms(*(hulk(name, [2, 5]) for name in names))).host.view("alpha")
    places = [(float(each.get("x")), float(each.get("y"))) for each in texts(view) if each.text in names]
    assert len(places) == len(names)
    assert all(abs(a[0] - b[0]) > 70 or abs(a[1] - b[1]) > 30 for a, b in combinations(places, 2))


@pytest.mark.parametrize("name", ['</text><script>"&', "a\uffffb"])
def test_a_name_stays_text(name):
    view = Evening().host.view("alpha")
    view = replace(view, title=name, ships=[replace(ship, name=name) for ship in view.ships])
    assert [each.text for each in texts(view)].count(name.replace("\uffff", " ")) == 4


def test_ships_far_apart_make_no_bigger_a_picture():
    near, far = (Evening(scenario=platforms(hulk("Far", [at, at]))).host.view("alpha") for at in (20, 9000))
    assert len(map_svg(far)) < 2 * len(map_svg(near))


def test_a_png_has_its_words_on_a_computer_without_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    view = Evening().host.view("alpha")
    assert map_png(view, "Round one") != map_png(view, "Round two")


def test_in_a_crowd_each_label_is_next_to_its_ship_or_has_a_line_to_it():
    names = [f"Illimitable little hulk {number}" for number in range(8)]
    view = Evening(scenario=platforms(*(hulk(name, [2, 5]) for name in names))).host.view("alpha")
    pieces = [piece for piece in pieces_of(view) if piece.name in names]
    places = grid._fanned_out(grid._fitted(GRIDS[view.scene.space], pieces), pieces)
    assert all(dist(a[:2], b[:2]) >= a[2] + b[2] for a, b in combinations(places, 2))
    drawn = ElementTree.fromstring(f"<g>{''.join(grid._labels(pieces, places))}</g>")
    lines = [re.fullmatch(r"M(.+),(.+)L(.+),(.+)", each.get("d")) for each in drawn.iterfind("path[@stroke]")]
    leaders = [[float(number) for number in line.groups()] for line in lines]
    starts = {each.text: (float(each.get("x")), float(each.get("y"))) for each in drawn.iter("text")}
    for piece, (x, y, radius) in zip(pieces, places, strict=True):
        start = starts[piece.name]
        nearest = min(places, key=lambda place: dist(place[:2], start))
        tied = any(dist(line[:2], (x, y)) <= radius + 1 and dist(line[2:], start) < 45 for line in leaders)
        assert tied or (nearest[:2] == (x, y) and dist((x, y), start) < radius + 45), piece.name
