import uuid

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models


class Employee(AbstractBaseUser, PermissionsMixin):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    email = models.EmailField(unique=True)
    is_staff = models.BooleanField(default=True)

    objects = BaseUserManager()
    USERNAME_FIELD = "email"


class FormerEmployee(Employee):
    """A proxy, through which users can be deleted too."""

    class Meta:
        proxy = True


class Order(models.Model):
    cents = models.IntegerField(default=100)
    is_open = models.BooleanField(default=False)
    is_archived = models.BooleanField(default=False)
    refunded_cents = models.IntegerField(default=0)

    class Meta:
        permissions = (("refund_order", "Can refund orders"),)

    def __str__(self):
        return f"Order {self.pk}"


class Voucher(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    cents = models.PositiveIntegerField(default=500)
    order = models.ForeignKey(Order, models.CASCADE, null=True, blank=True)
    order_number = models.IntegerField(null=True, blank=True)

    def __str__(self):
        return f"Voucher {self.pk}"


class GiftCard(Voucher):
    message = models.CharField(max_length=100, blank=True)


class CountingManager(models.Manager):
    def get_queryset(self):
        return super().get_queryset().annotate(vouchers=models.Count("voucher"))


class CountedOrder(Order):
    objects = CountingManager()

    class Meta:
        proxy = True


class Contact(models.Model):
    email = models.CharField(max_length=100, blank=True)
    is_active = models.BooleanField(default=True)
    balance = models.DecimalField(max_digits=12, decimal_places=4, null=True)
    score = models.FloatField(null=True)
    born = models.DateField(null=True)
    seen_at = models.DateTimeField(null=True)
    patience = models.DurationField(null=True)
    profile = models.JSONField(null=True)
    photo = models.BinaryField(null=True)
    voucher = models.ForeignKey(Voucher, models.SET_NULL, null=True)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self):
        return f"Contact {self.pk}"


class Supplier(Contact):
    terms = models.CharField(max_length=100, blank=True)
