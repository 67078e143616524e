"""Against a real Dask cluster on this machine."""

import os
import signal

import pytest
from distributed import Client, LocalCluster

from starfray.analysis.simulation import simulate
from starfray.analysis.workers import workers
from tests.analysis.test_simulation import DUEL, untimed


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
def test_a_cluster_gives_the_same_result_though_a_worker_is_killed_mid_run(tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        doomed = [next(iter(client.run(os.getpid).values()))]
        fought = []

        def kill_one(finished):
            fought.append(finished)
            if doomed and sum(fought) >= 20:
                os.kill(doomed.pop(), signal.SIGKILL)
                fought.clear()

        with workers(scheduler=cluster.scheduler_address) as remote:
            report = simulate(DUEL, 600, 5, remote, kill_one)
    assert (doomed, sum(fought) > 100) == ([], True)
    assert untimed(report) == untimed(simulate(DUEL, 600, 5))
