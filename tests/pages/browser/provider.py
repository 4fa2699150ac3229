"""A small OpenID Connect provider on loopback. Its sign-in page has a button for each of its people."""

import json
import secrets
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey


class Provider(ThreadingHTTPServer):
    """`people` gives the claims of each subject."""

    def __init__(self, people):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.people, self.codes = people, {}
        self.key = RSAKey.generate_key(2048, {"kid": "only"})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, link = self.server, urlsplit(self.path)
        if link.path == "/.well-known/openid-configuration":
            paths = {"authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/keys"}
            self.answer({"issuer": provider.url} | {name: provider.url + it for name, it in paths.items()})
        elif link.path == "/keys":
            self.answer({"keys": [provider.key.as_dict(private=False)]})
        elif link.path == "/authorize":
            buttons = "".join(f'<button name="sub" value="{it}">{it}</button>' for it in provider.people)
            self.send(200, {"Content-Type": "text/html"}, f'<form method="post">{buttons}</form>')
        else:
            self.send(404, {})

    def do_POST(self):
        provider, link = self.server, urlsplit(self.path)
        query = dict(parse_qsl(link.query))
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if link.path == "/authorize":
            code = secrets.token_hex()
            provider.codes[code] = {"sub": form["sub"], "aud": query["client_id"], "nonce": query["nonce"]}
            back = f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"
            self.send(302, {"Location": back})
        else:
            claims, now = provider.codes.pop(form["code"]), int(time.time())
            claims |= {"iss": provider.url, "iat": now, "exp": now + 3600, **provider.people[claims["sub"]]}
            token = jwt.encode({"alg": "RS256", "kid": "only"}, claims, provider.key)
            self.answer({"access_token": secrets.token_hex(), "token_type": "Bearer", "id_token": token})

    def answer(self, record):
        self.send(200, {"Content-Type": "application/json"}, json.dumps(record))

    def send(self, status, headers, body=""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def oidc_provider(people):
    with Provider(people) as provider:
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
