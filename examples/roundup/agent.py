"""A scripted agent for the three tasks, served as a model. It reads only the instruction."""

import argparse
import json
import re
from functools import partial
from typing import Any

from pixelgym_env.agents.server import AgentServer

# It moves with Tab, whose order does not depend on the machine's fonts.
CREATE_LINK, NUMBER_FIELD, TITLE_FIELD = "\t" * 4, "\t" * 9, "\t" * 19


def policy(messages: list[dict[str, Any]], near_miss: bool = False) -> str:
    task = messages[1]["content"][0]["text"]
    quoted = re.findall('"(.*?)"', task)
    number = "".join(re.findall(r"issue (\d+)", task))
    title = "".join(quoted[:1]) + "." * near_miss
    if not number:
        texts = [f"{CREATE_LINK}\n", f"{TITLE_FIELD}{title}\t{quoted[1]}\t\t\n"]
    elif quoted:
        texts = [f"{NUMBER_FIELD}{number}\n", f"{TITLE_FIELD}{title}\n"]
    else:
        status = "testing" if near_miss else "resolved"
        texts = [f"{NUMBER_FIELD}{number}\n", f"{TITLE_FIELD}\t\t{status}\t\n"]
    replies = [*({"action": "TYPE", "text": text} for text in texts), {"action": "FINISH"}]
    return json.dumps(replies[sum(each["role"] == "assistant" for each in messages)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="default: a free one")
    parser.add_argument("--near-miss", action="store_true", help="get one detail wrong")
    args = parser.parse_args()
    with AgentServer(args.port, partial(policy, near_miss=args.near_miss)) as server:
        print(server.base_url, flush=True)
        server.serve_forever()
