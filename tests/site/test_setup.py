"""What `make` says on a machine that lacks something, and how it recovers."""

import os
import subprocess
import sys

from deathsdoor.site.checkout import TOOLS


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def setup(folder, step, python):
    env = {"PYTHON": str(python), "PATH": f"{folder}:{os.environ['PATH']}"}
    command = ["sh", TOOLS / "setup.sh", step]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_an_old_python_and_an_old_node_are_both_named(tmp_path):
    program(tmp_path / "node", "echo v20.9.0")
    old = program(tmp_path / "old", 'test "$1" = --version && echo Python 3.9.2')
    done = setup(tmp_path, "check", old)
    assert done.returncode == 1
    assert "Python 3.11 or newer is needed (found: Python 3.9.2)" in done.stderr
    assert "Node 20.19+, 22.13+ or 24+ is needed (found: v20.9.0)" in done.stderr


def test_a_half_made_venv_is_made_again_once_the_missing_package_is_there(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    bare = program(tmp_path / "bare", 'case "$*" in *ensurepip*) exit 1; esac')
    assert "apt install python3-venv" in setup(tmp_path, "venv", bare).stderr

    whole = program(tmp_path / "whole", 'echo "$*" >> calls')
    assert setup(tmp_path, "venv", whole).returncode == 0
    assert "-m venv --clear .venv" in (tmp_path / "calls").read_text()
