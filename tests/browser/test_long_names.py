from manifests.models import Train
from runs.models import Job
from tests.support.factories import DeadLetterFactory, EntryFactory, ManifestFactory
from tests.trax.console import support as console
from tests.trax.console.support import row_url, url
from trax.core.values import MAX_NAME

PHONE, LAPTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 700}
LISTS = [console.OVERVIEW, console.CAUSES, console.LETTERS, console.RUNS, console.QUEUE]
LISTS += [console.JOB_LIST, console.MANIFESTS, console.TRAINS, console.GROUPS]

# What scrolls sideways, is cut off by its card, or lies beyond the window's edge.
OUT_OF_SIGHT = """() => [
  ...[...document.querySelectorAll("html, .scroller, .card, .tabs")]
    .filter((box) => box.scrollWidth > box.clientWidth),
  ...[...document.querySelectorAll(".page :is(.badge, .tabs a, td, th)")]
    .filter((part) => part.getBoundingClientRect().right > innerWidth),
].map((each) => each.cloneNode().outerHTML)"""


def test_the_longest_names_fit_a_phone_and_a_laptop(sign_in):
    train = Train.objects.create(name="t" * MAX_NAME, max_active_jobs=3, rate="10/s")
    manifest = ManifestFactory(
        external_id="m" * MAX_NAME, train_name=train.name, group__name="g" * MAX_NAME
    )
    entry = EntryFactory(manifest=manifest)
    DeadLetterFactory(manifest=manifest)
    letter = DeadLetterFactory(train_name=train.name)
    Job.objects.filter(runs=letter.run).update(external_id="r" * MAX_NAME, fingerprint="f")
    paths = [
        *map(url, LISTS),
        *map(row_url, [train, manifest, manifest.group, entry, letter, letter.run]),
        url(console.JOBS, "change", letter.run.entry),
        url(console.JOBS, q="n=0"),
        url(console.QUEUE, train_name=train.name),
        url(console.JOB_LIST, state="dead_lettered"),
    ]
    page = sign_in("--no-jobs")

    for path in paths:
        assert page.goto(path).ok
        for size in (PHONE, LAPTOP):
            page.set_viewport_size(size)
            assert page.evaluate(OUT_OF_SIGHT) == [], (path, size)
