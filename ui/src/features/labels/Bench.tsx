/** What both ways of labelling stand on: a subclass, a video and its shots. */

import { FileQuestion, Film, ListTree, ScanSearch } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type Reel, type SheetShot, type SourceId, type SubclassId } from "../../backend";
import { useCommands } from "../../commands";
import { windowCommands } from "../../commands/project";
import { Button, EmptyState, Select, Split } from "../../components";
import { addFiles } from "../../source/add";
import { write } from "../../state/project";
import { remembered, useStore } from "../../state/store";
import { isAnswered } from "./answers";
import { placeCommands } from "./commands";
import { idOf, type Subject, searchOf, useFoundShots, useReels, useSheet, useSubjects } from "./queries";
import { SubjectList } from "./SubjectList";
import { chooseSubclass, cursor, moveCursor } from "./view";

const listWidth = remembered("labels.listWidth", 220);

export type BenchProps = {
  subjects: Subject[];
  subject: Subject;
  /** In the taxonomy's order. */
  pinned: SubclassId[];
  reel: Reel;
  nextReel: Reel | undefined;
  previousReel: Reel | undefined;
  shots: SheetShot[];
  at: number;
  /** For the start of the view's bar. */
  reelChooser: ReactNode;
};

type Props = { View: (props: BenchProps) => ReactNode };

export function Bench({ View }: Props): ReactNode {
  const [subjects, { reels, place }, { subclass }] = [useSubjects(), useReels(), useStore(cursor)];
  if (subjects === undefined || reels === undefined) return null;
  const subject = subjects.find((one) => one.subclass.id === subclass) ?? subjects[0];
  const reel = reels[place];
  if (reel === undefined) {
    const add = (
      <Button look="primary" onPress={addFiles}>
        Add media
      </Button>
    );
    return (
      <EmptyState icon={Film} title="There is nothing to label yet" actions={add}>
        Add videos or stills. Clipwright finds each video's shots, and plays them to you one by one.
      </EmptyState>
    );
  }
  if (subject === undefined) {
    const actions = (
      <>
        <Button look="primary" autoFocus onPress={() => write(() => backend.addPreset("cinematography"))}>
          Use the cinematography terms
        </Button>
        <Button command={windowCommands.refine}>Set up your own in Refine</Button>
      </>
    );
    return (
      <EmptyState icon={ListTree} title="Labels need terms" actions={actions}>
        A label is a term of the taxonomy, such as “Close Up” or “Pan left”. This project has none yet.
      </EmptyState>
    );
  }
  return <Loaded {...{ View, subjects, subject, reels, reel }} />;
}

type LoadedProps = Props & Pick<BenchProps, "subjects" | "subject" | "reel"> & { reels: Reel[] };

function Loaded({ View, subjects, subject, reels, reel }: LoadedProps): ReactNode {
  const wanted = useStore(cursor);
  const { found, again } = useFoundShots(reel.video);
  const shots = useSheet(reel.video, found?.failure === null ? found.shots : undefined);
  const [ids, id] = [subjects.map(({ subclass }) => subclass.id), subject.subclass.id];
  const pinned = ids.filter((one) => wanted.pinned.includes(one));
  const [previousReel, nextReel] = [-1, 1].map((by) => reels[reels.indexOf(reel) + by]);
  const firstOpen = shots?.findIndex((shot) => !isAnswered(shot, id)) ?? 0;
  const isRemembered = wanted.video === idOf(reel) && wanted.at !== null;
  const at = Math.max(0, Math.min(isRemembered ? (wanted.at ?? 0) : firstOpen, (shots?.length ?? 0) - 1));

  const open = (other: Reel): void => moveCursor({ video: idOf(other), at: null });
  const choose = (subclass: SubclassId | undefined): void => {
    if (subclass === undefined) return;
    // The shot stays, though it may not be the first that lacks this other label.
    if (shots) cursor.set({ ...wanted, video: idOf(reel), at });
    chooseSubclass(subclass);
  };
  const pin = (one: SubclassId): void =>
    cursor.set({
      ...wanted,
      pinned: pinned.includes(one) ? pinned.filter((other) => other !== one) : [...pinned, one],
    });
  useCommands(placeCommands, {
    nextSubclass: () => choose(ids[ids.indexOf(id) + 1]),
    previousSubclass: () => choose(ids[ids.indexOf(id) - 1]),
    pin: () => pin(id),
    nextReel: nextReel && (() => open(nextReel)),
    previousReel: previousReel && (() => open(previousReel)),
  });

  const reelChooser = (
    <Select
      label="Video"
      hideLabel
      options={reels.map((one) => [one, one.name])}
      value={reel}
      onChange={open}
    />
  );
  const list = <SubjectList {...{ subjects, pinned, shots }} current={id} onChoose={choose} onPin={pin} />;
  return (
    <Split label="the subclasses" width={listWidth} at="start" side={list}>
      {shots?.length ? (
        <View {...{ subjects, subject, pinned, reel, nextReel, previousReel, shots, at, reelChooser }} />
      ) : (
        <>
          <div className="pane-bar label-bar">{reelChooser}</div>
          {found?.failure || shots ? (
            <EmptyState
              icon={FileQuestion}
              title="No shots to label"
              actions={<Button onPress={again}>Look again</Button>}
            >
              {found?.failure ?? "None was found in this video."}
            </EmptyState>
          ) : (
            reel.video !== null && <Searching video={reel.video} />
          )}
        </>
      )}
    </Split>
  );
}

function Searching({ video }: { video: SourceId }): ReactNode {
  const search = searchOf(video);
  const { done, total } = useStore(search.progress);
  if (total === 0) return null;
  const stop = <Button onPress={() => search.cancel()}>Cancel</Button>;
  return (
    <EmptyState
      icon={ScanSearch}
      title={`Finding the shots: ${Math.floor((100 * done) / total)}%`}
      actions={stop}
    >
      This is done once for each video. You can work elsewhere meanwhile.
    </EmptyState>
  );
}
