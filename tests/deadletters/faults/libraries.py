"""Faults that real libraries raise. Each needs a remedy of its own, and takes a subject.

Every client is given a loopback address, and is told to ignore the environment's proxies.
"""

import asyncio
import base64
import gzip
import importlib
import io
import ipaddress
import json
import os
import smtplib
import socket
import sqlite3
import ssl
import subprocess
import sys
import tomllib
import urllib.request
import uuid
import zipfile
import zoneinfo
from contextlib import ExitStack, closing, contextmanager
from datetime import date, datetime
from decimal import Decimal
from functools import partial
from http import HTTPMethod
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import quote
from xml.etree import ElementTree

import aiohttp
import boto3
import httpx
import psycopg
import pydantic
import pymysql
import redis
import requests
from botocore.config import Config
from django.contrib.auth.models import Group, User
from django.core import signing
from django.core.validators import validate_email, validate_ipv4_address
from django.db import transaction
from django.template.loader import get_template
from django.urls import reverse

from tests.deadletters.faults import servers
from tests.deadletters.faults.servers import HOST, serving
from tests.support.postgres import QUICK, Postgres


class Subject(NamedTuple):
    number: int
    name: str
    slug: str
    token: str

    @property
    def email(self):
        return f"{self.slug}@{self.slug}.example"


SUBJECTS = [
    Subject(17, "Ada Lovelace", "ada", "xKqPzLmWvBnRtYcD"),
    Subject(404, "Grace", "grace-hopper", "qzkxwvbnmpjhgfds"),
    Subject(503, "Seán O'Neil", "sean", "HGTRWQPLKZXCVBNM"),
]


@contextmanager
def faults(folder):
    """Yield each fault by its name, while the servers run."""
    with ExitStack() as stack:
        web = stack.enter_context(serving(servers.Http))
        closed = stack.enter_context(servers.closed_port())
        context, certificate = servers.self_signed(folder)
        tls = stack.enter_context(serving(servers.Tls, context=context))
        server = stack.enter_context(Postgres(**QUICK))
        database = stack.enter_context(psycopg.connect(server.url(), autocommit=True))
        yield {
            **http_faults(web, closed, tls),
            **s3_faults(web, closed),
            **socket_faults(web, closed, tls, certificate),
            **postgresql_faults(database, server, closed),
            **mail_faults(),
            **redis_faults(stack.enter_context(serving(servers.Redis)), closed),
            **mysql_faults(),
            **process_faults(folder),
            **file_faults(folder),
            **data_faults(),
            **django_faults(),
            **format_faults(),
            **sdk_faults(),
        }


def with_requests(url, timeout):
    with requests.Session() as session:
        session.trust_env, session.max_redirects = False, 2
        response = session.get(url, timeout=timeout)
    response.raise_for_status()
    response.json()


TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # it trusts nobody, and so is quick to make


def with_httpx(url, timeout):
    with httpx.Client(trust_env=False, verify=TLS, follow_redirects=True, max_redirects=2) as web:
        web.get(url, timeout=timeout).raise_for_status().json()


def with_aiohttp(url, timeout):
    async def get():
        limit = aiohttp.ClientTimeout(sock_read=timeout)
        async with aiohttp.ClientSession(timeout=limit, raise_for_status=True) as session:
            await (await session.get(url, ssl=TLS, max_redirects=2)).json()

    asyncio.run(get())


def with_urllib(url, timeout):
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=TLS)
    with urllib.request.build_opener(*handlers).open(url, timeout=timeout) as response:
        json.load(response)


def http_faults(web, closed, tls):
    def get(client, url, subject):
        client(f"{url}/{quote(subject.name)}?token={subject.token}", 0.02 if "hang" in url else 20)

    base = f"http://{HOST}:{web}"
    urls = {status: f"{base}/{status}/-" for status in (401, 403, 404, 429, 500, 503)}
    urls |= {how: f"{base}/{how}" for how in ("hang", "drop", "loop", "html")}
    urls |= {"refused": f"http://{HOST}:{closed}", "untrusted": f"https://{HOST}:{tls}"}
    for_all = {
        f"{client.__name__} {name}": partial(get, client, url)
        for client in (with_requests, with_httpx, with_aiohttp, with_urllib)
        for name, url in urls.items()
    }
    return for_all | {
        f"{client.__name__} body {code}": partial(get, client, f"{base}/402/{code}")
        for client in (with_requests, with_httpx)
        for code in ("card_declined", "expired_card")
    }


