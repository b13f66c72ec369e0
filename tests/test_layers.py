"""No folder includes one that docs/design.md lists after it."""

import re


def test_includes_point_one_way(root):
    order = re.findall(r"^\| `src/(\w+)`", (root / "docs/design.md").read_text(), re.M)
    assert set(order) == {folder.name for folder in (root / "src").iterdir()}
    upward = [
        (str(file), included)
        for file in (root / "src").rglob("*.?pp")
        for included in re.findall(r'#include "(\w+)/', file.read_text())
        if included not in ["gridpaths", *order[: order.index(file.relative_to(root).parts[1]) + 1]]
    ]
    assert upward == []
    assert all(
        included == "gridpaths"
        for file in (root / "include").rglob("*.hpp")
        for included in re.findall(r'#include "(\w+)/', file.read_text())
    )
