"""Converts SmolLM2 or SmolVLM from Hugging Face to GGUF: to_gguf.py MODEL FOLDER

Writes FOLDER/NAME.gguf, and for SmolVLM also FOLDER/NAME.mmproj.gguf. conda-forge's llama.cpp comes without a
converter, and llama.cpp's own needs PyTorch; these two layouts need only `gguf` and `huggingface_hub`.
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import snapshot_download

Tensors = dict[str, np.ndarray]
Config = dict[str, Any]


def read_bfloat16(path: Path) -> Tensors:
    """NumPy has no bfloat16, which is the upper half of a float32."""
    data = np.memmap(path, mode="r")
    start = 8 + int.from_bytes(data[:8], "little")
    tensors = {}
    for name, about in json.loads(bytes(data[8:start])).items():
        if name == "__metadata__":
            continue
        if about["dtype"] != "BF16":
            sys.exit(f"{path}: {name} is {about['dtype']}, and only BF16 is read")
        first, end = about["data_offsets"]
        halves = data[start + first : start + end].view(np.uint16)
        tensors[name] = (halves.astype(np.uint32) << 16).view(np.float32).reshape(about["shape"])
    return tensors


def finish(writer: gguf.GGUFWriter, tensors: Tensors, names: gguf.TensorNameMap) -> None:
    for name, values in tensors.items():
        target = names.get_name(name, try_suffixes=(".weight", ".bias"))
        if target is None:
            sys.exit(f"llama.cpp has no name for {name}")
        if values.ndim == 2 and "position" not in target:
            eight_bits = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(target, gguf.quantize(values, eight_bits), raw_dtype=eight_bits)
        else:
            writer.add_tensor(target, values)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def add_vocabulary(writer: gguf.GGUFWriter, folder: Path, size: int) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    tokens = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    tokens |= {added["id"]: (added["content"], gguf.TokenType.CONTROL) for added in tokenizer["added_tokens"]}
    listed = [tokens.get(number, (f"[PAD{number}]", gguf.TokenType.UNUSED)) for number in range(size)]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([text for text, _ in listed])
    writer.add_token_types([kind for _, kind in listed])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def write_language_model(out: Path, folder: Path, config: Config, tensors: Tensors) -> None:
    writer = gguf.GGUFWriter(out, "llama")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    add_vocabulary(writer, folder, config["vocab_size"])
    for name, values in tensors.items():
        # Rotary embeddings pair neighbouring rows in llama.cpp, and the two halves of a head in Transformers.
        if count := heads.get(name.split(".")[-2]):
            tensors[name] = values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
    finish(writer, tensors, gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"]))


def write_projector(out: Path, config: Config, tensors: Tensors) -> None:
    vision = config["vision_config"]
    writer = gguf.GGUFWriter(out, "clip")
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
    writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(config["scale_factor"])
    writer.add_vision_image_size(vision["image_size"])
    # One tile a frame. The model's own 2,048 would make thirteen, and a CPU takes seconds over each.
    writer.add_vision_preproc_image_size(vision["image_size"])
    writer.add_vision_patch_size(vision["patch_size"])
    writer.add_vision_embedding_length(vision["hidden_size"])
    writer.add_vision_feed_forward_length(vision["intermediate_size"])
    writer.add_vision_block_count(vision["num_hidden_layers"])
    writer.add_vision_head_count(vision["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(vision["layer_norm_eps"])
    writer.add_vision_use_gelu(True)
    writer.add_vision_image_mean([0.5] * 3)
    writer.add_vision_image_std([0.5] * 3)
    finish(writer, tensors, gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, vision["num_hidden_layers"]))


def main(model: str, to: str) -> None:
    folder = Path(snapshot_download(model, allow_patterns=["*.json", "*.txt", "model.safetensors"], ignore_patterns="onnx/*"))
    config = json.loads((folder / "config.json").read_text())
    tensors = read_bfloat16(folder / "model.safetensors")
    name = model.split("/")[-1]
    seeing = {key: tensors.pop(key) for key in list(tensors) if ".vision_model." in key or ".connector." in key}
    if seeing:
        write_projector(Path(to, f"{name}.mmproj.gguf"), config, seeing)
    tensors = {key.replace("text_model.", ""): values for key, values in tensors.items()}
    partial = Path(to, f"{name}.partial")
    write_language_model(partial, folder, config.get("text_config", config), tensors)
    partial.rename(Path(to, f"{name}.gguf"))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
