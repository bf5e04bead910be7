"""Serving tasks over OpenEnv's protocol. `docs/env-server.md` describes it."""
