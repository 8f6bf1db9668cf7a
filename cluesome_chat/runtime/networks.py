"""The moderator's `Networks`: questions about a person, passed on to their connection."""

from collections.abc import Mapping

from attrs import frozen

from cluesome_chat.adapter import Adapter
from cluesome_chat.ids import PersonId, connection_of, local_part
from cluesome_chat.runtime.connection import Connection


@frozen
class Networks:
    _connections: Mapping[str, Connection]

    def lag(self, person: PersonId) -> float:
        adapter = self._adapter(person)
        return max(0, adapter.lag(local_part(person))) if adapter else 0

    def may_lose(self, person: PersonId) -> bool:
        adapter = self._adapter(person)
        return adapter is not None and adapter.may_lose(local_part(person))

    def has_direct_room(self, person: PersonId) -> bool:
        adapter = self._adapter(person)
        return adapter is not None and adapter.direct_rooms

    def copies_payable(self, person: PersonId, table: str) -> float:
        return self._connections[connection_of(person)].outbox.copies_payable(table)

    def has_plenty(self, person: PersonId) -> bool:
        return self._connections[connection_of(person)].limit.has_plenty()

    def expect(self, person: PersonId) -> None:
        if adapter := self._adapter(person):
            adapter.expect(local_part(person))

    def _adapter(self, person: PersonId) -> Adapter | None:
        connection = self._connections.get(connection_of(person))
        return connection.adapter if connection else None
