class InputError(ValueError):
    """Input that cannot be used. The message is for the user, and says what to change."""
