from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "trax.accounts"
    label = "trax_accounts"

    def ready(self) -> None:
        from axes.signals import user_locked_out

        from trax.accounts.changes import record_lockout

        user_locked_out.connect(record_lockout)
