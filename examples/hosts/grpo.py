"""A few GRPO steps with a judge as the reward. Needs the `distill` extra; a CPU is enough."""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from judgec.integrations.trl import JudgeReward

QUESTIONS = ["What is a comet?", "Why is the sea salty?", "What does a compiler do?"]

with tempfile.TemporaryDirectory() as folder:
    GRPOTrainer(
        model="HuggingFaceTB/SmolLM2-135M-Instruct",
        reward_funcs=JudgeReward(Path(__file__).with_name("concise.py")),
        train_dataset=Dataset.from_list([{"prompt": [{"role": "user", "content": each}]} for each in QUESTIONS]),
        args=GRPOConfig(
            output_dir=folder,
            max_steps=3,
            num_generations=4,
            per_device_train_batch_size=4,
            max_completion_length=32,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
            bf16=False,
            gradient_checkpointing=False,
        ),
    ).train()
