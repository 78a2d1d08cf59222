"""The games, as pure functions: no Discord, SQL, files or clock."""
