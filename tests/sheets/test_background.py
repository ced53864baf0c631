import gc
import os
import threading

import pytest

from rules.core.refusal import Refusal, refuse
from sheets import background


@pytest.fixture(autouse=True)
def serving(monkeypatch):
    monkeypatch.setenv(background.SERVING, "1")


@pytest.mark.slow
def test_a_servers_job_runs_in_another_process():
    assert background.run_apart(os.getppid) == os.getpid()


@pytest.mark.slow
def test_a_jobs_refusal_reaches_the_page():
    with pytest.raises(Refusal, match="Not today"):
        background.run_apart(refuse, "Not today.")


@pytest.mark.slow
def test_a_job_that_dies_is_explained():
    with pytest.raises(Refusal, match="cut short"):
        background.run_apart(os._exit, 1)


def test_waiting_jobs_never_take_every_thread(monkeypatch):
    monkeypatch.setattr(background, "_places", threading.Semaphore(0))
    with pytest.raises(Refusal, match="busy"):
        background.run_apart(os.getpid)


def test_garbage_is_not_collected_while_a_short_write_holds_the_lock(db):
    with pytest.raises(Refusal), background.short_write():
        during = gc.isenabled()
        refuse("Not today.")
    assert (during, gc.isenabled()) == (False, True)
