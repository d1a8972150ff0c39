"""Trains a LoRA adapter with TRL, and saves it merged into its base. `dissensus distil` runs this.

The one argument is a job in JSON. Each line of standard output is a report in JSON. Closing standard input, or a
signal, makes it save a checkpoint and stop; the same job then goes on from there.
"""

import json
import os
import shutil
import signal
import sys
import threading
import time
from pathlib import Path

# Libraries print too, and only reports may reach standard output.
reports, sys.stdout = sys.stdout, sys.stderr

import torch
from datasets import Dataset
from peft import LoraConfig
from peft.helpers import disable_input_dtype_casting
from transformers import AutoModelForCausalLM, AutoTokenizer, TrainerCallback, set_seed
from trl import SFTConfig, SFTTrainer

SECONDS_BETWEEN_CHECKPOINTS = 30
SHORT_TOKENS = 700
# Marks a checkpoint as written to its end, since a kill can leave half of one.
WHOLE = "whole"

stopping = threading.Event()


def report(**fields) -> None:
    print(json.dumps(fields), file=reports, flush=True)


def wait_for_end_of_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    stopping.set()


def choose_hardware() -> tuple[str, bool]:
    """The device, and whether it computes in bfloat16. Where that is emulated, it is slower than float32."""
    if torch.cuda.is_available():
        return "cuda", torch.cuda.is_bf16_supported(including_emulation=False)
    if torch.backends.mps.is_available():
        return "mps", False
    return "cpu", torch.cpu._is_avx512_bf16_supported()


def read_examples(path: str, controls: list[str]) -> Dataset:
    """Only the reply is learned. It is asked for as the embedded model will be: without reasoning."""
    with open(path, encoding="utf-8") as lines:
        chats = [json.loads(line)["messages"] for line in lines]
    # The tokenizer would take these for the end of a turn, and not for what someone wrote.
    for message in (message for chat in chats for message in chat):
        for control in controls:
            message["content"] = message["content"].replace(control, " ")
    asked = {"enable_thinking": False}
    return Dataset.from_list([{"prompt": c[:-1], "completion": c[-1:], "chat_template_kwargs": asked} for c in chats])


def find_checkpoint(folder: Path) -> str | None:
    for checkpoint in sorted(folder.glob("checkpoint-*"), key=lambda path: -int(path.name.split("-")[1])):
        if (checkpoint / WHOLE).exists():
            return str(checkpoint)
        shutil.rmtree(checkpoint)
    return None


class Progress(TrainerCallback):
    def on_train_begin(self, args, state, control, **_):
        self.saved_at = time.monotonic()
        report(step=state.global_step, steps=state.max_steps)

    def on_step_end(self, args, state, control, **_):
        report(step=state.global_step, steps=state.max_steps)
        control.should_training_stop |= stopping.is_set()
        is_due = time.monotonic() - self.saved_at > SECONDS_BETWEEN_CHECKPOINTS
        # The last step is followed by the model itself.
        control.should_save = (is_due or stopping.is_set()) and state.global_step < state.max_steps

    def on_save(self, args, state, control, **_):
        Path(args.output_dir, f"checkpoint-{state.global_step}", WHOLE).touch()
        self.saved_at = time.monotonic()


def train(job: dict) -> None:
    device, bf16 = choose_hardware()
    set_seed(job["seed"])
    model = AutoModelForCausalLM.from_pretrained(job["base"], dtype=torch.bfloat16 if bf16 else torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(job["base"])
    controls = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
    checkpoints = Path(job["folder"], "checkpoints")
    examples = read_examples(job["examples"], controls)
    longest = max(len(tokenizer.encode(str(example))) for example in examples)
    trainer = SFTTrainer(
        model=model,
        processing_class=tokenizer,
        train_dataset=examples,
        peft_config=LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM"),
        callbacks=[Progress()],
        args=SFTConfig(
            output_dir=str(checkpoints),
            max_steps=job["steps"],
            per_device_train_batch_size=1,
            learning_rate=6e-4,
            warmup_steps=0.05,
            # An example that is too long has been left out, never cut.
            max_length=None,
            seed=job["seed"],
            bf16=bf16,
            use_cpu=device == "cpu",
            # It saves memory at a third more time, which a small model needs only for long examples.
            activation_checkpointing=model.num_parameters() > 1e9 or longest > SHORT_TOKENS,
            dataloader_pin_memory=device == "cuda",
            save_strategy="no",
            save_total_limit=2,
            logging_steps=1,
            disable_tqdm=True,
            report_to="none",
        ),
    )
    # Autocast would only undo PEFT's casts of each input to float32.
    with disable_input_dtype_casting(trainer.model):
        trainer.train(resume_from_checkpoint=find_checkpoint(checkpoints))
    if trainer.state.global_step < trainer.state.max_steps:
        return
    merged = trainer.model.to("cpu", torch.float32).merge_and_unload()
    merged.to(torch.bfloat16).save_pretrained(Path(job["folder"], "merged"), max_shard_size="1000GB")
    report(device=device, losses=[entry["loss"] for entry in trainer.state.log_history if "loss" in entry])


if __name__ == "__main__":
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: stopping.set())
    threading.Thread(target=wait_for_end_of_input, daemon=True).start()
    train(json.loads(sys.argv[1]))
