"""What goes wrong between the daemon and a stand-in forum, drawn from a seed."""

from collections import Counter
from contextlib import contextmanager

ON_ANY_REQUEST = ["busy", "down", "error after", "hang up", "cut off", "login expired"]
ON_WRITES = [*ON_ANY_REQUEST, "timeout", "lands late"]
READ_CHANCE, WRITE_CHANCE = 0.02, 0.15
TIMEOUT_SECONDS, LATE_SECONDS = 30, 15
SPAM_CHANCE, MOST_SPAM_RUNS, SPAM_RUN = 0.02, 2, 60
POSTS_IN_A_CONVERSATION = 12


class Weather:
    def __init__(self, board, rng):
        self.board, self.rng = board, rng
        self.seen = Counter()
        board.server.handle_error = lambda *_: None  # a killed daemon resets its connections
        self._late = []  # (when it lands, request)
        if board.kind == "discourse":
            board.site.full_at["pm"] = POSTS_IN_A_CONVERSATION

    @contextmanager
    def for_the_daemon(self):
        """Players are spared, so that they say the same as in a calm run."""
        self._fill_inbox()
        self.board.fault = self._fault
        try:
            yield
        finally:
            self.board.fault = self._land_late_writes

    def _fault(self, request):
        self._land_late_writes(request)
        is_read = request.method == "GET"
        if self.rng.random() >= (READ_CHANCE if is_read else WRITE_CHANCE):
            return None
        fault = self.rng.choice(ON_ANY_REQUEST if is_read else ON_WRITES)
        self.seen[fault] += 1
        match fault:
            case "login expired":
                return self.board.expire_logins()
            case "timeout":
                self.board.respond(request)
                self.board.clock.sleep(TIMEOUT_SECONDS)
                return "down"
            case "lands late":
                self._late.append((self.board.now() + LATE_SECONDS, request))
                return "down"
        return fault

    def _land_late_writes(self, _):
        while self._late and self._late[0][0] <= self.board.now():
            due, request = self._late.pop(0)
            overdue = self.board.now() - due
            self.board.ahead_by -= overdue
            self.board.respond(request)
            self.board.ahead_by += overdue

    def _fill_inbox(self):
        """Discourse's inboxes do not fill; there, it is conversations that do."""
        board = self.board
        may_spam = board.kind == "phpbb" and self.seen["full inbox"] < MOST_SPAM_RUNS
        if may_spam and self.rng.random() < SPAM_CHANCE:
            self.seen["full inbox"] += 1
            for _ in range(SPAM_RUN):
                stranger = board.members[board.add_user(f"Stranger{len(board.members)}").id]
                board.append_pm(stranger, [board.member("Bot")], "An offer", "Cheap watches")
