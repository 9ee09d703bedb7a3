"""Names as fans type them. A search gives one match, several candidates or nothing."""
