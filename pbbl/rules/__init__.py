"""The rules of the game, with no I/O. Dice are arguments, and outcomes give their reasons."""
