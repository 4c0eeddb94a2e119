"""msgspec's `replace`, with its field names and types checked by mypy.

mypy checks the arguments of `dataclasses.replace` against any Struct, and not those of msgspec's.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["replace"]
