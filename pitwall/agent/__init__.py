"""The ADK agent. Importing anything here may load ADK, so do it only when a model is needed."""
