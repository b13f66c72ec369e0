"""No folder includes one that docs/design.md lists after it."""

import re
from collections import defaultdict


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


def test_no_two_headers_define_the_same_type(root):
    """The linker would silently merge their inline members."""
    owners = defaultdict(list)
    for path in [*root.glob("src/**/*.hpp"), *root.glob("include/**/*.hpp")]:
        text = path.read_text()
        for name in set(
            re.findall(r"^(?:struct|class|enum class|enum) (?:alignas\(\d+\) )?(\w+) [^;\n]*\{", text, re.M)
        ):
            owners[re.search(r"^namespace (\S+)", text, re.M)[1], name].append(path.name)
    assert len(owners) > 100
    assert {name: paths for name, paths in owners.items() if len(paths) > 1} == {}
