"""The README's C++ program builds outside the tree, against an installed copy."""

import os
import re
import subprocess

PROJECT = """cmake_minimum_required(VERSION 3.22)
project(user CXX)
find_package(gridpaths 0.1 REQUIRED)  # a later release serves too
add_executable(user user.cpp)
target_link_libraries(user gridpaths::gridpaths)
"""


def test_installed_copy(root, tmp_path):
    def shell(line):
        return subprocess.check_output(line, shell=True, cwd=tmp_path, text=True, env=environment)

    prefix = tmp_path / "prefix"
    environment = dict(os.environ)
    shell(f"cmake --install {root}/build --prefix {prefix} --component native")
    environment["PKG_CONFIG_PATH"] = str(next(prefix.rglob("pkgconfig")))
    (tmp_path / "user.cpp").write_text(re.search(r"```cpp\n(.*?)```", (root / "README.md").read_text(), re.S)[1])
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    shell(f"cmake -B out -G Ninja -DCMAKE_PREFIX_PATH={prefix} && cmake --build out")
    shell("c++ -std=c++20 user.cpp -o plain $(pkg-config --cflags --libs gridpaths)")
    expected = shell("prefix/bin/gridpaths count --size 100x100 --turn-gap 2")
    assert shell("out/user") == shell("./plain") == expected == "18179211129507695136135121113653013171084\n"
    assert r"\-\-turn\-gap" in (prefix / "share/man/man1/gridpaths.1").read_text()
    assert "--turn-gap" in (prefix / "share/zsh/site-functions/_gridpaths").read_text()
