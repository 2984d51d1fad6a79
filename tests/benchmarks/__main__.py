import os
import platform
import re
import signal
import sys
import time
import traceback
from pathlib import Path

import click

from tests.benchmarks import (
    bursts,
    devices,
    direct,
    disturbances,
    filters,
    mixed,
    nodes,
    pages,
    pools,
    real_volcano,
    release,
    scale,
    startup,
    through_api_server,
    watch,
    why,
    why_at_scale,
)
from tests.benchmarks.results import markdown
from tests.benchmarks.stage import FULL, QUICK, Stage
from tests.harness.tools import CONTROL_PLANE, Unavailable

PARTS = {
    # First, while no other control plane is running.
    "volcano": real_volcano.measure,
    "direct": direct.measure,
    "api-server": through_api_server.measure,
    "heavy": disturbances.measure_heavy,
    "scale": scale.measure,
    "memory": scale.measure_growth,
    "mixed": mixed.measure,
    "nodes": nodes.measure,
    "pools": pools.measure,
    "devices": devices.measure,
    "filters": filters.measure,
    "release": release.measure,
    "relist": disturbances.measure_relist,
    "flood": disturbances.measure_flood,
    "burst": bursts.measure,
    "check": startup.measure,
    "why": why.measure,
    "why-at-scale": why_at_scale.measure,
    "watch": watch.measure,
}


@click.command(help="Measure gangkeeper beside its baselines, and print Markdown tables. Linux only.")
@click.option("--part", "parts", type=click.Choice(list(PARTS)), multiple=True, help="Only this; repeatable.")
@click.option("--quick", is_flag=True, help="Short rounds and smaller sizes: a trial, not figures to quote.")
@click.option(
    "--programs",
    envvar="PROGRAMS",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of real programs, for the part `volcano`. tests/conformance/README.md gives its layout.",
)
@click.option(
    "--write", is_flag=True, help="Put the figures in tests/benchmarks/README.md and docs/performance.md."
)
@click.option("--svg", type=click.Path(dir_okay=False, path_type=Path), help="Also chart the rates here.")
def main(parts, quick, programs, write, svg):
    if quick and write:
        raise click.UsageError("The figures of --quick are not for the manual.")
    # Unwind as on Ctrl-C, so that a terminated run leaves no control plane behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    results, failed, began = {}, [], time.monotonic()
    with Stage(QUICK if quick else FULL, programs) as stage:
        for name in parts or PARTS:
            print(f"[{time.monotonic() - began:4.0f} s] {name}", file=sys.stderr, flush=True)
            try:
                results[name] = PARTS[name](stage)
            except Unavailable as reason:
                raise click.ClickException(str(reason)) from reason
            except Exception:
                traceback.print_exc()
                failed.append(name)
                continue
            if results[name]:
                print(f"{markdown(results[name])}\n", flush=True)
            if write:
                pages.write(results, _machine())
    print(f"{pages.headlines(results)}\n\n{_machine()} The run took {time.monotonic() - began:.0f} s.")
    if svg:
        svg.write_text(pages.draw(results))
    if failed:
        raise click.ClickException(f"These parts failed: {', '.join(failed)}.")


def _machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Measured on {os.cpu_count()} cores ({model[1] if model else platform.machine()}), with Python "
        f"{platform.python_version()} and kube-apiserver {CONTROL_PLANE[0].partition('=')[2]}."
    )


main()
