"""Holds many viewers on a local `standings serve`, saves the results, and times each viewer's new page."""

import argparse
import asyncio
import contextlib
import random
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

BINARY = Path(__file__).resolve().parent.parent / "target" / "release" / "standings"
SAVES = 10


def save(path: Path, rows: int, turn: int) -> None:
    rng = random.Random(turn)
    lines = [f"Contestant {n},{rng.randint(0, 100)},{rng.randint(0, 100)},{rng.randint(0, 100)}\n" for n in range(rows)]
    draft = path.with_suffix(".draft")
    draft.write_text("name,p1,p2,p3\n" + "".join(lines))
    draft.rename(path)


async def connect(port: int) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 26)
    writer.write(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    await next_page(reader)
    return reader, writer


async def next_page(reader: asyncio.StreamReader) -> float:
    await reader.readuntil(b"</html>")
    return time.perf_counter()


async def watch(port: int, viewers: int, path: Path, rows: int) -> list[float]:
    """The seconds from each save until the last viewer has the whole page."""
    connections = [await connect(port) for _ in range(viewers)]
    delays = []
    for turn in range(1, SAVES + 1):
        save(path, rows, turn)
        saved = time.perf_counter()
        delays.append(max(await asyncio.gather(*(next_page(reader) for reader, _ in connections))) - saved)
        await asyncio.sleep(0.2)
    return delays


@contextlib.contextmanager
def serving(rows: int) -> Iterator[tuple[Path, int]]:
    """A server on loopback: the file that it follows, and its port."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scores.csv")
        save(path, rows, 0)
        server = subprocess.Popen([BINARY, "serve", "contest", path, "--port", "0"], stderr=subprocess.PIPE, text=True)
        try:
            address = re.search(r":(\d+)/", server.stderr.readline() if server.stderr else "")
            if not address:
                raise SystemExit("the server did not start")
            yield path, int(address[1])
        finally:
            server.terminate()
        print(f"{rows} rows, {SAVES} saves, {server.communicate()[1].count('updated')} recomputations")


def report(what: str, seconds: list[float]) -> None:
    print(f"{what}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=100)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with serving(options.rows) as (path, port):
        delays = asyncio.run(asyncio.wait_for(watch(port, options.viewers, path, options.rows), 120))
    report(f"from a save to the last of {options.viewers} viewers", delays)


if __name__ == "__main__":
    main()
