from starfray.builder.uses import scenarios_using
from starfray.engine.registry import rule_set
from starfray.storage.user_files import UserFiles

PUNTS = 'ships = [{ design = "PUNT", side = "A" }, { design = "gnat", side = "B" }]'
FILES = {
    "uses": f'rules = "dogfight"\ntitle = "Regatta"\n{PUNTS}',
    "carries": f'rules = "dogfight"\n{PUNTS}\ndesigns = [{{ name = "Punt", length = 9, hull = 17 }}]',
    "another-game": f'rules = "kloane"\n{PUNTS}',
    "another-ship": f'rules = "dogfight"\n{PUNTS.replace("PUNT", "gnat")}',
    "broken": "rules = ",
}


def test_only_scenarios_that_take_a_design_from_the_shipyard_use_it(tmp_path):
    (tmp_path / "scenarios").mkdir()
    for name, text in FILES.items():
        (tmp_path / "scenarios" / f"{name}.toml").write_text(text)
    files, rules = UserFiles(tmp_path), rule_set("dogfight")
    assert scenarios_using(files, rules, "Punt") == ["Regatta"]
    assert scenarios_using(files, rules, "Gnat") == ["another-ship", "carries", "Regatta"]
