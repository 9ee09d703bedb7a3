"""The tyres that each driver ran."""
