"""The checks that every page, API call and socket passes first."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from starfray.web.network import Network

_HEADERS = {
    # Vue compiles its templates in the page, hence inline scripts and eval. Nothing loads from elsewhere.
    "Content-Security-Policy": (
        "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:;"
        " style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Refuses a foreign Host, which is how DNS rebinding shows, and the Origin of another site."""

    def __init__(self, app: ASGIApp, network: Network) -> None:
        self.app = app
        self._network = network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        refusal = self._refusal(Headers(scope=scope)) if scope["type"] != "lifespan" else ""
        if not refusal:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if re.sub(r":\d+\Z", "", host).strip("[]") not in self._network.host_names:
            return (
                "Starfray doesn't answer to this address."
                " To play through a tunnel or proxy, start it with --public-url."
            )
        if origin is not None and origin.lower() not in (f"http://{host}", self._network.public_url):
            return "Starfray doesn't take requests from other sites."
        return ""
