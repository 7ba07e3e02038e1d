"""The champion: `team`'s ideas, carried further. `bot.py` puts the parts together."""
