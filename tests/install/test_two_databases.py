"""A new project whose orders are in a database of their own."""

SETTINGS = """
DATABASES["orders"] = {**DATABASES["default"], "NAME": BASE_DIR / "orders.sqlite3"}
TRAX_TRAINS = ["jobs"]
"""
JOBS = """
from django.db import connections
from trax.trains import RunContext, train

@train
def ship(run: RunContext, order: int) -> None:
    with connections["orders"].cursor() as cursor:
        cursor.execute("UPDATE orders SET is_shipped = true WHERE id = %s", [order])
"""
ORDER = """
from django.db import connections, transaction
from jobs import ship
from runs.models import QueueEntry

orders = connections["orders"].cursor()
orders.execute("CREATE TABLE orders (id integer, is_shipped integer)")
for order, is_abandoned in [(1, True), (2, False)]:
    with transaction.atomic(using="orders"):
        orders.execute("INSERT INTO orders VALUES (%s, false)", [order])
        ship.enqueue(order)
        inside = QueueEntry.objects.count()
        transaction.set_rollback(is_abandoned, using="orders")
    print(f"order {order}: {inside} jobs inside, {QueueEntry.objects.count()} after")
"""
ORDERS = """
from django.db import connections
print(connections["orders"].cursor().execute("SELECT * FROM orders").fetchall())
"""
USERS_ELSEWHERE = """
class UsersWithOrders:
    def db_for_read(self, model, **hints):
        return "orders" if model._meta.app_label in {"auth", "contenttypes"} else None

    db_for_write = db_for_read

DATABASE_ROUTERS = [UsersWithOrders()]
"""


def test_a_job_waits_for_the_other_database_and_users_must_stay_in_the_default(new_project, wheel):
    project = new_project(wheel).start(SETTINGS)
    (project.folder / "jobs.py").write_text(JOBS)
    project.manage("migrate")

    assert project.shell(ORDER).splitlines() == [
        "order 1: 0 jobs inside, 0 after",
        "order 2: 0 jobs inside, 1 after",
    ]
    project.manage("trax", "work", "--drain")
    assert project.shell(ORDERS) == "[(2, 1)]"

    project.add_settings(USERS_ELSEWHERE)
    checked = project.attempt("python", "manage.py", "check")
    assert checked.returncode == 1
    assert "(trax.E014) DATABASE_ROUTERS keeps auth.User" in checked.stderr
