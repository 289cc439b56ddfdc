import threading

import pytest

from graphviz_svm.model.cancel import check
from graphviz_svm.runtime.lane import Lane


@pytest.fixture
def lane(qtbot):
    lane = Lane("test")
    lane.results = []
    lane.produced.connect(lane.results.append)
    yield lane
    lane.close()


def gives(value, gate=None):
    def job(cancel):
        assert gate is None or gate.wait(10)
        yield value

    return job


def endless(cancel):
    assert cancel.wait(10)
    check(cancel)
    yield "never"


def test_jobs_run_on_another_thread(lane, qtbot):
    lane.submit(lambda _: iter([threading.current_thread()]))
    qtbot.waitUntil(lambda: not lane.busy)
    assert lane.results[0] is not threading.main_thread()


def test_the_running_job_finishes_and_only_the_newest_one_waits(lane, qtbot):
    gate = threading.Event()
    for job in (gives(1, gate), gives(2), gives(3)):
        lane.submit(job)
    gate.set()
    qtbot.waitUntil(lambda: not lane.busy)
    assert lane.results == [1, 3]


def test_a_refinement_makes_way_for_a_new_job(lane, qtbot):
    def refining(cancel):
        yield "coarse"
        yield from endless(cancel)

    lane.submit(refining)
    qtbot.waitUntil(lambda: lane.results == ["coarse"])
    lane.submit(gives("new"))
    qtbot.waitUntil(lambda: not lane.busy)
    assert lane.results == ["coarse", "new"]


def test_a_long_job_can_be_interrupted_or_stopped(lane, qtbot):
    lane.submit(endless)
    lane.submit(gives(2), interrupt=True)
    qtbot.waitUntil(lambda: not lane.busy)
    lane.submit(endless)
    lane.submit(gives(3))
    lane.stop()
    qtbot.waitUntil(lambda: not lane.busy)
    assert lane.results == [2]


def test_an_exception_is_reported_and_the_lane_goes_on(lane, qtbot):
    with qtbot.waitSignal(lane.failed) as failure:
        lane.submit(lambda _: iter([1 / 0]))
        lane.submit(gives(2))
    qtbot.waitUntil(lambda: not lane.busy)
    assert isinstance(failure.args[0], ZeroDivisionError)
    assert lane.results == [2]


def test_a_job_of_the_same_subject_waits_for_the_running_step_and_no_longer(lane, qtbot):
    gate = threading.Event()

    def stepping(context):
        yield "first"
        assert gate.wait(10)
        context.show("interim")
        check(context)
        yield "second"
        yield "never"

    lane.submit(stepping, subject="scene")
    qtbot.waitUntil(lambda: lane.results == ["first"])
    lane.submit(gives("zoomed"), interrupt=True, subject="scene")
    gate.set()
    qtbot.waitUntil(lambda: not lane.busy)
    assert lane.results == ["first", "interim", "second", "zoomed"]
