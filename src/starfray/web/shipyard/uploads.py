"""Uploads, which are counted as they arrive and held in memory only until a page collects them."""

import secrets

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse

from starfray.errors import ForbiddenError, InputError
from starfray.formats.documents import MAX_FILE_BYTES
from starfray.web.hall import Hall

TOO_LARGE = f"That is too large: the limit for a file is {MAX_FILE_BYTES // 1_000_000} MB."
_MOST_HELD = 4


class Uploads:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._held: dict[str, bytes] = {}

    async def receive(self, request: Request) -> PlainTextResponse:
        """Answers with a ticket for `collect`."""
        try:
            self._hall.check_referee(request.path_params["secret"])
        except ForbiddenError as error:
            return PlainTextResponse(str(error), 403)
        refusal = PlainTextResponse(TOO_LARGE, 413, {"Connection": "close"})
        if int(request.headers.get("content-length", 0)) > MAX_FILE_BYTES:
            return refusal
        content = bytearray()
        try:
            async for chunk in request.stream():
                content += chunk
                if len(content) > MAX_FILE_BYTES:
                    return refusal
        except ClientDisconnect:
            return PlainTextResponse("The upload was cut short.", 400)
        ticket = secrets.token_hex(8)
        self._held = dict([*self._held.items(), (ticket, bytes(content))][-_MOST_HELD:])
        return PlainTextResponse(ticket)

    def collect(self, ticket: str) -> bytes:
        if ticket not in self._held:
            raise InputError("The upload has gone. Send it again.")
        return self._held.pop(ticket)
