"""Career totals and all-time records."""
