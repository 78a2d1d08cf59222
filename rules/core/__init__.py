"""What the three games share: verbs, display, turn order and the calendar, never mechanics."""