def s3_faults(web, closed):
    def client(port):
        return boto3.session.Session("dummy", "dummy", region_name="us-east-1").client(
            "s3",
            endpoint_url=f"http://{HOST}:{port}",
            config=Config(
                proxies={}, retries={"total_max_attempts": 1}, s3={"addressing_style": "path"}
            ),
        )

    def call(method, bucket, subject):
        method(Bucket=bucket, Key=f"{subject.slug}/{subject.name}")

    s3 = client(web)
    codes = ("403.AccessDenied", "403.InvalidAccessKeyId", "404.NoSuchKey", "503.SlowDown")
    return {
        **{f"s3 {code}": partial(call, s3.get_object, code) for code in codes},
        **{f"s3 head {n}": partial(call, s3.head_object, f"{n}.None") for n in (403, 404, 503)},
        "s3 refused": partial(call, client(closed).get_object, "bucket"),
        "s3 no bucket": lambda s: s3.get_object(Key=s.slug),
    }


def socket_faults(web, closed, tls, certificate):
    def shake_hands(port, context, subject):
        with socket.create_connection((HOST, port)) as plain:
            context.wrap_socket(plain, server_hostname=f"{subject.slug}.test")

    def bind(subject):
        with socket.socket() as second:
            second.bind((HOST, web))

    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.load_verify_locations(certificate)
    return {
        "socket refused": lambda s: socket.create_connection((HOST, closed)),
        "socket in use": bind,
        "socket not an address": lambda s: socket.getaddrinfo(
            s.slug, 80, flags=socket.AI_NUMERICHOST
        ),
        "tls untrusted": partial(shake_hands, tls, TLS),
        "tls other host": partial(shake_hands, tls, trusting),
    }


def postgresql_faults(database, server, closed):
    database.execute(
        "CREATE TABLE team (name text PRIMARY KEY);"
        "CREATE TABLE person (name text UNIQUE, email text UNIQUE, age int CHECK (age > 0),"
        " team text REFERENCES team, code varchar(2), a text NOT NULL DEFAULT '',"
        " b text NOT NULL DEFAULT '')"
    )
    statements = {
        "same name": "INSERT INTO person (name) VALUES (%(name)s), (%(name)s)",
        "same email": "INSERT INTO person (email) VALUES (%(name)s), (%(name)s)",
        "check": "INSERT INTO person (name, age) VALUES (%(name)s, -%(number)s)",
        "foreign key": "INSERT INTO person (team) VALUES (%(name)s)",
        "null a": "INSERT INTO person (name, a) VALUES (%(name)s, NULL)",
        "null b": "INSERT INTO person (name, b) VALUES (%(name)s, NULL)",
        "too long": "INSERT INTO person (code) VALUES (%(name)s)",
        "not a number": "SELECT %(name)s::int",
        "not a date": "SELECT %(name)s::date",
        "no column": "SELECT %(name)s, region FROM person",
        "no other column": "SELECT %(name)s, currency FROM person",
        "no table": "SELECT %(name)s FROM orders",
        "division": "SELECT %(number)s / 0",
        "timeout": "SET LOCAL statement_timeout = 5; SELECT pg_sleep(9), %(name)s",
    }

    def execute(statement, subject):
        psycopg.ClientCursor(database).execute(statement, subject._asdict())

    return {
        **{f"postgresql {name}": partial(execute, each) for name, each in statements.items()},
        "postgresql no database": lambda s: psycopg.connect(server.url(s.slug)),
        "postgresql refused": lambda s: psycopg.connect(host=HOST, port=closed, dbname=s.slug),
    }


def mail_faults():
    def send(command, reply, subject):
        with (
            serving(servers.Smtp, script=(command, reply.format(s=subject))) as port,
            closing(smtplib.SMTP(HOST, port, local_hostname="shop.test")) as client,
        ):
            client.sendmail("shop@shop.test", [subject.email], "Hello")

    replies = [
        ("RCPT", "550 5.1.1 <{s.email}>: Recipient address rejected: User unknown"),
        ("RCPT", "550 5.7.1 <{s.email}>: Relay access denied"),
        ("RCPT", "452 4.2.2 Mailbox full"),
        ("MAIL", "530 Authentication required"),
        ("DATA", "451 Refused, id={s.token}"),
        ("DATA", "554 Refused, id={s.token}"),
    ]
    return {f"smtp {reply}": partial(send, command, reply) for command, reply in replies}


