from importlib import import_module

import graphene

from trax.api.graphql.declaring import MUTATION_ROOT, QUERY_ROOT

# Importing each module adds its fields to the namespaces.
for part in (
    "bulk",
    "bulk_actions",
    "executions",
    "jobs",
    "dead_letters",
    "work_queue",
    "manifests",
    "manifest_actions",
    "groups",
    "system",
    "batches",
):
    import_module(f"{__package__}.{part}")

schema = graphene.Schema(
    QUERY_ROOT.build(are_nested_nullable=True), MUTATION_ROOT.build(are_nested_nullable=True)
)
