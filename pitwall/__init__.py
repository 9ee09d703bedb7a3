"""The core of Pit Wall: F1 data, tools and the agent. It knows no chat platform."""
