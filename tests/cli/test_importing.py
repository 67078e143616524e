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
