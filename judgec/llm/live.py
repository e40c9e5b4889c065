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
        self._set_aside: set[str] = set()

    def known(self, request: Request) -> Reply | None:
        for key in (request.key(self._identity), self._cut_off_key(request)):
            is_stale = (self.settings.refresh or key in self._set_aside) and key not in self._received
            if not is_stale and (reply := self._cache.get(key)):
                return reply
        return None

    def reconsider(self, request: Request) -> bool:
        key = request.key(self._identity)
        if key in self._received or not self._cache.get(key):
            return False
        self._set_aside.add(key)
        return True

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
        """Charge for a reply and store it. A rerun tries failures again, except the dearest: a used-up reply limit."""
        self.budget.charge(request, reply)
        limit = self.settings.reply_tokens
        if reply.failure is None:
            key = request.key(self._identity)
        elif reply.failure == "cut off" and limit and (reply.completion_tokens or 0) >= limit:
            key = self._cut_off_key(request)
        else:
            return
        self._cache.put(key, reply)
        self._received.add(key)

    def _cut_off_key(self, request: Request) -> str:
        return request.key(self._identity, self.settings.reply_tokens, "cut off")

    @abstractmethod
    def _call(self, requests: list[Request]) -> Iterator[tuple[Request, Reply]]:
        """Replies as they arrive, each already kept, until the budget refuses a call."""
