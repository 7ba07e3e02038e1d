import pytest

from gridlib.pacman.arena import clock


@pytest.mark.parametrize(
    ("ran", "waited", "charged"),
    [
        pytest.param(0.01, 0.07, 0.03, id="waiting for a core is free"),
        pytest.param(0.0, 0.0, 0.1, id="sleeping is charged"),
        pytest.param(0.08, 0.5, 0.08, id="threads that crowd each other gain nothing"),
        pytest.param(0.4, 0.0, 0.1, id="never more than the wall's time"),
    ],
)
def test_what_is_charged_of_a_tenth_of_a_second(monkeypatch, ran, waited, charged):
    readings = iter([{"thread": (5, 7)}, {"thread": (5 + ran, 7 + waited)}])
    monkeypatch.setattr(clock.Stopwatch, "_their_usage", lambda self: next(readings))
    monkeypatch.setattr(clock, "_usage", lambda threads: {})
    watch = clock.Stopwatch([], [])
    assert watch.charged(watch.started + 0.1) == pytest.approx(charged)


@pytest.mark.parametrize(
    ("ran", "runnable", "past"), [(0.01, True, False), (0.06, True, True), (0.01, False, True)]
)
def test_no_verdict_while_a_bot_within_its_time_waits_for_a_core(monkeypatch, ran, runnable, past):
    monkeypatch.setattr(clock, "_usage", lambda threads: {})
    watch = clock.Stopwatch([], [])
    watch.started -= 100
    monkeypatch.setattr(watch, "_their_usage", lambda: {"thread": (ran, 0)})
    monkeypatch.setattr(clock, "_wants_a_core", lambda thread: runnable)
    assert watch.is_past(0.05) == past
