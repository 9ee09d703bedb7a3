"""A race that is played out through OpenF1's broker and API, on a clock that a test moves."""

from collections import deque

from tests.support.openf1 import PASSWORD, USERNAME, timeline


class Trackside:
    def __init__(self, tables, server, broker):
        self.server, self.broker, self.clock = server, broker, server.clock
        self.coming = deque(timeline(tables))
        self._held = {"sessions": tables["sessions"]}
        server.serve(self._held)
        server.locked, server.on_token = True, broker.accept
        self.settings = {
            "openf1_url": server.url,
            "jolpica_url": server.url,
            "f1db_url": server.url,
            "openf1_mqtt_url": broker.url,
            "openf1_username": USERNAME,
            "openf1_password": PASSWORD,
        }

    def until(self, instant):
        """Let the API have all that has happened by then, and return it as the feed's messages."""
        messages = []
        while self.coming and self.coming[0][0] <= instant:
            _, topic, row = self.coming.popleft()
            self._held.setdefault(topic, []).append(row)
            messages.append((topic, self.broker.numbered(row)))
        return messages

    def publish(self, messages):
        for topic, payload in messages:
            self.broker.publish(topic, payload)
