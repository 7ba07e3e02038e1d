"""The one error that means "what you gave me cannot be used"."""


class InputError(ValueError):
    """Unusable input. The message names the cause, and the command shows it without a traceback."""
