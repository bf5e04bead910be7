"""Serve the active policy over HTTP. The token is PIXELGYM_TOKEN, or else a new one."""

import argparse
import secrets

from pixelgym_env.cli import release
from pixelgym_env.cli.arguments import add_address, listener_at, server_token


def add_arguments(parser: argparse.ArgumentParser) -> None:
    release.add_store(parser)
    add_address(parser, default_port=8080)


def run(args: argparse.Namespace) -> int:
    configured_token = server_token(args.host)
    with release.registry_from(args) as registry:
        import uvicorn

        from pixelgym_env.release import routes, serving

        service = serving.Service(registry, args.timeout)
    token = configured_token or secrets.token_urlsafe(32)
    with listener_at(args.host, args.port) as (listener, url):
        note = "the token in PIXELGYM_TOKEN" if configured_token else f"the new token {token}"
        print(f"Serving at {url} with {note}", flush=True)
        uvicorn.Server(uvicorn.Config(routes.make_app(service, token))).run([listener])
    return 0
