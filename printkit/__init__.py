"""Print everything a live political game needs, then score it.

`printkit.api` is the public interface. Every other module may change between releases.
"""

__version__ = "1.0.0"
