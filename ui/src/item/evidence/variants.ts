import type { Variant } from "../../backend";

export const VARIANTS: Record<Variant, { title: string; about: string }> = {
  clip: { title: "Picture and sound", about: "MP4, as a model is asked" },
  picture: { title: "Picture only", about: "MP4" },
  sound: { title: "Sound only", about: "WAV" },
  subtitled: { title: "Picture with subtitles", about: "MP4 with no sound" },
  frames: { title: "Frames", about: "JPEG, at the project's rate" },
};

export const VARIANT_NAMES = Object.keys(VARIANTS) as Variant[];
