import os
import subprocess
import sys
import zipfile

from tests.soak.installs import works
from tests.tools import REPOSITORY, run


def test_the_wheel_runs_the_demo_and_the_page_outside_the_checkout(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=REPOSITORY)
    with zipfile.ZipFile(next(tmp_path.glob("fatebox-*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if name.startswith(("training", "tests"))]
        wheel.extractall(site := tmp_path / "site")
    env = os.environ | {"PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "import fatebox; print(fatebox.__file__)"]
    assert subprocess.check_output(where, env=env, text=True).startswith(str(site))
    works([sys.executable, "-m", "fatebox"], tmp_path, env)
