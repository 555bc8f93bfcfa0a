//! Every model that Clipwright offers, pinned by revision and SHA-256. No weights are part of the program.

use crate::{
    error::{ModelError, Result},
    speech::whisper::files::{CONFIG, GENERATION, TOKENIZER, WEIGHTS},
};

#[derive(Debug, PartialEq, Eq)]
pub struct Model {
    pub name: &'static str,
    pub title: &'static str,
    pub purpose: &'static str,
    pub licence: &'static str,
    pub revision: &'static str,
    pub origin: Origin,
    /// The weights come last.
    pub files: &'static [File],
}

#[derive(Debug, PartialEq, Eq)]
pub enum Origin {
    /// A repository on Hugging Face.
    Hub(&'static str),
    /// The makers' own address of the one file.
    Address(&'static str),
    /// The makers' own package, a ZIP archive that holds the one file as `member`.
    Package { address: &'static str, bytes: u64, sha256: &'static str, member: &'static str },
}

#[derive(Debug, PartialEq, Eq)]
pub struct File {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

const fn file(name: &'static str, bytes: u64, sha256: &'static str) -> File {
    File { name, bytes, sha256 }
}

pub const ALL: &[&Model] = &[
    &SPEECH_DETECTOR,
    &VOICEPRINTS,
    &SEPARATOR,
    &WHISPER_TINY,
    &WHISPER_BASE,
    &WHISPER_SMALL,
    &WHISPER_TURBO,
    &ENTAILMENT,
    &EMBEDDER,
];

pub const WHISPERS: [&Model; 4] = [&WHISPER_TINY, &WHISPER_BASE, &WHISPER_SMALL, &WHISPER_TURBO];

pub const SPEECH_DETECTOR: Model = Model {
    name: "silero-vad",
    title: "Silero VAD",
    purpose: "Finds where anyone speaks.",
    licence: "MIT",
    revision: "6.3",
    origin: Origin::Package {
        address: "https://files.pythonhosted.org/packages/45/e4/5b8e7edbd7dd64c56a5f2b6794cef3479a9cf6953cd369386a94e5a45f21/silero_vad-6.3-py3-none-any.whl",
        bytes: 7_169_709,
        sha256: "4ac390372ab796e13051684f3f61bb87e2ee49ed947626285f4d55a19e6a3b90",
        member: "silero_vad/data/silero_vad_16k_sequence.onnx",
    },
    files: &[file(
        "silero_vad_16k_sequence.onnx",
        1_246_164,
        "b8918bcf4e9e13870dd43a6eda22ab4faaa0afcb22b9c7cd6bc85900d30cffca",
    )],
};

pub const VOICEPRINTS: Model = Model {
    name: "campplus",
    title: "CAM++",
    purpose: "Tells the narrator's voice from the others.",
    licence: "Apache-2.0",
    revision: "v1.0.0",
    origin: Origin::Address(
        "https://www.modelscope.cn/models/iic/speech_campplus_sv_zh_en_16k-common_advanced/resolve/v1.0.0/campplus_cn_en_common.pt",
    ),
    files: &[file(
        "campplus_cn_en_common.pt",
        28_044_640,
        "92f29b94e6948786a26778c9e302525d185bb08c8b9f5252ed98776902840199",
    )],
};

pub const SEPARATOR: Model = Model {
    name: "gtcrn",
    title: "GTCRN",
    purpose: "Takes the narrator's voice out of the music and effects.",
    licence: "MIT",
    revision: "3862c44808dca492ea5a8a145d2dc2a1028d08c8",
    origin: Origin::Address(
        "https://raw.githubusercontent.com/Xiaobin-Rong/gtcrn/3862c44808dca492ea5a8a145d2dc2a1028d08c8/stream/onnx_models/gtcrn_simple.onnx",
    ),
    files: &[file(
        "gtcrn_simple.onnx",
        535_190,
        "b4718df6228e7bdf1a8a435cf98f838636eb2fd331acabf86ba87c5192ebcb87",
    )],
};

pub const ENTAILMENT: Model = Model {
    name: "nli-deberta-v3-base",
    title: "DeBERTa NLI",
    purpose: "Finds options that mean the same, in English.",
    licence: "Apache-2.0",
    revision: "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    origin: Origin::Hub("cross-encoder/nli-deberta-v3-base"),
    files: &[
        file(CONFIG, 1052, "897e756eb59d3183adb505952e7910e7cbc7750a43f3b3747a96b688d2b02a47"),
        file(TOKENIZER, 8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"),
        file(WEIGHTS, 737_726_552, "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa"),
    ],
};

pub const EMBEDDER: Model = Model {
    name: "minilm",
    title: "MiniLM",
    purpose: "Lets the audit and a balanced export guess by what English texts mean.",
    licence: "Apache-2.0",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    origin: Origin::Hub("Xenova/all-MiniLM-L6-v2"),
    files: &[
        file("vocab.txt", 231_508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"),
        file(
            "onnx/model.onnx",
            90_387_606,
            "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
        ),
    ],
};

const WHISPER_TOKENIZER: File =
    file(TOKENIZER, 2_480_466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566");

pub const WHISPER_TINY: Model = Model {
    name: "whisper-tiny",
    title: "Whisper tiny",
    purpose: "Transcribes fastest: a rough draft of clear English.",
    licence: "Apache-2.0",
    revision: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    origin: Origin::Hub("openai/whisper-tiny"),
    files: &[
        file(CONFIG, 1983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"),
        file(GENERATION, 3747, "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512"),
        WHISPER_TOKENIZER,
        file(WEIGHTS, 151_061_672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
    ],
};

pub const WHISPER_BASE: Model = Model {
    name: "whisper-base",
    title: "Whisper base",
    purpose: "Listens back to evidence for the narrator's words. Transcribes clear English fast.",
    licence: "Apache-2.0",
    revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    origin: Origin::Hub("openai/whisper-base"),
    files: &[
        file(CONFIG, 1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
        file(GENERATION, 3807, "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"),
        WHISPER_TOKENIZER,
        file(WEIGHTS, 290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
    ],
};

pub const WHISPER_SMALL: Model = Model {
    name: "whisper-small",
    title: "Whisper small",
    purpose: "Recommended for transcribing. Good in most widely spoken languages.",
    licence: "Apache-2.0",
    revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
    origin: Origin::Hub("openai/whisper-small"),
    files: &[
        file(CONFIG, 1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
        file(GENERATION, 3868, "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"),
        WHISPER_TOKENIZER,
        file(WEIGHTS, 966_995_080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
    ],
};

pub const WHISPER_TURBO: Model = Model {
    name: "whisper-large-v3-turbo",
    title: "Whisper large turbo",
    purpose: "Transcribes most accurately, and several times slower.",
    licence: "MIT",
    revision: "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
    origin: Origin::Hub("openai/whisper-large-v3-turbo"),
    files: &[
        file(CONFIG, 1256, "c5b526b3e3cd64cd8940dabb45e8ba726629e22d8ed389c29b552f9140daf04a"),
        file(GENERATION, 3772, "cce11bfe3aaa6ae9e072ea2637caaec8795e68d9b67e655a5af16ee509681a4c"),
        file(TOKENIZER, 2_710_337, "297b13372ac43916285644fb9687add3cc62ee2a1adb60da3dc25cc94c1871fd"),
        file(WEIGHTS, 1_617_824_864, "542566a422ae4f3fd23f1ba11add198fca01bbf82e66e6a2857b3f608b1eb9d1"),
    ],
};

impl Model {
    /// Also by its name on Hugging Face, and a Whisper by its size alone.
    pub fn named(name: &str) -> Result<&'static Self> {
        let is_it = |model: &&Self| {
            let names = [Some(model.name), model.name.strip_prefix("whisper-"), model.repository()];
            names.into_iter().flatten().any(|known| known.eq_ignore_ascii_case(name))
        };
        ALL.iter().copied().find(is_it).ok_or_else(|| ModelError::NotInCatalogue(name.to_owned()))
    }

    pub fn repository(&self) -> Option<&'static str> {
        if let Origin::Hub(repository) = self.origin { Some(repository) } else { None }
    }

    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    pub fn weights(&self) -> &'static File {
        &self.files[self.files.len() - 1]
    }
}

pub(crate) fn names() -> String {
    ALL.iter().map(|model| model.name).collect::<Vec<_>>().join(", ")
}
