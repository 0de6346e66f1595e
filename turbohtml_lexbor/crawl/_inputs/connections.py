"""The kept connections, each in an httpx client of its own.

One client would do, but its pool polls every connection twice for each request, which took half of a run's time.
"""

import ssl
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx

from .responses import DEFAULT_HEADERS, Settings
from .slots import Host


class Connections:
    def __init__(self, settings: Settings) -> None:
        self._headers = httpx.Headers({**DEFAULT_HEADERS, "Accept-Encoding": "gzip, deflate, br"})
        self._headers.update([(name.encode(), value.encode()) for name, value in settings.headers])
        self._tls = ssl.create_default_context()  # the system's authorities, as without the extra
        self._most = 2 * settings.connections  # as many again may wait for their host's next turn
        self._all: list[httpx.AsyncClient] = []
        # With the host that each last spoke to, the longest idle first. One is made now, to try the proxy settings.
        self._idle: dict[httpx.AsyncClient, Host | None] = {self._new(): None}

    def request(self, url: str, headers: dict[str, str]) -> httpx.Request:
        return self._all[0].build_request("GET", url, headers=headers)

    def take(self, host: Host) -> httpx.AsyncClient:
        client = next((client for client, last in reversed(self._idle.items()) if last in (host, None)), None)
        if client is None and len(self._all) < self._most:
            return self._new()
        client = client or next(iter(self._idle))
        del self._idle[client]
        return client

    def give_back(self, host: Host, client: httpx.AsyncClient) -> None:
        self._idle[client] = host

    async def close(self) -> None:
        for client in self._all:
            await client.aclose()

    def _new(self) -> httpx.AsyncClient:
        client = httpx.AsyncClient(
            headers=self._headers,
            # It keeps none. Cookies last for one address's redirects, so that no page depends on those before it.
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            verify=self._tls,
            timeout=None,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=1),
        )
        self._all.append(client)
        return client