def redis_faults(port, closed):
    def get(port, key, subject):
        with redis.Redis(HOST, port, protocol=2, retry=None) as client:
            client.get(key.format(s=subject))

    replies = [
        "WRONGTYPE Operation against a key holding the wrong kind of value",
        "OOM command not allowed when used memory > 'maxmemory'.",
        "READONLY You can't write against a read only replica.",
        "NOAUTH Authentication required.",
        "ERR value is not an integer or out of range",
        "NOPERM this user has no permissions to access the '{s.slug}' key",
    ]
    return {f"redis {reply}": partial(get, port, reply) for reply in replies} | {
        "redis refused": partial(get, closed, "{s.slug}")
    }


def mysql_faults():
    def connect(code, text, subject):
        with serving(servers.MySql, script=(code, text.format(s=subject))) as port:
            pymysql.connect(host=HOST, port=port, user="shop", ssl_disabled=True)

    errors = [
        (1040, "Too many connections"),
        (1045, "Access denied for user '{s.slug}'@'10.0.0.{s.number}' (using password: YES)"),
        (1205, "Lock wait timeout exceeded; try restarting transaction"),
        (1213, "Deadlock found when trying to get lock; try restarting transaction"),
        (1062, "Duplicate entry '{s.name}' for key 'person.name'"),
        (1062, "Duplicate entry '{s.email}' for key 'person.email'"),
        (1054, "Unknown column 'region' in 'field list'"),
        (1054, "Unknown column 'currency' in 'field list'"),
    ]
    return {f"mysql {text}": partial(connect, code, text) for code, text in errors}


def process_faults(folder):
    def shell(script, subject, **options):
        subprocess.run(["sh", "-c", script, subject.name], check=True, **options)

    return {
        "exit 1": partial(shell, "exit 1"),
        "exit 2": partial(shell, "exit 2"),
        "another program": lambda s: subprocess.run(["false", folder / s.slug], check=True),
        "killed": partial(shell, "kill -KILL $$"),
        "terminated": partial(shell, "kill -TERM $$"),
        "too slow": partial(shell, "exec sleep 9", timeout=0.01),
        "stderr corrupt": partial(shell, 'echo "/in/$$: corrupt" >&2; exit 3', capture_output=True),
        "stderr full": partial(shell, 'echo "/in/$$: disk full" >&2; exit 3', capture_output=True),
        "stderr python": lambda s: subprocess.run(
            [sys.executable, "-S", "-c", f"int({s.slug!r})"], check=True, capture_output=True
        ),
    }


def file_faults(folder):
    def made(subject):
        (path := folder / subject.name).mkdir(exist_ok=True)
        (path / "file").write_bytes(subject.slug.encode() + b"\xff")
        return path

    return {
        "no file": lambda s: (folder / s.slug / s.name).read_text(),
        "a folder": lambda s: made(s).read_text(),
        "not a folder": lambda s: (made(s) / "file" / s.slug).read_text(),
        "exists": lambda s: made(s).mkdir(),
        "not empty": lambda s: made(s).rmdir(),
        "name too long": lambda s: (folder / (s.token * 20)).read_text(),
        "not utf-8": lambda s: (made(s) / "file").read_text("utf-8"),
    }


class Order(pydantic.BaseModel):
    quantity: int = pydantic.Field(1, gt=0)
    price: int = 1


def data_faults():
    def in_sqlite(statement, subject):
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute("CREATE TABLE person (name UNIQUE, email UNIQUE)")
            database.execute(statement, subject._asdict())

    async def together(error, subject):
        async def fail():
            error(subject)

        async with asyncio.TaskGroup() as group:
            for _ in range(2 + subject.number % 3):
                group.create_task(fail())

    twice = "INSERT INTO person ({}) VALUES (:name), (:name)"
    return {
        "json unfinished": lambda s: json.loads(f'{{"name": "{s.name}'),
        "json extra": lambda s: json.loads(f"{s.number} {s.name}"),
        "json cannot hold": lambda s: json.dumps({s.name: Decimal(s.number)}),
        "pydantic quantity": lambda s: Order(quantity=s.name),
        "pydantic price": lambda s: Order(price=s.name),
        "pydantic range": lambda s: Order(quantity=-s.number),
        "int": lambda s: int(s.name),
        "date": lambda s: date.fromisoformat(s.name),
        "decimal": lambda s: Decimal(s.name),
        "key region": lambda s: s._asdict()["region"],
        "key currency": lambda s: s._asdict()["currency"],
        "attribute": lambda s: s.region,
        "sqlite same name": partial(in_sqlite, twice.format("name")),
        "sqlite same email": partial(in_sqlite, twice.format("email")),
        "sqlite no table": partial(in_sqlite, "SELECT :name FROM orders"),
        "group of int": lambda s: asyncio.run(together(lambda s: int(s.name), s)),
        "group of float": lambda s: asyncio.run(together(lambda s: float(s.name), s)),
    }


