"""Whisper, loaded from its Hugging Face files and run on seconds of sound instead of thirty."""

import json
import math
from collections.abc import Sequence

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import gelu, scaled_dot_product_attention
from whisper.audio import log_mel_spectrogram, pad_or_trim
from whisper.model import ModelDimensions, Whisper

from companion.errors import Trouble
from companion.voice import weights
from companion.voice.audio import RATE, Samples

SHORTEST_WINDOW = 4
# Whisper has to hear the silence after a phrase to believe that it is over.
SILENCE_AFTER = 1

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


def load() -> Whisper:
    config_path, weights_path = weights.find()
    try:
        config = json.loads(config_path.read_bytes())
        tensors = load_file(weights_path)
    except (OSError, ValueError, SafetensorError) as error:
        raise Trouble("The speech model is damaged. Run: companion setup --afresh") from error

    model = Whisper(
        ModelDimensions(
            n_mels=config["num_mel_bins"],
            n_audio_ctx=config["max_source_positions"],
            n_audio_state=config["d_model"],
            n_audio_head=config["encoder_attention_heads"],
            n_audio_layer=config["encoder_layers"],
            n_vocab=config["vocab_size"],
            n_text_ctx=config["max_target_positions"],
            n_text_state=config["d_model"],
            n_text_head=config["decoder_attention_heads"],
            n_text_layer=config["decoder_layers"],
        )
    )
    model.load_state_dict({_rename(name): tensor for name, tensor in tensors.items()})
    return model.eval().requires_grad_(False)


def _rename(name: str) -> str:
    for theirs, ours in _RENAMES:
        name = name.replace(theirs, ours)
    return name


class Decoding:
    """The decoder's state for one utterance. All beams share one copy of the audio's keys."""

    def __init__(self, model: Whisper, samples: Samples, window: int = 0) -> None:
        self._decoder, self._heads = model.decoder, model.dims.n_text_head
        audio = _encode(model, samples, window)
        self._audio = [self._keys_and_values(b.cross_attn, audio) for b in self._decoder.blocks]
        self._past: list[tuple[Tensor, Tensor]] = []

    def start(self, prompt: Sequence[int]) -> Tensor:
        """Log-probabilities of the first token: (1, vocabulary)."""
        self._past = []
        return self._forward(torch.tensor([prompt]))

    def advance(self, parents: Sequence[int], tokens: Sequence[int]) -> Tensor:
        """Extend beam `parents[i]` with `tokens[i]`: (beams, vocabulary)."""
        rows = torch.tensor(parents)
        self._past = [(keys[rows], values[rows]) for keys, values in self._past]
        return self._forward(torch.tensor(tokens)[:, None])

    def _forward(self, tokens: Tensor) -> Tensor:
        decoder, past, self._past = self._decoder, self._past, []
        offset = past[0][0].shape[2] if past else 0
        x = decoder.token_embedding(tokens)  # (beams, tokens, width)
        x = x + decoder.positional_embedding[offset : offset + tokens.shape[1]]
        for layer, block in enumerate(decoder.blocks):
            normed = block.attn_ln(x)
            keys, values = self._keys_and_values(block.attn, normed)
            if past:
                keys = torch.cat([past[layer][0], keys], dim=2)
                values = torch.cat([past[layer][1], values], dim=2)
            self._past.append((keys, values))
            x = x + self._attend(block.attn, normed, keys, values, causal=not past)

            # The beams go side by side in one row, as if they were one long query.
            normed = block.cross_attn_ln(x).flatten(0, 1)[None]
            x = x + self._attend(block.cross_attn, normed, *self._audio[layer]).view_as(x)
            x = x + block.mlp(block.mlp_ln(x))
        logits: Tensor = decoder.ln(x[:, -1]) @ decoder.token_embedding.weight.T
        return logits.log_softmax(dim=-1)

    def _keys_and_values(self, attention: torch.nn.Module, x: Tensor) -> tuple[Tensor, Tensor]:
        key, value = attention.get_submodule("key"), attention.get_submodule("value")
        return self._by_head(key(x)), self._by_head(value(x))

    def _attend(
        self,
        attention: torch.nn.Module,
        x: Tensor,
        keys: Tensor,
        values: Tensor,
        causal: bool = False,
    ) -> Tensor:
        queries = self._by_head(attention.get_submodule("query")(x))
        mixed = scaled_dot_product_attention(queries, keys, values, is_causal=causal)
        result: Tensor = attention.get_submodule("out")(mixed.transpose(1, 2).flatten(2))
        return result

    def _by_head(self, x: Tensor) -> Tensor:
        return x.view(*x.shape[:2], self._heads, -1).transpose(1, 2)  # (beams, heads, time, width)


def _encode(model: Whisper, samples: Samples, window: int) -> Tensor:
    seconds = max(window, SHORTEST_WINDOW, math.ceil(len(samples) / RATE + SILENCE_AFTER))
    mel = log_mel_spectrogram(pad_or_trim(samples, seconds * RATE))[None]
    encoder = model.encoder
    x = gelu(encoder.conv2(gelu(encoder.conv1(mel)))).permute(0, 2, 1)  # (1, frames, width)
    x = x + encoder.positional_embedding[: x.shape[1]]
    for block in encoder.blocks:
        x = block(x)
    encoded: Tensor = encoder.ln_post(x)
    return encoded


def streamline(model: Whisper) -> Whisper:
    """Lay the weights out column by column: a few beams then multiply about twice as fast."""
    for layer in model.modules():
        if isinstance(layer, torch.nn.Linear | torch.nn.Embedding):
            layer.weight.data = layer.weight.T.contiguous().T
    return model
