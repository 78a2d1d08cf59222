"""Journeys, regions, encounters and rest."""
