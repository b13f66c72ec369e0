import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import cloudpickle
import gridpaths
import numpy as np
from distributed import Client, LocalCluster

WALKS = {"steps": 8, "within": "x>=0,y>=0", "length": "n", "terms": 400}


def test_any_executor_gives_the_same_answers(root):
    with ThreadPoolExecutor(2) as executor:
        for options in [
            {"size": (300, 300), "turn_gap": 2},
            {"size": (9, 9), "mod": 7},
            {"size": (1, 2), "wall": (0, 1)},
        ]:
            assert gridpaths.count(executor=executor, **options) == gridpaths.count(**options)
        assert gridpaths.count(root / "examples/downhill.txt", rule="downhill", executor=executor) == 14
        assert gridpaths.count(size=(3, 3), wall=zip([1], [1], strict=True), executor=executor) == 2
        triangle = {"steps": "E,N", "goal": "n,k", "terms": 50}
        assert gridpaths.series(executor=executor, **triangle) == gridpaths.series(**triangle)


def die_once(marker, call, *arguments, **options):
    try:
        os.close(os.open(marker, os.O_CREAT | os.O_EXCL))
    except FileExistsError:
        return call(*arguments, **options)
    return os.kill(os.getpid(), signal.SIGKILL)


class KillsHalfway:
    """The worker that takes the tenth batch is killed."""

    def __init__(self, executor, marker):
        self.executor, self.marker, self.submitted = executor, marker, 0

    def submit(self, *arguments, **options):
        self.submitted += 1
        return self.executor.submit(*((die_once, self.marker) if self.submitted == 10 else ()), *arguments, **options)


def test_a_dask_cluster_survives_the_loss_of_a_worker(tmp_path):
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    expected = gridpaths.series(**WALKS)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, local_directory=str(tmp_path)
    )
    with cluster, Client(cluster) as client:
        assert gridpaths.series(executor=client.get_executor(), **WALKS) == expected
        holed = np.ma.masked_array(np.zeros((3, 3)), np.arange(9) == 4)
        assert gridpaths.count(holed, executor=client.get_executor()) == 2
        assert gridpaths.series(executor=KillsHalfway(client.get_executor(), tmp_path / "killed"), **WALKS) == expected
    assert (tmp_path / "killed").exists()


def test_self_avoiding_paths_are_shared_out_as_residues():
    with ThreadPoolExecutor(2) as pool:
        assert gridpaths.count(size=(12, 12), self_avoiding=True, executor=pool) == 182413291514248049241470885236
        assert gridpaths.count(size=(6, 6), cycles=True, hamiltonian=True, executor=pool) == 1072
