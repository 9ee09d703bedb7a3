"""The bot's own tables. This is users' data: migrated, never rebuilt."""
