from trax.core.db.sizes import groups_by_size


def test_groups_keep_their_order_and_a_large_item_goes_alone():
    groups = groups_by_size([4, 6, 1, 30, 0, 10, 0], int, most_bytes=10)

    assert list(groups) == [[4, 6], [1], [30], [0, 10, 0]]


def test_no_items_make_no_group():
    assert list(groups_by_size([], int)) == []
