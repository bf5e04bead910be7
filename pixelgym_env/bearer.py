"""The check of a bearer token, for every server that has one."""

import secrets

REMEDY = "send the server's token, as `Authorization: Bearer TOKEN`"


def has_token(authorization: str, token: str) -> bool:
    """Whether the value of an `Authorization` header holds the token."""
    scheme, _, sent = authorization.partition(" ")
    return scheme.lower() == "bearer" and secrets.compare_digest(sent.encode(), token.encode())
