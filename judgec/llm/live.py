"""What models that answer at once have in common: the cache, the budget and the order of work."""

from abc import abstractmethod
from collections.abc import Iterator

from judgec.llm.budget import Budget
from judgec.llm.cache import ReplyCache
from judgec.llm.messages import Reply, Request
from judgec.llm.model import Model, Settings


class LiveModel(Model):
    def __init__(self, name: str, identity: str, settings: Settings, budget: Budget) -> None:
        """`identity` tells this model from others of the same name; it is only ever stored as a hash."""
        super().__init__(name, settings, budget)
        self._identity = identity
        self._cache = ReplyCache()
        self._received: set[str] = set()

    def known(self, request: Request) -> Reply | None:
        key = request.key(self._identity)
        return None if self.settings.refresh and key not in self._received else self._cache.get(key)

    def _answer(self, requests: list[Request]) -> dict[Request, Reply]:
        replies = {request: reply for request in requests if (reply := self.known(request))}
        self.usage.cached += len(replies)
        self.settings.progress(len(replies), len(requests))
        if missing := [request for request in requests if request not in replies]:
            for request, reply in self._call(missing):
                replies[request] = reply
                self.settings.progress(len(replies), len(requests))
        return replies

    def _keep(self, request: Request, reply: Reply) -> None:
        """Charge for a reply and store it. Failures are not stored, so that a rerun tries them again."""
        self.budget.charge(request, reply)
        if reply.failure is None:
            key = request.key(self._identity)
            self._cache.put(key, reply)
            self._received.add(key)

    @abstractmethod
    def _call(self, requests: list[Request]) -> Iterator[tuple[Request, Reply]]:
        """Replies as they arrive, each already kept, until the budget refuses a call."""
