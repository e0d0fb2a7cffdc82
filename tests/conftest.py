import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).with_name("cases")


@pytest.fixture(scope="session")
def faults():
    return Path(__file__).with_name("faults")


@pytest.fixture(scope="session")
def shared():
    folder = os.environ.get("TREESTRAP_REFERENCE")
    if not folder:
        pytest.skip("TREESTRAP_REFERENCE is not set")
    return Path(folder)


@pytest.fixture
def study_options(shared):
    """How the reference study is read and weighted."""
    return {
        "form": shared / "study" / "form.xlsx",
        "join": shared / "study" / "lab_2026.csv",
        "join_on": "entry/coupon_in=coupon",
        "id": "_id",
        "coupon": "entry/coupon_in",
        "issued": [f"exit/coupon_out{number}" for number in (1, 2, 3)],
        "is_seed": "entry/is_seed",
        "degree": "network/seen_30_days",
        "site": "entry/site",
        "weights": "rds2",
        "accept": True,
    }


@pytest.fixture(scope="session")
def reference(shared):
    """A public data set's path and the values that R computes for it."""

    def load(name):
        expected = shared / "reference" / "expected" / f"{name}.json"
        values = json.loads(expected.read_text()) if expected.exists() else None
        return shared / "reference" / "data" / f"{name}.csv", values

    return load
