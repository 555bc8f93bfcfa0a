import { defineCommands } from "../commands";

export const transport = defineCommands("Playing", {
  play: { title: "Play or pause", keys: ["Space"], chords: ["Alt+P"] },
  playSpan: { title: "Play the marked span", keys: ["Shift+Space"], chords: ["Alt+R"] },
  back: { title: "One frame back", keys: [",", "ArrowLeft"], chords: ["Alt+,"], repeats: true },
  forward: { title: "One frame forward", keys: [".", "ArrowRight"], chords: ["Alt+."], repeats: true },
  backTen: { title: "Ten frames back", keys: ["Shift+ArrowLeft"], repeats: true },
  forwardTen: { title: "Ten frames forward", keys: ["Shift+ArrowRight"], repeats: true },
  reverse: { title: "Play in reverse; again for faster", keys: ["J"] },
  pause: { title: "Pause", keys: ["K"] },
  onward: { title: "Play forward; again for faster", keys: ["L"] },
  slower: { title: "Slower", keys: ["["] },
  faster: { title: "Faster", keys: ["]"] },
  first: { title: "First frame", keys: ["Home"] },
  last: { title: "Last frame", keys: ["End"] },
  loop: { title: "Loop", chords: ["Ctrl+L"] },
  mute: { title: "Mute", keys: ["M"] },
  louder: { title: "Louder", keys: ["Ctrl+ArrowUp"], repeats: true },
  quieter: { title: "Quieter", keys: ["Ctrl+ArrowDown"], repeats: true },
});

export const goTo = defineCommands("Playing", {
  place: { title: "Go to a frame or timecode…", chords: ["Ctrl+G"] },
});

export const marking = defineCommands("Marks and shots", {
  markIn: { title: "Mark in", keys: ["I"], chords: ["Alt+I"] },
  markOut: { title: "Mark out", keys: ["O"], chords: ["Alt+O"] },
  toIn: { title: "Go to the in mark", keys: ["Shift+I"] },
  toOut: { title: "Go to the out mark", keys: ["Shift+O"] },
  markShot: { title: "Mark this shot", keys: ["B"] },
  clear: { title: "Unmark", keys: ["U"] },
  previousShot: { title: "Previous shot", keys: ["ArrowUp"], repeats: true },
  nextShot: { title: "Next shot", keys: ["ArrowDown"], repeats: true },
  toggleCut: { title: "Add a cut at this frame, or remove the cut or transition here", keys: ["C"] },
  moveCut: { title: "Move the nearest cut or end of a transition to this frame", keys: ["Shift+C"] },
  addTransition: { title: "Make the marked span a transition", keys: ["Shift+B"] },
});

export const timelineCommands = defineCommands("Marks and shots", {
  zoomIn: { title: "Zoom the timeline in", keys: ["+", "="], repeats: true },
  zoomOut: { title: "Zoom the timeline out", keys: ["-"], repeats: true },
  fit: { title: "Show the whole file, or the marked span", keys: ["Shift+Z"] },
});

export const zooming = defineCommands("Seeing", {
  zoom: { title: "Zoom into the picture, or fit it", keys: ["Z"] },
});

export const seeing = defineCommands("Seeing", {
  fullScreen: { title: "Full screen", keys: ["F"], chords: ["F11"] },
  leaveFullScreen: { title: "Leave full screen", keys: ["Escape"], keysOnly: true },
  thirds: { title: "Thirds", keys: ["G"] },
  centre: { title: "Centre" },
  aspect: { title: "Next aspect ratio guide", keys: ["Shift+G"] },
  histogram: { title: "Luma histogram", keys: ["H"] },
  falseColour: { title: "False colour", keys: ["Shift+H"] },
  subtitles: { title: "Transcript as subtitles", keys: ["S"] },
  dropFrame: { title: "Drop-frame timecode" },
  modelView: { title: "What the model sees…", keys: ["V"] },
  copyFrame: { title: "Copy the frame", keys: ["Ctrl+Shift+C"] },
  saveSpan: { title: "Save the marked span as a clip…" },
  saveFrame: { title: "Save the frame…", keys: ["Shift+S"] },
});
