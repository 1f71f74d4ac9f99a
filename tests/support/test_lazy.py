"""Lists that are made when they are read."""

import pickle

import pytest

from grfscope.support.lazy import LazyDict, LazyItems, LazyList


def test_only_the_items_that_are_read_are_made_and_each_once():
    made = []
    squares = LazyItems(5, lambda at: made.append(at) or at * at)
    assert (len(squares), squares[-1], squares[1:3], squares[4]) == (5, 16, [1, 4], 16)
    assert made == [4, 1, 2]
    assert list(squares) == [0, 1, 4, 9, 16]
    assert sorted(made) == [0, 1, 2, 3, 4]
    with pytest.raises(IndexError):
        squares[5]


def test_a_whole_list_is_made_at_the_first_read():
    calls = []
    letters = LazyList(lambda: calls.append(1) or ["a", "b"])
    assert not calls
    assert (letters[1], len(letters), letters[::-1], calls) == ("b", 2, ["b", "a"], [1])


@pytest.mark.parametrize("lazy", [LazyList(lambda: ["0", "1"]), LazyItems(2, str)])
def test_another_process_gets_a_plain_list(lazy):
    received = pickle.loads(pickle.dumps(lazy))
    assert type(received) is list
    assert received == lazy == ["0", "1"]


def test_a_lazy_dict_makes_each_item_once_and_only_when_it_is_read():
    made = []
    squares = LazyDict([3, 1, 2], lambda key: made.append(key) or key * key)
    assert (len(squares), 1 in squares, squares.get(7), made) == (3, True, None, [])
    assert (squares[2], squares[2], made) == (4, 4, [2])
    assert list(squares.items()) == [(3, 9), (1, 1), (2, 4)]
    assert made == [2, 3, 1]
    assert type(pickle.loads(pickle.dumps(squares))) is dict
