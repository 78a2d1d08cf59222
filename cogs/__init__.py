"""Slash commands. Each names its options, builds an Action and hands it to the referee."""
