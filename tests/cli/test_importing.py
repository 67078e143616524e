import json

FLEET = "Name,Size,AC,HP,Move,Weapon,Damage,Attack\nAuk,small,21,90,6,Gun,4d10,+4\n"


def test_json_is_a_list_of_designs_and_notes_go_to_stderr(starfray, tmp_path, data_folder):
    (file := tmp_path / "fleet.csv").write_text(FLEET)
    result = starfray("import", file, "--rules", "osr", "--format", "json")
    [auk] = json.loads(result.out)
    assert (result.code, auk["dr"], auk["shields"], auk["weapons"][0]["attack"]) == (0, 20, 0, 4)
    assert "goes by size" in result.err
    assert not data_folder.exists()


def test_saving_replaces_a_design_only_when_asked(starfray, tmp_path):
    (file := tmp_path / "fleet.csv").write_text(FLEET)
    assert starfray("import", file, "--rules", "osr", "--save").code == 0
    file.write_text(FLEET.replace("90", "95"))
    assert "--replace" in starfray("import", file, "--rules", "osr", "--save").err
    assert starfray("import", file, "--rules", "osr", "--save", "--replace").code == 0
    assert starfray("export-ships", tmp_path / "auk.txt", "auk", "--rules", "osr").code == 0
    assert "HP: 95" in (tmp_path / "auk.txt").read_text()


def test_a_template_never_overwrites_a_file(starfray, tmp_path):
    (file := tmp_path / "fleet.csv").write_text(FLEET)
    result = starfray("template", file, "--rules", "osr")
    assert (result.code, file.read_text()) == (2, FLEET)
    assert "--force" in result.err


def test_a_refusal_says_how_to_fill_in_what_is_missing(starfray, tmp_path):
    (file := tmp_path / "fleet.csv").write_text(f"{FLEET}Brant,small,21,90,fast\n")
    refused = starfray("import", file, "--rules", "osr")
    assert (refused.code, 'add: --fill "Brant: Move=..."' in refused.err) == (2, True)
    result = starfray("import", file, "--rules", "osr", "--fill", "Brant: Move=9", "--format", "json")
    assert (result.code, [each["move"] for each in json.loads(result.out)]) == (0, [6, 9])


def test_its_own_json_imports_again_and_no_other(starfray, tmp_path):
    for rules in ("osr", "starborn", "dogfight", "kloane"):
        starfray("export-ships", ships := tmp_path / f"{rules}.toml", "--rules", rules)
        printed = starfray("import", ships, "--rules", rules, "--format", "json").out
        (file := tmp_path / "fleet.txt").write_text(printed)
        assert starfray("import", file, "--rules", rules, "--format", "json").out == printed != ""
    for other in (printed, '{\n"name": "Auk",\n"hp": 9,\n"system": {"ac": 3},\n"img": ""\n}'):
        file.write_text(other)
        result = starfray("import", file, "--rules", "osr")
        assert (result.code, "this is JSON, but not Starfray's own" in result.err) == (2, True)
