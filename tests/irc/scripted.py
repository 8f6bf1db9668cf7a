"""A server that gives the replies of one that the tests cannot install or provoke."""

import asyncio
import contextlib

from cluesome_adapters.irc.adapter import IrcAdapter
from tests.support.link import build, running

# What each says in 004 and, of the tokens that the adapter reads, in 005.
PLAIN = "plain-1.0 iow", "CHANMODES=b,k,l,imnt"
SOLANUM = (
    "solanum-1.0-dev DGQRSZagiloswz",
    "CALLERID=g CHANMODES=eIbq,k,flj,CFLMPQRSTcgimnprstz PREFIX=(ov)@+ MODES=4",
)
IRCU = "u2.10.12.10 dioswkgx", "CPRIVMSG MODES=6 PREFIX=(ov)@+ CHANMODES=b,AkU,l,imnpstrDd"
UNREAL = "UnrealIRCd-6.1.8.1 iowrsxzdHtIDZRqpWGTSB", "BOT=B PREFIX=(qaohv)~&@%+ MODES=12"
INSPIRCD = "InspIRCd-4 BRgiosw", "CHANMODES=b,k,l,Uimnpstu PREFIX=(ohv)@%+"
NGIRCD = "ngircd-26.1 abBcCFiIoqrRswx", "CHANMODES=beI,k,l,imMnOPQRstVz"
SOJU = "soju aiwroO", "CHANMODES=b,k,l,imnt"
ERGO = "ergo-2.20.0 BERTZios", "BOT=B CHANMODES=Ibe,k,fl,CEMRUimnstu PREFIX=(qaohv)~&@%+"
OFTC = "hybrid-7.2.2+oftc1.7.3 GPRSgiw", "CALLERID CHANMODES=eIqb,k,l,cimnpstzMRS"


class ScriptedServer:
    """Ada, Bo and Cy are in #game. `replies` maps the start of a line to its answer."""

    def __init__(self, software=PLAIN, rank="", replies=None):
        version, tokens = software
        ranks = {"ada": "", "bo": "", "cy": "", "Cluesome": rank}
        members = [f":s 352 Cluesome #game {n} h s {n} H{r} :0" for n, r in ranks.items()]
        self.replies = {
            "CAP LS": ":s CAP * LS * :batch\n:s CAP * LS :server-time sasl",
            "CAP REQ": ":s CAP * ACK :{rest}",
            "CAP END": (
                "@time=2030-01-01T12:00:00.000Z :s 001 Cluesome :hi\n"
                f":s 004 Cluesome s {version}\n:s 005 Cluesome {tokens} :are supported\n"
                ":s 422 Cluesome :no motd"
            ),
            "JOIN": ":Cluesome!c@h JOIN #game",
            "WHO #game": "\n".join([*members, ":s 315 Cluesome #game :end"]),
            "MODE #game b": ":s 368 Cluesome #game :End of Channel Ban List",
            "MODE #game qb": ":s 368 Cluesome #game :End of Channel Ban List",
            "ISON": ":s 303 Cluesome :Cluesome",
        } | (replies or {})
        self.received = []
        self._ponged = asyncio.Event()

    @contextlib.asynccontextmanager
    async def listening(self, folder, **keys):
        """Gives an adapter that is set up for this server."""
        async with await asyncio.start_server(self._serve, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            table = {"host": "127.0.0.1", "port": port, "tls": False, "rooms": ["#game"]}
            self.adapter = build(IrcAdapter, table | keys, folder)
            yield self.adapter

    @contextlib.asynccontextmanager
    async def playing(self, folder, **keys):
        """Runs the adapter with everyone seated, and gives its link."""
        async with self.listening(folder, **keys) as adapter, running(adapter, folder) as link:
            self.people = {person.name: person for person in link.rooms["#game"]}
            adapter.seat("#game", link.rooms["#game"])
            await self.tell()
            yield link

    def send(self, *lines):
        self._writer.write("".join(f"{line}\r\n" for line in lines).encode())

    def hang_up(self):
        self._writer.close()

    async def tell(self, *lines):
        """Send these, and wait until the adapter has done all that it will about them."""
        self.send(*lines)
        for _ in range(3):  # What it sends in response may have a reply of its own.
            self._ponged.clear()
            self.send("PING mark")
            await asyncio.wait_for(self._ponged.wait(), 30)

    def sent(self, start):
        return [line for line in self.received if line.startswith(start)]

    async def _serve(self, reader, writer):
        self._writer = writer
        with contextlib.suppress(ConnectionError):
            while line := (await reader.readline()).decode().strip():
                self.received.append(line)
                if line.startswith("PONG"):
                    self._ponged.set()
                for start, reply in self.replies.items():
                    if line.startswith(start):
                        self.send(*reply.format(rest=line.partition(" :")[2]).split("\n"))
        writer.close()
