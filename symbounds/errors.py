"""The errors that a caller may want to catch."""


class InputError(ValueError):
    """The input cannot be read or used. The message names the cause."""


class SoundnessError(RuntimeError):
    """An independent numeric test contradicts a verdict of the kernel: a bug in symbounds."""
