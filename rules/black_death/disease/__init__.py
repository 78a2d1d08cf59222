"""Exposure, illness and recovery."""
