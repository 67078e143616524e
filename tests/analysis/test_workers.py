from unittest.mock import Mock

from starfray.analysis import workers


def test_windows_gets_no_more_processes_than_a_pool_can_wait_for(monkeypatch):
    monkeypatch.setattr(workers, "sys", Mock(platform="win32"))
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool := Mock())
    monkeypatch.setattr(workers, "wait", Mock())
    with workers.workers(128) as started:
        assert (started.count, pool.call_args.args[0]) == (61, 61)
