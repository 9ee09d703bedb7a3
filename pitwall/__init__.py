"""The core of Pit Wall: F1 data, tools and the agent. It knows no chat platform."""

from pitwall.released.moved import serve_old_paths

serve_old_paths()
