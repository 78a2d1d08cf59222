"""Microlite20, as played against the Diabolic Princes."""
