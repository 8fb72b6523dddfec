"""Forums for tests to play on, by adapter kind."""

from tests.standins.discourse import DiscourseBoard
from tests.standins.phpbb import PhpbbBoard
from tests.standins.practice import PracticeBoard

BOARDS = {board.kind: board for board in [PracticeBoard, DiscourseBoard, PhpbbBoard]}
