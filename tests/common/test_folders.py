from gridlib.common import folders


def test_shipped_folders_are_found_in_a_checkout_and_in_a_wheel(tmp_path, monkeypatch):
    package = tmp_path / "gridlib"
    monkeypatch.setattr(folders, "PACKAGE", package)
    assert folders._shipped("data") == tmp_path / "data"
    (package / "_data").mkdir(parents=True)
    assert folders._shipped("data") == package / "_data"


def test_the_cache_follows_xdg_on_every_system(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert folders.cache_folder() == tmp_path / "gridlib"
