import json
import subprocess
import sys
from zipfile import ZipFile

from tests.browser.driver import EXTENSION


def test_each_store_gets_every_file_and_only_its_own_manifest_keys(tmp_path):
    subprocess.run([sys.executable, EXTENSION.parent / "scripts" / "pack", tmp_path], check=True)
    files = {path.relative_to(EXTENSION).as_posix() for path in EXTENSION.rglob("[!.]*") if path.is_file()}
    manifests = []
    for path in sorted(tmp_path.glob("*.zip")):
        with ZipFile(path) as archive:
            assert sorted(archive.namelist()) == sorted(files)
            manifests.append(json.loads(archive.read("manifest.json")))

    chrome, firefox = manifests
    assert set(chrome["background"]) == {"service_worker", "type"}
    assert set(firefox["background"]) == {"scripts", "type"}
    assert set(chrome) ^ set(firefox) == {"minimum_chrome_version", "browser_specific_settings"}
