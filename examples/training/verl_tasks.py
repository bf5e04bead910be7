"""Write a dataset for `verl_loop.py`: python verl_tasks.py OUT.parquet OPTIONS

A row holds only a seed and the options of `pixelgym.Rollout`. The loop makes the prompt.
"""

import argparse
import json

import pyarrow as pa
from pyarrow import parquet

import pixelgym

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("out")
parser.add_argument("options", type=json.loads, help='as JSON, such as {"task": "office"}')
parser.add_argument("-n", type=int, default=1000, help="how many tasks")
args = parser.parse_args()
pixelgym.Rollout(**args.options).close()  # Bad options are reported now, and not in training.

rows = [
    {
        "data_source": f"pixelgym/{args.options.get('split', 'train')}",
        "agent_name": "pixelgym",
        # verl requires these two columns. The model is never sent this prompt.
        "prompt": [{"role": "user", "content": "A PixelGym task."}],
        "reward_model": {"style": "rule", "ground_truth": ""},
        "extra_info": {"index": seed, "seed": seed, "options": json.dumps(args.options)},
    }
    for seed in range(args.n)
]
parquet.write_table(pa.Table.from_pylist(rows), args.out)
