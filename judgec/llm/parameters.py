"""The body of a chat request, without the parameters that its model has refused."""

from collections.abc import Container
from typing import Any

from judgec.llm.messages import Request
from judgec.llm.model import Settings
from judgec.spec.errors import warn


class Parameters:
    def __init__(self, model: str, settings: Settings) -> None:
        self._model = model
        self._reply_tokens = settings.reply_tokens
        self._token_field: str = settings.token_field
        self._sends_temperature = not settings.no_temperature

    def body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {"model": self._model, "messages": request.chat()}
        if request.temperature is not None and self._sends_temperature:
            body["temperature"] = request.temperature
        if self._reply_tokens:
            body[self._token_field] = self._reply_tokens
        return body

    def drop_refused(self, sent: Container[str], complaint: str) -> bool:
        """Reasoning models refuse a temperature and the older token limit. Says whether the complaint is of either."""
        if "max_tokens" in sent and "max_completion_tokens" in complaint and "support" in complaint:
            self._token_field = "max_completion_tokens"
            return True
        if "temperature" in sent and "temperature" in complaint.lower():
            if self._sends_temperature:
                warn("The model refused a temperature, so it uses its own. --no-temperature sends none from the start.")
            self._sends_temperature = False
            return True
        return False
