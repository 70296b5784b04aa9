from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "trax.accounts"
    label = "trax_accounts"
