"""Make a Roundup issue tracker in the folder `tracker`, and serve it on a free loopback port."""

import shutil
from importlib.metadata import files
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from roundup import configuration, init, instance, password
from roundup.cgi.wsgi_handler import RequestDispatcher

HOME = Path("tracker").resolve()


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class Quiet(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def install(url: str) -> None:
    (schema,) = (each for each in files("roundup") or () if each.match("classic/schema.py"))
    init.install(str(HOME), str(Path(schema.locate()).resolve().parent))
    # This detector would send mail about every change.
    (HOME / "detectors/nosyreaction.py").unlink()
    settings = {
        "TRACKER_WEB": url,
        "RDBMS_BACKEND": "sqlite",
        "MAIL_DOMAIN": "example.invalid",
        "MAIL_HOST": "example.invalid",
        "MAIL_DEBUG": "mail.log",
        # The password is no secret, and every episode logs in.
        "PASSWORD_PBKDF2_DEFAULT_ROUNDS": 1000,
        "WEB_LOGIN_ATTEMPTS_MIN": 0,
    }
    config = configuration.CoreConfig(settings=settings)
    config.save(str(HOME / "config.ini"))
    instance.open(str(HOME)).init(password.Password("admin", config=config))


if __name__ == "__main__":
    if (HOME / "url.txt").exists():
        shutil.rmtree(HOME)
    elif HOME.exists():
        raise SystemExit(f"{HOME} is not this example's; run this in another folder")
    with Server(("127.0.0.1", 0), Quiet) as server:
        install(url := f"http://127.0.0.1:{server.server_port}/")
        (HOME / "url.txt").write_text(url)
        server.set_app(RequestDispatcher(str(HOME)))
        print(url, flush=True)
        server.serve_forever()
