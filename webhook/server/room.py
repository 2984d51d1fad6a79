"""A number of bytes that reviews take turns to use."""

import asyncio


class Room:
    """The smallest request goes first, so no number of large ones holds up an ordinary review."""

    def __init__(self, size: int) -> None:
        self._free = size
        self._waiting: dict[asyncio.Future[None], int] = {}

    @property
    def is_wanted(self) -> bool:
        return bool(self._waiting)

    async def take(self, amount: int) -> None:
        if amount <= self._free:
            self._free -= amount
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = amount
        try:
            await turn
        except asyncio.CancelledError:
            if self._waiting.pop(turn, None) is None:
                self.give_back(amount)
            raise

    def give_back(self, amount: int) -> None:
        self._free += amount
        if not self._waiting:
            return
        # Of equal ones the newest goes first, since those that have waited long are about to time out.
        newest_first = reversed(self._waiting.items())
        for turn, wanted in sorted(newest_first, key=lambda each: each[1]):
            if wanted <= self._free and not turn.cancelled():
                self._free -= self._waiting.pop(turn)
                turn.set_result(None)
