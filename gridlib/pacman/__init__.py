"""The pac duel of CodinGame's Spring Challenge 2020."""
