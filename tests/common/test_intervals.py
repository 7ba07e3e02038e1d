import pytest
from scipy.stats import binomtest

from gridlib.common.errors import InputError
from gridlib.common.intervals import wilson


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
@pytest.mark.parametrize(("wins", "trials"), [(0, 1), (1, 1), (3, 5), (20, 20), (186, 1000)])
def test_wilson_agrees_with_scipy_and_holds_the_rate(wins, trials, confidence):
    ours = wilson(wins, trials, confidence)
    theirs = binomtest(wins, trials).proportion_ci(confidence, method="wilson")
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs))
    assert wins / trials in ours


def test_an_interval_reads_as_percentages():
    assert str(wilson(20, 20)) == "100.0% (83.9% to 100.0%)"


@pytest.mark.parametrize("arguments", [(0, 0), (-1, 5), (6, 5), (1, 5, 0), (1, 5, 95)])
def test_impossible_results_are_refused(arguments):
    with pytest.raises(InputError):
        wilson(*arguments)
