/** Draws an item's covers on the frames of its evidence. All that is done here is one undo step. */

import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { COVER_WHOLE, type Cover, pictures, type ServedFrame } from "../../backend";
import { Button, closeDialog, Dialog } from "../../components";
import { useDialogKeys } from "../../components/dialogKeys";
import type { PlayerController, PlayerState } from "../../player";
import { notifyFailure } from "../../state/notices";
import type { Editor } from "../editor/useEditing";
import { CoverLayer } from "./CoverLayer";
import { moved, type Point, resized, USUAL } from "./covers";

const STEP = COVER_WHOLE / 100;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] } as const;
const LARGEST = { width: 1600, height: 1600 };

export function CoverDialog({
  editor,
  controller,
}: {
  editor: Editor;
  controller: PlayerController;
}): ReactNode {
  const [{ media, table, frame: playhead }] = useState(controller.getState);
  const span = editor.item.evidence?.span;
  const [first, last] = span ? table.framesOf(span) : [0, table.count - 1];
  const inside = (frame: number): number => Math.max(first, Math.min(frame, last));
  const [frame, setFrame] = useState(inside(playhead));
  const [covers, setCovers] = useState(editor.item.covers);
  const [selected, setSelected] = useState(0);
  const picture = useFrame(media, frame);
  useEffect(() => editor.finish, [editor.finish]);

  const keep = (covers: Cover[], select: number): void => {
    setCovers(covers);
    setSelected(Math.max(0, Math.min(select, covers.length - 1)));
    editor.type((item) => ({ ...item, covers }));
  };
  const put = (index: number, cover: Cover): void => keep(covers.toSpliced(index, 1, cover), index);
  const add = (): void => put(covers.length, moved(USUAL, { x: 0, y: -22 * STEP * (covers.length % 4) }));
  const remove = (): void => keep(covers.toSpliced(selected, 1), selected);
  const chosen = covers[selected];
  const nudges = (held: string, change: (cover: Cover, by: Point) => Cover) =>
    Object.entries(ARROWS).map(([key, [x, y]]) => [
      held + key,
      !!chosen && (() => put(selected, change(chosen, { x: x * STEP, y: y * STEP }))),
    ]);
  useDialogKeys({
    ...Object.fromEntries([...nudges("", moved), ...nudges("Shift+", resized)]),
    N: add,
    Delete: !!chosen && remove,
    Backspace: !!chosen && remove,
    ",": () => setFrame(inside(frame - 1)),
    ".": () => setFrame(inside(frame + 1)),
    Home: () => setFrame(first),
    End: () => setFrame(last),
    Enter: closeDialog,
  });

  const shape = (media?.size.width ?? 1) / (media?.size.height ?? 1);
  return (
    <Dialog title="Cover part of the picture" wide>
      <div className="evidence-screen on-stage">
        <div className="cover-stage">
          <div
            className="cover-picture"
            style={{ aspectRatio: shape, width: `min(100cqw, ${100 * shape}cqh)` }}
          >
            {picture && <img src={picture} alt={`Frame ${frame}`} draggable={false} />}
            <CoverLayer covers={covers} selected={selected} onSelect={setSelected} onChange={put} />
          </div>
        </div>
        {last > first && (
          <div className="row cover-frames">
            <input
              type="range"
              className="slider grow"
              aria-label="Frame of the evidence"
              min={first}
              max={last}
              value={frame}
              onChange={(event) => setFrame(event.target.valueAsNumber)}
            />
            <span className="soft">{controller.formatTime(table.timeOf(frame))}</span>
          </div>
        )}
      </div>
      <div className="row">
        <Button icon={Plus} onPress={add}>
          Add <kbd>N</kbd>
        </Button>
        <Button icon={Trash2} isDisabled={!chosen} onPress={remove}>
          Remove <kbd>Del</kbd>
        </Button>
        <p className="grow small soft">
          {chosen
            ? "Arrows move it, and with Shift resize it. It goes out solid black on every frame."
            : "Drag over anything that gives the answer away, such as a title."}
        </p>
        <Button look="primary" onPress={closeDialog}>
          Done <kbd>Enter</kbd>
        </Button>
      </div>
    </Dialog>
  );
}

/** The frame as an image's address. One is fetched at a time, so a drag skips to the newest. */
function useFrame(media: PlayerState["media"], frame: number): string | undefined {
  const [shown, setShown] = useState<{ frame: number; url?: string }>();
  const fetching = useRef(false);
  useEffect(() => {
    if (media === null || fetching.current || shown?.frame === frame) return;
    fetching.current = true;
    const jpeg = ([served]: ServedFrame[]): Blob =>
      new Blob(served && [served.bytes], { type: "image/jpeg" });
    const { player, kind } = media;
    const image =
      kind === "still" ? pictures.png(player, 0) : pictures.exactFrames(player, [frame], LARGEST).then(jpeg);
    void image
      .then((blob) => URL.createObjectURL(blob))
      .catch((error: unknown) => void notifyFailure(error))
      .then((url) => {
        fetching.current = false;
        setShown({ frame, url });
      });
  }, [media, frame, shown]);
  useEffect(() => () => URL.revokeObjectURL(shown?.url ?? ""), [shown]);
  return shown?.url;
}
