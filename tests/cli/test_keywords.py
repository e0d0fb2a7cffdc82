"""Python's keywords are typed and documented, and their examples hold."""

import doctest
import inspect

import treestrap
from treestrap import api
from treestrap.analyses.catalogue import ANALYSES


def test_every_option_is_a_typed_and_documented_keyword():
    keywords = inspect.signature(treestrap.estimate).parameters
    for name in {name for kind in ANALYSES.values() for name in kind.inputs()} | {"seed", "degree"}:
        assert keywords[name].annotation is not inspect.Parameter.empty
        assert f"\n{name} : " in treestrap.estimate.__doc__


def test_the_examples_give_what_they_show():
    failed, attempted = doctest.testmod(api)
    assert (failed, attempted > 0) == (0, True)
