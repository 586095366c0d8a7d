"""The game, as functions of values. Dice are arguments, and outcomes carry their reasons."""
