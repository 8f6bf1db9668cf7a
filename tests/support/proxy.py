"""A local TCP proxy whose open connections can be made to go silent."""

import asyncio
import contextlib

from tests.support.processes import free_port


class Proxy:
    def __init__(self, target_port):
        self.target_port, self.port = target_port, free_port()
        self.accepting = True
        self._writers, self._stalled = [], set()

    def stall(self):
        """Swallow all that is sent on the connections now open, and pass on only their closing."""
        self._stalled.update(self._writers)

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *error):
        self._server.close()
        for writer in self._writers:
            writer.close()

    async def _serve(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
        self._writers += [writer, far_writer]
        if not self.accepting:
            self.stall()
        await asyncio.gather(self._pipe(reader, far_writer), self._pipe(far_reader, writer))

    async def _pipe(self, reader, writer):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                if writer not in self._stalled:
                    writer.write(data)
        writer.close()
