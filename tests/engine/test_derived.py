"""A resource that no node lists is counted like those that nodes do."""

from tests.engine.nodes import node
from tests.engine.world import kind_of
from webhook.config.catalog import read_record
from webhook.fit.nodes.column import GroupedColumn
from webhook.fit.nodes.derived import Derived
from webhook.fit.nodes.node_index import NodeIndex
from webhook.model.quantity import ONE


class Seats(Derived):
    def sizes(self, node_index):
        return GroupedColumn([(4 * ONE, 0b001), (2 * ONE, 0b010)], node_index.size)


def test_it_is_counted_and_taken_away_whatever_its_text():
    nodes = NodeIndex(read_record(kind_of(each), each) for each in map(node, "abc"))
    seats, same, other = Seats("seats", 1), Seats("chairs", 1), Seats("seats", 2)
    assert nodes.room({seats: 2 * ONE, "pods": ONE}) == {2: 0b001, 1: 0b010}
    left = nodes.less([[{same: 3 * ONE}], [], []])
    assert [left.amount(seats, at) // ONE for at in range(3)] == [1, 2, 0]
    assert (left.total(seats), left.total(other), nodes.total(seats)) == (3 * ONE, 6 * ONE, 6 * ONE)
