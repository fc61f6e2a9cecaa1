"""Can I get out of this grid, and how? Exact, fast answers on NumPy arrays.

Cells are `(row, column)`. Moves are four-way unless `moves=8`. Where there is no
answer a call returns `None`; bad input raises `ValueError` or `TypeError`.

>>> import mazeway
>>> mazeway.repair(["...", ".#.", "..."], (0, 0), (2, 2), "LRDD").answer
1
"""

from ._native import VERSION as __version__

__all__ = [
    "Catchments",
    "Edit",
    "Escape",
    "Evacuation",
    "Evacuations",
    "Fate",
    "Frame",
    "Hazard",
    "Map",
    "Repair",
    "Route",
    "__version__",
    "distances",
    "escape",
    "evacuate",
    "fill",
    "flow_directions",
    "latest",
    "meteor_shower",
    "read_map",
    "repair",
    "route",
]

# The names load on first use, so that the command starts without NumPy, or even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._escape import Escape, Fate, escape
    from ._evacuate import Evacuation, Evacuations, Hazard, evacuate, latest, meteor_shower
    from ._frame import Frame
    from ._hydrology import Catchments, fill, flow_directions
    from ._map import Edit, Map, Repair, distances, read_map, repair, route
    from ._route import Route
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _escape, _evacuate, _frame, _hydrology, _map

        found = vars(_escape) | vars(_evacuate) | vars(_frame) | vars(_hydrology) | vars(_map)
        globals().update({public: found[public] for public in __all__ if public in found})
        return found[name]

    def __dir__() -> list[str]:
        return __all__
