"""Everything between Discord and the rules: the referee, the store and the cards."""
