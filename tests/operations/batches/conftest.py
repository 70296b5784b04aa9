import pytest

from tests.support.batches import GraphQLBatches, HttpBatches


@pytest.fixture
def v1(api):
    return HttpBatches(api)


@pytest.fixture(params=[HttpBatches, GraphQLBatches], ids=["v1", "graphql"])
def interface(request, api):
    return request.param(api)