def django_faults():
    @transaction.atomic
    def create(model, *rows):
        for row in rows:
            model.objects.create(**row)

    return {
        "orm no user": lambda s: User.objects.get(username=s.slug),
        "orm no group": lambda s: Group.objects.get(pk=-s.number),
        "orm same user": lambda s: create(User, *[{"username": s.name}] * 2),
        "orm same group": lambda s: create(Group, *[{"name": s.name}] * 2),
        "orm null": lambda s: create(User, {"username": s.name, "email": None}),
        "orm not an id": lambda s: User.objects.get(pk=s.name),
        "orm no field": lambda s: User.objects.filter(region=s.name),
        "orm no other field": lambda s: User.objects.filter(currency=s.name),
        "invalid email": lambda s: validate_email(s.name),
        "invalid address": lambda s: validate_ipv4_address(s.name),
        "invalid user": lambda s: User(username=f"{s.name}!", password="x").clean_fields(),
    }


def format_faults():
    return {
        "base64": lambda s: base64.b64decode(s.token + "a"),
        "gzip": lambda s: gzip.decompress(s.name.encode()),
        "zip": lambda s: zipfile.ZipFile(io.BytesIO(s.name.encode())),
        "zip member": lambda s: zipfile.ZipFile(io.BytesIO(b"PK\5\6" + bytes(18))).read(
            f"{s.slug}.csv"
        ),
        "xml mismatch": lambda s: ElementTree.fromstring(f"<{s.slug}></b>"),
        "xml empty": lambda s: ElementTree.fromstring(f"<{s.slug}>"),
        "toml": lambda s: tomllib.loads(f"{s.slug} = "),
        "uuid": lambda s: uuid.UUID(s.token),
        "address": lambda s: ipaddress.ip_address(s.name),
        "time zone": lambda s: zoneinfo.ZoneInfo(f"Europe/{s.slug}"),
        "strptime day": lambda s: datetime.strptime(s.name, "%d %B %Y %z"),
        "enum": lambda s: HTTPMethod(s.name),
        "ascii": lambda s: f"{s.slug}é".encode("ascii"),
        "no module": lambda s: importlib.import_module("shop_reports"),
        "no other module": lambda s: importlib.import_module("shop_invoices"),
        "no variable": lambda s: os.environ["SHOP_KEY"],
        "no other variable": lambda s: os.environ["SHOPURL"],
        "add none": lambda s: s.number + None,
        "add text": lambda s: s.number + s.name,
        "unpack": lambda s: dict([s.token]),
        "no template": lambda s: get_template("shop/invoice.html"),
        "no other template": lambda s: get_template("shop/receipt.html"),
        "no route": lambda s: reverse("invoice", args=[s.slug]),
        "no other route": lambda s: reverse("receipt", args=[s.slug]),
        "signature": lambda s: signing.Signer().unsign(f"{s.slug}:{s.token}"),
    }


class ServiceError(Exception):
    pass


def sdk_faults():
    """The shapes of clients that are not installed, whose messages say nothing of the fault."""

    def fail(attributes, subject):
        error = ServiceError(f"Request req_{subject.token} failed")
        vars(error).update(attributes)
        raise error

    shapes = [
        {"http_status": 402, "code": "card_declined", "error": {"decline_code": "lost_card"}},
        {"http_status": 402, "code": "card_declined", "error": {"decline_code": "do_not_honor"}},
        {"http_status": 402, "code": "expired_card"},
        {"resp": SimpleNamespace(status=403), "reason": "Quota exceeded"},
        {"resp": SimpleNamespace(status=403), "reason": "The caller has no permission"},
        {"status": 400, "code": 21211},
        {"status": 400, "code": 21610},
        {"response": {"ok": False, "error": "channel_not_found"}},
        {"response": {"ok": False, "error": "invalid_auth"}},
        {"status_code": 400, "body": {"error": {"type": "invalid_request_error"}}},
        {"status_code": 400, "body": {"error": {"type": "billing_error"}}},
        {"pgcode": "40001"},
        {"pgcode": "40P01"},
    ]
    return {f"sdk {n} {shape}": partial(fail, shape) for n, shape in enumerate(shapes)}
