"""Pit Wall in chat: threads, their store, and an adapter for each platform."""
