"""Real HTTP and SMTP servers on loopback, which answer as a test tells them to."""

import asyncio
import base64
import email
import email.policy
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from aiosmtpd.smtp import SMTP, AuthResult

SECRET = "whsec_" + base64.b64encode(b"the signing key of these tests..").decode()
TOKEN = "token-in-the-path"
PASSWORD = "the-mail-password"


def certificate(folder, name="IP:127.0.0.1"):
    """A self-signed certificate's file, and a server's context that presents it."""
    pem, key = folder / "ca.pem", folder / "key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    options = ["-addext", f"subjectAltName={name}", "-out", pem, "-keyout", key]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem, key)
    return pem, context


@contextmanager
def web_server(*answers, tls=None):
    """An answer is a status, a status and headers, "drop" or "stall". After them all comes 200."""
    script, calls, over = list(answers), [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            calls.append(SimpleNamespace(headers=dict(self.headers), body=body, at=time.time()))
            answer = script.pop(0) if script else 200
            if answer == "stall":
                over.wait()
            elif answer != "drop":
                status, headers = answer if isinstance(answer, tuple) else (answer, {})
                self.send_response(status, f"about {self.path}")
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        origin = f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}"
        try:
            yield SimpleNamespace(origin=origin, url=f"{origin}/{TOKEN}", calls=calls)
        finally:
            over.set()
            server.shutdown()
            thread.join()


class Inbox:
    """`answers` are for the end of each message: a reply, or "drop" to keep it and hang up."""

    def __init__(self, answers, password):
        self.answers, self.password = list(answers), password
        self.unknown, self.drop_at = set(), None
        self.envelopes, self.logins, self.greetings = [], [], []

    @property
    def messages(self):
        policy = email.policy.default
        return [email.message_from_bytes(each.content, policy=policy) for each in self.envelopes]

    def authenticate(self, server, session, envelope, mechanism, login):
        self.logins.append(login.login.decode())
        if login.password.decode() == self.password:
            return AuthResult(success=True)
        return AuthResult(success=False, handled=False, message=f"535 not {login.password}")

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.greetings.append(session.host_name)
        if self.drop_at == "RCPT":
            server.transport.abort()
        if address in self.unknown:
            return "550 no such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        answer = self.answers.pop(0) if self.answers else "250 OK"
        if answer in ("250 OK", "drop"):
            self.envelopes.append(envelope)
        if answer == "drop":
            server.transport.abort()
        return answer

    async def handle_QUIT(self, server, session, envelope):
        if self.drop_at == "QUIT":
            server.transport.abort()
        return "221 Bye"


@contextmanager
def mail_server(*answers, starttls=None, tls=None, password=PASSWORD):
    inbox, loop, sessions = Inbox(answers, password), asyncio.new_event_loop(), []

    def session():
        options = {"authenticator": inbox.authenticate, "auth_require_tls": not tls}
        sessions.append(SMTP(inbox, hostname="test", tls_context=starttls, loop=loop, **options))
        return sessions[-1]

    async def close():
        listener.close()
        for each in sessions:
            if each.transport:
                each.transport.abort()
        await asyncio.sleep(0.01)

    listener = loop.run_until_complete(loop.create_server(session, "127.0.0.1", 0, ssl=tls))
    inbox.port = listener.sockets[0].getsockname()[1]
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield inbox
    finally:
        asyncio.run_coroutine_threadsafe(close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def everything_stored(sql):
    """Every value in Paraph's tables, as text. Not times: Python has none for `infinity`."""
    tables = sql(
        "select table_name, string_agg(quote_ident(column_name), ', ') "
        "from information_schema.columns "
        "where table_schema = 'paraph' and udt_name <> 'timestamptz' group by table_name"
    )
    return repr([sql(f"select {columns} from paraph.{table}") for table, columns in tables])
