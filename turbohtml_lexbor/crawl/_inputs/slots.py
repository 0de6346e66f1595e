"""Decide whose turn it is to download. All of this runs on the client's event loop.

libcurl has limits on connections too, but a transfer's timeout runs while it waits for one, and it cannot pause a host.
"""

import asyncio
import heapq
from collections import defaultdict

Host = tuple[str, str]  # with its port
_Waiter = tuple[int, Host, "asyncio.Future[None]"]


class Slots:
    """Limits the downloads in all and for each host. The earliest input goes first, since the output waits for it."""

    def __init__(self, in_all: int, per_host: int) -> None:
        self._free, self._per_host = in_all, per_host
        self._horizon = float("inf")
        self._busy: dict[Host, int] = {}
        self._pauses: dict[Host, asyncio.TimerHandle] = {}
        self._waiting: list[_Waiter] = []  # heaps
        self._waiting_for_host: dict[Host, list[_Waiter]] = defaultdict(list)

    async def take(self, number: int, host: Host) -> None:
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (number, host, granted))
        self._grant()
        await granted

    def give_back(self, host: Host) -> None:
        self._free += 1
        self._busy[host] -= 1
        if not self._busy[host]:
            del self._busy[host]
        self._recall(host, 1)
        # Not at once, so that a download which is only moving on to a redirect keeps its place.
        asyncio.get_running_loop().call_soon(self._grant)

    def pause(self, host: Host, seconds: float) -> None:
        """Start nothing more on this host for a while."""
        loop = asyncio.get_running_loop()
        until = loop.time() + seconds
        if earlier := self._pauses.get(host):
            earlier.cancel()
            until = max(until, earlier.when())
        self._pauses[host] = loop.call_at(until, self._end_pause, host)

    def allow_up_to(self, number: float) -> None:
        """Start no input later than this."""
        self._horizon = number
        self._grant()

    def _end_pause(self, host: Host) -> None:
        del self._pauses[host]
        self._recall(host, self._per_host)
        self._grant()

    def _recall(self, host: Host, count: int) -> None:
        waiters = self._waiting_for_host[host]
        for _ in range(min(count, len(waiters))):
            heapq.heappush(self._waiting, heapq.heappop(waiters))
        if not waiters:
            del self._waiting_for_host[host]

    def _grant(self) -> None:
        while self._free and self._waiting and self._waiting[0][0] <= self._horizon:
            _, host, granted = waiter = heapq.heappop(self._waiting)
            if granted.cancelled():
                self._recall(host, 1)
            elif host in self._pauses or self._busy.get(host, 0) >= self._per_host:
                heapq.heappush(self._waiting_for_host[host], waiter)
            else:
                self._free -= 1
                self._busy[host] = self._busy.get(host, 0) + 1
                granted.set_result(None)
