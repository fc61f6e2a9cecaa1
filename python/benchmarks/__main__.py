"""Times the Python package beside the fastest peer for each task, and prints a Markdown table.

    pip install '.[bench]' && python python/benchmarks [WORD...]

Only tasks whose name has every WORD are run. Real maps and rasters are added if MAZEWAY_DATA names
their folder. Each side starts from the same NumPy array; a task fails if their answers differ.
"""

import sys

import contest
import evacuation
import hydrology
import readers
import routes
from timing import seconds


def show(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} µs" if seconds < 9.995e-4 else f"{seconds * 1e3:.4g} ms"


def main(words: list[str]) -> None:
    print("| Task | mazeway | Fastest peer | Ratio |\n|---|--:|---|--:|")
    for module in contest, routes, hydrology, evacuation, readers:
        for task in filter(lambda task: all(word in task.name for word in words), module.tasks()):
            ours, expected = seconds(task.ours)
            times = {}
            for peer, call in task.peers.items():
                times[peer], result = seconds(call)
                if task.agree and not task.agree(expected, result):
                    sys.exit(f"{task.name}: {peer} gives another answer")
            best = min(times, key=times.__getitem__, default=None)
            rival = f"{best}, {show(times[best])} | {times[best] / ours:.2f}×" if best else "|"
            print(f"| {task.name} | {show(ours)} | {rival} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
