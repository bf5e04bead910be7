"""Records what `exercise.py` observes. It needs verl and torchvision, so it cannot be replayed."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from pixelgym_env.verification import evidence


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    return {
        name: {
            "requests": len(case["exact_requests"]),
            "samples": len(case["rewards"]),
            "reward": case["rewards"][-1],
            "agrees": all(case["exact_requests"])
            and set(case["rewards"]) == {case["reward_in_process"]}
            and case["only_the_replies_are_trained"]
            and case["log_probs_are_aligned"]
            and case["picture_tokens"] == case["picture_features"],
        }
        for name, case in seen.items()
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        seen = runpy.run_path(str(Path(__file__).with_name("exercise.py")))["observe"](Path(folder))
    evidence.save(__file__, seen, claims(seen), ["verl", "torch", "transformers"])
