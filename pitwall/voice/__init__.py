"""Word what a model picked. Nothing here reads what the model wrote, or names a tool."""
