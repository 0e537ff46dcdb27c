"""The recognisers that ours is measured against, each on the very same weights."""

from collections.abc import Callable

import torch
import whisper
from safetensors.torch import load_file
from whisper.model import ModelDimensions, Whisper

from bench.table import CACHE
from companion.speech.audio import Samples
from companion.speech.setup import weights

_THREADS = 2
_RENAMES = (
    ("model.", ""),
    ("layers.", "blocks."),
    ("self_attn_layer_norm", "attn_ln"),
    ("encoder_attn_layer_norm", "cross_attn_ln"),
    ("final_layer_norm", "mlp_ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
)


def reference_model() -> Whisper:
    """Load base.en as openai-whisper runs it: in 32 bits, on 30 seconds."""
    model = Whisper(ModelDimensions(80, 1500, 512, 8, 6, 51864, 448, 512, 8, 6))
    tensors = load_file(weights.find("base")[1])
    model.load_state_dict({_renamed(name): tensor for name, tensor in tensors.items()})
    return model.eval().requires_grad_(False)


def _renamed(name: str) -> str:
    for theirs, ours in _RENAMES:
        name = name.replace(theirs, ours)
    return name


def plain_whisper() -> Callable[[Samples], str]:
    model = reference_model()

    def transcribe(clip: Samples) -> str:
        ours = torch.get_num_threads()
        torch.set_num_threads(_THREADS)
        text = whisper.transcribe(model, clip, fp16=False, temperature=0)["text"]
        torch.set_num_threads(ours)
        return str(text)

    return transcribe


def faster_whisper() -> Callable[[Samples], str]:
    """Load faster-whisper in 8 bits and greedy, which is its fastest."""
    from ctranslate2.converters import TransformersConverter
    from faster_whisper import WhisperModel

    folder = CACHE / "faster-whisper-base.en"
    if not folder.exists():
        converter = TransformersConverter("openai/whisper-base.en", copy_files=["tokenizer.json"])
        converter.convert(str(folder), quantization="int8")
    model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=_THREADS)

    def transcribe(clip: Samples) -> str:
        segments, _ = model.transcribe(clip, beam_size=1, temperature=0, without_timestamps=True)
        return "".join(segment.text for segment in segments)

    return transcribe
