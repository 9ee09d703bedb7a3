"""Drivers' race pace, stint by stint."""
