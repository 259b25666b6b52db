"""Samples, fits and tests with an installed package, which must use the library that it carries.

It prints the edges of one sample, for a comparison with the tool. With the argument "alone", GSL
must come from the package too.
"""

import sys
from importlib.metadata import files
from pathlib import Path

import rgm

graph = rgm.gnp(1000, 0.01, seed=42)
assert abs(rgm.fit("gnp", graph).estimates["p"] - graph.m / (1000 * 999 / 2)) < 1e-12
ring = rgm.watts_strogatz(100, 6, 0.05, seed=1)
assert rgm.test(ring, "triangles", samples=19, seed=1).statistics[0]["p_over"] == 1 / 20

package = Path(rgm.__file__).parent
assert package.is_relative_to(sys.prefix)
assert Path(rgm.library_path).parent == package
assert {"COPYING", "py.typed", "models.pyi", "samplers.pyi"} <= {file.name for file in files("rgm")}
if sys.argv[1:] == ["alone"]:
    loaded = [line for line in Path("/proc/self/maps").read_text().splitlines() if "libgsl" in line]
    assert loaded
    assert all(f"{package}.libs/" in line for line in loaded), loaded
print(graph.m)
