from datetime import timedelta

import pytest
from django.contrib.auth.models import User, UserManager
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from operations.actors import Actor


class RecentUserManager(UserManager):
    def get_queryset(self):
        return super().get_queryset().filter(date_joined__gt=timezone.now() - timedelta(days=30))


@pytest.mark.parametrize("label", ["user:{0.user.pk}", "apikey:{0.key_name}"])
def test_a_custom_user_manager_is_queried_each_time(api, label, monkeypatch, time_machine):
    manager = RecentUserManager()
    manager.model = User
    monkeypatch.setitem(vars(User._meta), "default_manager", manager)
    assert Actor.stored(label.format(api)).user == api.user

    time_machine.move_to(timezone.now() + timedelta(days=31))

    with pytest.raises(PermissionDenied):
        Actor.stored(label.format(api))
