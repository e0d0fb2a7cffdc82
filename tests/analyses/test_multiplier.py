"""A multiplier for one site, with an uncertain count, and with weights that agree with it."""

import numpy as np
import pytest

from sizes import size_of, surveyed, two_sites
from surveys import codes
from treestrap.core.messages import InputError

USED = {"of": "clinic", "level": "yes", "replicates": 400}


def multiplied(frame, count, **options):
    return size_of(frame, "multiplier", service_count=count, **USED | options)


def test_the_uncertainty_of_the_count_adds_to_that_of_the_share():
    frame = surveyed(5000, 300)[0]
    exact, share = multiplied(frame, 700).rows
    poisson = multiplied(frame, 700, count_is="poisson").rows[0]
    p = share.estimate
    assert poisson.se == pytest.approx(np.sqrt(700 / p**2 + 700**2 * share.se**2 / p**4))
    assert poisson.low < exact.low < poisson.estimate == exact.estimate < exact.high < poisson.high
    result = multiplied(frame, 700, count_low=350)
    assert "Zou and Donner" in " ".join(result.analysis.methods_text(result))
    ranged = result.rows[0]
    assert ranged.high == pytest.approx(exact.high)
    assert np.log(ranged.estimate / ranged.low) == pytest.approx(
        np.hypot(np.log(exact.estimate / exact.low), np.log(2))
    )


def test_the_weights_assume_the_size_that_comes_out():
    frame, count = surveyed()
    results = [multiplied(frame, count, population=size) for size in (450, 50_000)]
    results.append(multiplied(frame, count, weights="ss"))
    (size,) = {result.rows[0].estimate for result in results}
    share = size_of(frame, "proportion", population=round(size), **USED).rows[0]
    assert count / share.estimate == pytest.approx(size, rel=0.001)
    assert abs(size - 600) < abs(multiplied(frame, count).rows[0].estimate - 600)
    assert "weights-agree" in codes(results[0])


def test_a_part_of_the_population_is_weighted_by_the_size_of_the_whole():
    frame = surveyed()[0]
    part = multiplied(frame, 60, weights="ss", among='keyring = "yes"').rows[0].estimate
    assert part < 400  # fewer than the sample, and so not what the weights assume
    unweighted = 60 / (frame[frame["keyring"] == "yes"]["clinic"] == "yes").mean()
    assert unweighted < part < multiplied(frame, 60, among='keyring = "yes"').rows[0].estimate


def test_a_site_is_estimated_as_if_it_were_alone():
    frame = two_sites()
    frame.loc[5, "degree"] = 0  # in the other site
    own = multiplied(frame, 300, site="site", in_site="South", weights="ss")
    alone = multiplied(frame[frame["site"] == "South"], 300, weights="ss").rows[0]
    assert (own.rows[0].estimate, own.rows[0].n) == pytest.approx((alone.estimate, 200))
    assert own.rows[0].high == pytest.approx(alone.high, rel=0.1)
    assert not [message for message in own.messages if message.severity != "note"]


def test_the_size_is_no_less_than_the_people_known():
    frame = surveyed()[0]
    said_yes = (frame["clinic"] == "yes").sum()
    row = multiplied(frame, said_yes, weights="rds2").rows[0]
    assert row.low >= 400
    frame["clinic"] = np.where(frame["degree"] < 6, "yes", "no")
    assert "size-impossible" in codes(multiplied(frame, (frame["clinic"] == "yes").sum()))
    with pytest.raises(InputError, match="must lie between"):
        multiplied(frame, 500, count_low=600)
