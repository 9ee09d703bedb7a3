"""A real Mosquitto on loopback, which lets in only the latest token, as OpenF1's broker would."""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from paho.mqtt.client import CallbackAPIVersion, Client

from tests.support.openf1 import USERNAME
from tests.support.postgres import free_port
from tests.support.shared import unavailable


class Mosquitto:
    def __enter__(self):
        self._program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        if not (self._program and shutil.which("mosquitto_passwd")):
            unavailable("Mosquitto")
        self._temporary = tempfile.TemporaryDirectory(prefix="pitwall-mosquitto-")
        self._folder, self._port = Path(self._temporary.name), free_port()
        self.url = f"mqtt://127.0.0.1:{self._port}"
        self._ids = itertools.count(1)
        settings = [f"listener {self._port} 127.0.0.1", "password_file passwords", "user root"]
        settings += ["max_queued_messages 0", "set_tcp_nodelay true"]
        (self._folder / "conf").write_text("\n".join(settings) + "\n")
        (self._folder / "passwords").touch(0o600)
        self._set_password("feed", "feed")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._temporary.cleanup()

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def start(self):
        with (self._folder / "log").open("a") as log:
            command = [self._program, "-c", "conf"]
            self._process = subprocess.Popen(command, cwd=self._folder, stderr=log)
        deadline = time.monotonic() + 20
        while True:
            try:
                socket.create_connection(("127.0.0.1", self._port)).close()
                break
            except OSError:
                assert time.monotonic() < deadline and self._process.poll() is None, self.log
                time.sleep(0.01)
        self._feed = Client(CallbackAPIVersion.VERSION2)
        self._feed.username_pw_set("feed", "feed")
        self._feed.connect("127.0.0.1", self._port)
        self._feed.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._feed.loop_start()

    def stop(self):
        """Drop every connection."""
        if self._process.poll() is None:
            self._feed.disconnect()
            self._feed.loop_stop()
            self._process.kill()
            self._process.wait()

    def accept(self, token):
        """Take this token in place of the last. Whoever is connected with that one is cut off."""
        self._set_password(USERNAME, token)
        if self._process.poll() is None:
            reloads = self.log.count("Reloading config")
            self._process.send_signal(signal.SIGHUP)
            while self.log.count("Reloading config") == reloads:
                time.sleep(0.005)

    def numbered(self, row):
        return json.dumps({**row, "_id": next(self._ids), "_key": "unread"})

    def publish(self, topic, payload):
        self._feed.publish(f"v1/{topic}", payload)

    def _set_password(self, user, password):
        command = ["mosquitto_passwd", "-b", "passwords", user, password]
        subprocess.run(command, cwd=self._folder, check=True, capture_output=True)
