"""DeBERTa-v3 in NumPy, at full precision and with the makers' tokenizer, to check the program's network against."""

import json
import math
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer


def gelu(x):
    # Abramowitz and Stegun's 7.1.26, since NumPy has no erf.
    t = 1 / (1 + 0.3275911 * np.abs(x) / math.sqrt(2))
    series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))))
    return 0.5 * (x + np.abs(x) * (1 - series * np.exp(-x * x / 2)))


def softmax(x):
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


class Reference:
    def __init__(self, folder):
        folder = Path(folder)
        self.config = json.loads((folder / "config.json").read_text())
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.weights = load_file(folder / "model.safetensors")

    def dense(self, x, name):
        rows = x.reshape(-1, x.shape[-1]) @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]
        return rows.reshape(*x.shape[:-1], -1)

    def norm(self, x, name):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-7)
        return x * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]

    def judge(self, pairs):
        """For each premise and hypothesis: contradiction, entailment and neutral. At most 128 tokens a pair."""
        tokens = [self.tokenizer.encode(*pair).ids for pair in pairs]
        shares = np.zeros((len(pairs), 3))
        for length in set(map(len, tokens)):
            alike = [at for at, ids in enumerate(tokens) if len(ids) == length]
            shares[alike] = self.forward(np.array([tokens[at] for at in alike]))
        return shares

    def forward(self, ids):
        count, length = ids.shape
        assert length <= 128
        heads = lambda x: x.reshape(*x.shape[:-1], -1, 64).swapaxes(-2, -3)
        places = np.arange(length)
        distance = places[:, None] - places[None, :] + length
        near = self.weights["deberta.encoder.rel_embeddings.weight"][256 - length : 256 + length]
        near = self.norm(near, "deberta.encoder")
        x = self.norm(self.weights["deberta.embeddings.word_embeddings.weight"][ids], "deberta.embeddings")
        for layer in range(self.config["num_hidden_layers"]):
            name = f"deberta.encoder.layer.{layer}"
            part = lambda x, which: heads(self.dense(x, f"{name}.attention.self.{which}_proj"))
            query, key = part(x, "query"), part(x, "key")
            scores = query @ key.swapaxes(-1, -2)
            scores += (query @ part(near, "key").swapaxes(-1, -2))[..., places[:, None], distance]
            scores += (key @ part(near, "query").swapaxes(-1, -2))[..., places[None, :], distance]
            found = softmax(scores / math.sqrt(3 * 64)) @ part(x, "value")
            found = found.swapaxes(1, 2).reshape(count, length, -1)
            x = self.norm(x + self.dense(found, f"{name}.attention.output.dense"), f"{name}.attention.output")
            inner = gelu(self.dense(x, f"{name}.intermediate.dense"))
            x = self.norm(x + self.dense(inner, f"{name}.output.dense"), f"{name}.output")
        return softmax(self.dense(gelu(self.dense(x[:, 0], "pooler.dense")), "classifier"))
