"""How long a worker gathers its notices before it sends them, and the others' before it reads them.

Postgres wakes every listening connection for each NOTIFY, whichever channel it is on. If each worker sent each notice
at once, that would grow with the square of their number. So the more workers are sending, the longer each one gathers.
"""

# All the workers together then send about a thousand times a second, until there are a hundred of them.
_PAUSE_FOR_EACH_S = 0.001
# Even between two workers, a NOTIFY for each save would be a twentieth of all their work.
_SHORTEST_PAUSE_S = 0.005
_LONGEST_PAUSE_S = 0.1
_COUNT_EVERY_S = 1
# Waking costs a worker as much as reading dozens of notices. Among a few, that is not worth a delay.
_FEW = 8
_READS_A_PAUSE = 5


def pause_s(other_senders: int) -> float:
    return min(max(other_senders * _PAUSE_FOR_EACH_S, _SHORTEST_PAUSE_S), _LONGEST_PAUSE_S)


class Pace:
    def __init__(self) -> None:
        self._senders: set[int] = set()
        self._senders_before = 0
        self._counted_s = self._sent_s = float("-inf")

    def note_heard(self, sender: int) -> None:
        self._senders.add(sender)

    def note_sent(self, now_s: float) -> None:
        self._sent_s = now_s

    def send_in_s(self, now_s: float) -> float:
        """How long until this worker may send. One that has been quiet may do so at once."""
        if now_s - self._counted_s >= _COUNT_EVERY_S:
            self._senders_before, self._senders, self._counted_s = len(self._senders), set(), now_s
        return max(self._sent_s + pause_s(self._others) - now_s, 0)

    def read_in_s(self) -> float:
        """How long to let notices build up, once one has come."""
        return pause_s(self._others) / _READS_A_PAUSE if self._others >= _FEW else 0

    @property
    def _others(self) -> int:
        return max(self._senders_before, len(self._senders))
