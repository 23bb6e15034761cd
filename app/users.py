"""Who owns a run or a draft: the host, or one browser in the class."""

from hashlib import sha256

from starlette.requests import HTTPConnection

HOST = "host"


def public_name(secret: str) -> str:
    """A name for whoever holds a secret. It can be shown and stored, and gives nothing away."""
    return sha256(secret.encode()).hexdigest()[:20]


def user_of(connection: HTTPConnection) -> str:
    """`access.Guard` has found this out."""
    return str(connection.state.user)


def is_host(connection: HTTPConnection) -> bool:
    return user_of(connection) == HOST
