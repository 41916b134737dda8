"""Caching what is worked out from a map of the state."""

from rejoinder_events.base.caching import cached_by_identity


@cached_by_identity
def starting_with(cards, letter):
    return [id for id in cards if id.startswith(letter)]


def test_the_same_map_and_equal_other_arguments_give_the_cached_result():
    cards = {"a1": 1, "b1": 2}
    assert starting_with(cards, "".join(["a", "1"])) is starting_with(cards, "a1")
    assert starting_with(cards, "b") == ["b1"]


def test_an_equal_map_in_another_order_is_worked_out_again():
    assert starting_with({"a1": 1, "a2": 2}, "a") == ["a1", "a2"]
    assert starting_with({"a2": 2, "a1": 1}, "a") == ["a2", "a1"]


def test_a_map_that_is_made_where_a_freed_one_was_is_not_taken_for_it():
    assert [starting_with({f"a{number}": 1}, "a") for number in range(999)] == [[f"a{n}"] for n in range(999)]
