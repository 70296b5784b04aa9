"""For real processes: trains, and both SDKs, which write to files only when they are flushed."""

import json
import os
import sys
from pathlib import Path

import sentry_sdk
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, ConsoleSpanExporter

from tests.support import unruly_trains  # noqa: F401
from tests.support.middleware import Envelopes, tenant
from trax.trains import train

FOLDER = Path(os.environ["OBSERVED"])


class HeldBack(Envelopes):
    def flush(self, *_, **__):
        events, self.envelopes = self.events, []
        with (FOLDER / "events").open("a") as file:
            file.writelines(f"{json.dumps(event)}\n" for event in events)

    def capture_envelope(self, envelope):
        super().capture_envelope(envelope)
        if os.getsid(0) == os.getpid() and "-c" not in sys.orig_argv:  # a node, not its child
            self.flush()


sentry_sdk.init(transport=HeldBack())
exporter = ConsoleSpanExporter(
    out=(FOLDER / "spans").open("a"), formatter=lambda span: f"{span.to_json(indent=None)}\n"
)
provider = TracerProvider(shutdown_on_exit=False)
provider.add_span_processor(BatchSpanProcessor(exporter, schedule_delay_millis=3_600_000))
trace.set_tracer_provider(provider)


def names_its_tenant(run):
    raise ValueError(f"For {tenant.get()}.")


train(name="observed.threaded", max_retries=0)(names_its_tenant)
train(name="observed.isolated", max_retries=0, isolate=True)(names_its_tenant)
