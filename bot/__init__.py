"""Pit Wall in chat: threads, their store, and an adapter for each platform."""

import pitwall  # noqa: F401 - serves the old paths of this package too
