from django.contrib import admin
from django.db.models import Q
from pydantic import BaseModel, Field

from shop.models import Contact, Order, Voucher
from shop.trains import Refund, refund
from trax.bulk import BulkActionsMixin, ItemFailed, bulk_action


@bulk_action(Order, permission="shop.change_order", changeable=Q(is_open=False))
def archive(order: Order) -> None:
    order.is_archived = True
    order.save()
    if order.is_open:  # the savepoint takes the save back
        raise ItemFailed("It is still open.")


bulk_action(
    Order,
    permission="shop.refund_order",
    train=refund,
    input=lambda order: Refund(order_id=order.pk, cents=order.cents),
)


@bulk_action(Voucher, permission="shop.change_voucher", label="Charge a fee to")
def charge_fee(voucher: Voucher) -> None:
    voucher.cents -= 100
    voucher.order_id = voucher.order_number
    voucher.save()


class Move(BaseModel):
    domain: str = Field(pattern=r"^[\w.-]+$", description="Such as example.org.")


@bulk_action(
    Contact,
    permission="shop.change_contact",
    options=Move,
    changes=["email"],
    filter_fields=["is_active", "email", "voucher"],
)
def move_email(contact: Contact, options: Move) -> None:
    if "@" not in contact.email:
        raise ItemFailed("It has no address.")
    contact.email = f"{contact.email.partition('@')[0]}@{options.domain}"
    contact.save()


@admin.register(Contact)
class ContactAdmin(BulkActionsMixin, admin.ModelAdmin):
    list_filter = ("is_active",)


@admin.register(Order)
class OrderAdmin(BulkActionsMixin, admin.ModelAdmin):
    list_display = ("id", "cents", "is_open", "is_archived", "refunded_cents")
    list_filter = ("is_open", "is_archived")


@admin.register(Voucher)
class VoucherAdmin(BulkActionsMixin, admin.ModelAdmin):
    pass
